/**
 * Temperature scaling on held-out examples, with one temperature for the network and one for the
 * n-grams. The same examples show how well a text must fit for a label to be chosen.
 */
import { jsonTensor, readJsonTensor } from "../../formats/json-tensor.ts";
import {
  type Labelled,
  type LabelledConfig,
  type Mix,
  targeter,
} from "../../models/classifier/model.ts";
import { knowsMore } from "../../models/fit/replay.ts";
import { steppedPhase } from "../../models/fit/stepped.ts";
import type { PhaseContext } from "../../models/phase.ts";
import { configOf, continued } from "../../models/stored.ts";
import { withTensors } from "../../models/tensors.ts";
import { loadClassifier, type Opinions, probabilities } from "./classifier.ts";
import { fitOf } from "./kernel/head.ts";
import { NGRAMS } from "./ngrams.ts";

/** Checkpoints hold these, under these names. */
export type Scored = Opinions & { label: number | number[] };

const SCORED = "judged";
/** Held-out examples times labels. */
export const MAX_LOGITS = 50_000;
const CHARACTERS_PER_STEP = { cnn: 40_000, encoder: 1_000 };
/** The weight of a Gaussian prior at the usual mix, which a handful of examples cannot outvote. */
const PRIOR_WEIGHT = 10;
const LEAST_WEIGHT = 0.05;
/** With fewer held-out examples, a kernel head keeps the calibration that leaving out gave it. */
const ENOUGH = 200;
/** The share of sound texts that may be called unsure, and how many that is for each error. */
const UNSURE = { least: 0.03, most: 0.15, perError: 1.5 };
/** Under this fit, a text is plainly off topic. */
const LEAST_FIT = 0.55;
/** A label of this probability is chosen, however sure a model is of its held-out examples. */
const HIGHEST_BAR = 0.9;

const sum = (values: number[], term: (value: number, index: number) => number) =>
  values.reduce((total, value, index) => total + term(value, index), 0);
const within = (value: number, { least, most }: { least: number; most: number }) =>
  Math.min(most, Math.max(least, value));

export function logLoss(scored: Scored[], mix: Mix, multiLabel?: boolean): number {
  return scored.reduce((total, { opinions, label }) => {
    const own = [label].flat();
    return total - sum(
      probabilities(opinions, mix, multiLabel),
      (share, i) => Math.log(1e-9 + (own.includes(i) ? share : multiLabel ? 1 - share : 1)),
    );
  }, 0);
}

/**
 * Minimises the log loss, which is convex, by Newton's method on one weight at a time. A weight
 * that is usually 0 stays so.
 */
export function fitMix(scored: Scored[], usual: Mix, multiLabel?: boolean): Mix {
  const mix: Mix = [...usual];
  for (let round = 0; round < 20 * mix.length; round++) {
    const part = round % mix.length;
    const isBias = part === 2;
    if (!isBias && usual[part] === 0) continue;
    let [slope, curvature] = [PRIOR_WEIGHT * (mix[part] - usual[part]), PRIOR_WEIGHT];
    for (const { opinions, label } of scored) {
      const shares = probabilities(opinions, mix, multiLabel);
      const [terms, own] = [
        shares.map((_, i) => isBias ? 1 : opinions[part][i] ?? 0),
        [label].flat(),
      ];
      const mean = sum(shares, (share, i) => share * terms[i]);
      slope += (multiLabel ? mean : mean * own.length) - sum(own, (i) => terms[i]);
      curvature += multiLabel
        ? sum(shares, (share, i) => share * (1 - share) * terms[i] ** 2)
        : sum(shares, (share, i) => share * (terms[i] - mean) ** 2);
    }
    const [now, next] = [mix[part], mix[part] - slope / curvature];
    mix[part] = isBias
      ? within(next, { least: now - 1, most: now + 1 })
      : Math.max(LEAST_WEIGHT, within(next, { least: now / 2, most: 2 * now }));
  }
  return mix;
}

/**
 * A kernel head declines more of the texts that are like its own, the more it would get wrong. A few
 * labels are each broad, so they ask little however alike their examples are.
 */
