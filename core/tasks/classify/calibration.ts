/** Temperature scaling on held-out examples, with one temperature for the network and one for n-grams. */
import { jsonTensor, readJsonTensor } from "../../formats/json-tensor.ts";
import type { Example, LabelledConfig } from "../../models/classifier/model.ts";
import { knowsMore } from "../../models/fit/replay.ts";
import { steppedPhase } from "../../models/fit/stepped.ts";
import { labelNumbers } from "../../models/labels.ts";
import type { Phase } from "../../models/phase.ts";
import { configOf, continued } from "../../models/stored.ts";
import { withTensors } from "../../models/tensors.ts";
import { loadClassifier, type Logits, probabilities } from "./classifier.ts";
import { NGRAMS } from "./ngrams.ts";

type Mix = [number, number];
/** Checkpoints hold these, under these names. */
type Scored = { opinions: Logits; label: number };

const SCORED = "judged";
/** Held-out examples times labels. */
const MAX_LOGITS = 50_000;
const CHARACTERS_PER_STEP = { cnn: 40_000, encoder: 1_000 };
/** The weight of a Gaussian prior at the usual mix, which a handful of examples cannot outvote. */
const PRIOR_WEIGHT = 10;
const LEAST_WEIGHT = 0.05;

/** Minimises the log loss, which is convex, by Newton's method on one weight at a time. */
export function fitMix(scored: Scored[], usual: Mix): Mix {
  const mix: Mix = [...usual];
  for (let round = 0; round < 40; round++) {
    const part = round % 2;
    let [slope, curvature] = [PRIOR_WEIGHT * (mix[part] - usual[part]), PRIOR_WEIGHT];
    for (const { opinions, label } of scored) {
      const [logits, shares] = [opinions[part], probabilities(opinions, mix)];
      const mean = logits.reduce((sum, logit, i) => sum + shares[i] * logit, 0);
      slope += mean - logits[label];
      curvature += logits.reduce((sum, logit, i) => sum + shares[i] * (logit - mean) ** 2, 0);
    }
    const next = Math.max(mix[part] / 2, Math.min(mix[part] - slope / curvature, 2 * mix[part]));
    mix[part] = Math.max(LEAST_WEIGHT, next);
  }
  return mix;
}

export const calibrationPhase: Phase<Example, unknown> = steppedPhase(
  "calibrate",
  1,
  async (state, context) => {
    const { validation, base } = context;
    const config = configOf<LabelledConfig>(state);
    const numberOf = labelNumbers(config.labels);
    const { [SCORED]: saved, ...tensors } = state.tensors;
    const scored = saved ? await readJsonTensor<Scored[]>(state, SCORED) : [];
    const classifier = await loadClassifier(state);
    const total = Math.min(validation.count, 4_000, Math.ceil(MAX_LOGITS / config.labels.length));
    const page = Math.ceil(CHARACTERS_PER_STEP[config.cnn ? "cnn" : "encoder"] / config.meanLength);
    // The base's mix was fitted on these same examples, unless it knows others. They must count once.
    let mix: Mix = (knowsMore(context) ? continued<LabelledConfig>(base)?.mix : undefined) ??
      (tensors[NGRAMS] ? [0.3, 0.6] : [1, LEAST_WEIGHT]);
    return {
      steps: total / page,
      async step(step) {
        const drawn = await validation.sample(step * page, Math.min(page, total - step * page));
        const examples = drawn.filter(({ label }) => numberOf(label) >= 0);
        (await classifier.logits(examples.map(({ text }) => text)))
          .forEach((opinions, i) => scored.push({ opinions, label: numberOf(examples[i].label) }));
        if ((step + 1) * page < total) return;
        mix = fitMix(scored, mix);
        return { metrics: { network_weight: mix[0], ngram_weight: mix[1] } };
      },
      save: (done) =>
        done
          ? { config: { ...config, mix }, tensors }
          : withTensors(state, { [SCORED]: jsonTensor(scored) }),
      close: classifier.close,
    };
  },
);