export function leastFitOf(scored: Scored[], mix: Mix): number {
  const errors = scored.filter(({ opinions, label }) => {
    const shares = probabilities(opinions, mix);
    return ![label].flat().includes(shares.indexOf(Math.max(...shares)));
  });
  const fits = scored.map(({ opinions, frozen, nearest }) => fitOf(frozen ?? opinions[0], nearest!))
    .sort((a, b) => a - b);
  const share = within(UNSURE.perError * errors.length / fits.length, UNSURE);
  const most = LEAST_FIT + 0.14 * Math.log(scored[0]?.opinions[0].length ?? 1);
  return within(fits[Math.floor(share * fits.length)] ?? 0, { least: LEAST_FIT, most });
}

/** A model that is sure of nearly all texts like its own can decline one that it is only fairly sure of. */
export function leastProbabilityOf(scored: Scored[], mix: Mix): number | undefined {
  if (scored.length * UNSURE.least < 1) return;
  const best = scored.map(({ opinions }) => Math.max(...probabilities(opinions, mix)))
    .sort((a, b) => a - b);
  return Math.min(HIGHEST_BAR, best[Math.floor(UNSURE.least * best.length) - 1]);
}

type Context = PhaseContext<Labelled, { sure: number }>;

function usualMix(config: LabelledConfig, hasNgrams: boolean, context: Context): Mix {
  if (config.kernel) return config.mix!;
  // The base's mix was fitted on these same examples, unless it knows others. They must count once.
  const old = knowsMore(context) ? continued<LabelledConfig>(context.base) : undefined;
  if (old?.mix && !old.kernel && !old.multiLabel === !config.multiLabel) return old.mix;
  return [...hasNgrams ? [0.3, 0.6] : [1, 0], ...config.multiLabel ? [0] : []];
}

export const calibrationPhase = steppedPhase("calibrate", 1, async (state, context: Context) => {
  const { validation, options } = context;
  let config = configOf<LabelledConfig>(state);
  const { labels, cnn, kernel, multiLabel } = config;
  if (kernel && validation.count < ENOUGH) return { step() {} };
  const numbersOf = targeter(labels);
  const { [SCORED]: saved, ...tensors } = state.tensors;
  const scored = saved ? await readJsonTensor<Scored[]>(state, SCORED) : [];
  const classifier = await loadClassifier(state);
  const total = Math.min(validation.count, 4_000, Math.ceil(MAX_LOGITS / labels.length));
  const page = Math.ceil(CHARACTERS_PER_STEP[cnn ? "cnn" : "encoder"] / config.meanLength);
  const hasShortcut = !cnn && !kernel && !multiLabel && NGRAMS in tensors && options.sure < 1;

  function calibrated(): LabelledConfig {
    const mix = fitMix(scored, usualMix(config, NGRAMS in tensors, context), multiLabel);
    const isEnough = scored.length >= ENOUGH;
    return {
      ...config,
      mix,
      ...kernel && isEnough && { leastFit: leastFitOf(scored, mix) },
      ...!kernel && !multiLabel && { leastProbability: leastProbabilityOf(scored, mix) },
      ...hasShortcut && isEnough &&
        { shortcut: { mix: fitMix(scored, [0, 0.7]), probability: options.sure } },
    };
  }
  return {
    steps: total / page,
    async step(step) {
      const drawn = await validation.sample(step * page, Math.min(page, total - step * page));
      const examples = drawn.filter((each) =>
        multiLabel ? numbersOf(each) : numbersOf(each)?.length
      );
      (await classifier.opinions(examples.map(({ text }) => text)))
        .forEach((each, i) => scored.push({ ...each, label: numbersOf(examples[i])! }));
      if ((step + 1) * page < total) return;
      config = calibrated();
      return { metrics: { network_weight: config.mix![0], ngram_weight: config.mix![1] } };
    },
    save: (done) =>
      done ? { config, tensors } : withTensors(state, { [SCORED]: jsonTensor(scored) }),
    close: classifier.close,
  };
});
