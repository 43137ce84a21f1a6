/** Temperature scaling on held-out examples, with one temperature for each of the two opinions. */
import { jsonTensor, readJsonTensor } from "../../../formats/json-tensor.ts";
import type { Phase } from "../../../models/phase.ts";
import { loadClassifier, type Opinions, probabilities } from "../classifier.ts";
import { configOf, type Example, labelNumbers } from "../model.ts";
import { NGRAMS } from "../ngrams.ts";
import { continued } from "./options.ts";

type Mix = [number, number];
type Judged = { opinions: Opinions; label: number };

const JUDGED = "judged";
/** Held-out examples times labels. */
const MAX_LOGITS = 50_000;
const CHARACTERS_PER_STEP = { cnn: 40_000, encoder: 1_000 };
/** How firmly the usual mix holds against a handful of examples. */
const PRIOR_WEIGHT = 10;
const LEAST_WEIGHT = 0.05;

/** Minimises the log loss, which is convex, by Newton's method on one weight at a time. */
export function fitMix(judged: Judged[], usual: Mix): Mix {
  const mix: Mix = [...usual];
  for (let round = 0; round < 40; round++) {
    const part = round % 2;
    let [slope, curvature] = [PRIOR_WEIGHT * (mix[part] - usual[part]), PRIOR_WEIGHT];
    for (const { opinions, label } of judged) {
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

export const calibrationPhase: Phase<Example, unknown> = {
  name: "calibrate",
  cost: 1,
  async open(state, { validation, base }) {
    const config = configOf(state);
    const numberOf = labelNumbers(config.labels);
    const { [JUDGED]: saved, ...tensors } = state.tensors;
    const judged = saved ? await readJsonTensor<Judged[]>(state, JUDGED) : [];
    const classifier = await loadClassifier(state);
    const total = Math.min(validation.count, 4_000, Math.ceil(MAX_LOGITS / config.labels.length));
    const page = Math.ceil(CHARACTERS_PER_STEP[config.cnn ? "cnn" : "encoder"] / config.meanLength);
    const usual: Mix = continued(base)?.mix ?? (tensors[NGRAMS] ? [0.3, 0.6] : [1, LEAST_WEIGHT]);
    let mix: Mix | undefined;
    return {
      async step(step) {
        const drawn = await validation.sample(step * page, Math.min(page, total - step * page));
        const examples = drawn.filter(({ label }) => numberOf(label) >= 0);
        const all = await classifier.opinions(examples.map(({ text }) => text));
        judged.push(
          ...all.map((opinions, i) => ({ opinions, label: numberOf(examples[i].label) })),
        );
        const progress = Math.min(1, (step + 1) * page / total);
        if (progress < 1) return { done: false, progress };
        mix = fitMix(judged, usual);
        return { done: true, progress, metrics: { network_weight: mix[0], ngram_weight: mix[1] } };
      },
      save: () =>
        Promise.resolve(
          mix
            ? { config: { ...config, mix }, tensors }
            : { config, tensors: { ...tensors, [JUDGED]: jsonTensor(judged) } },
        ),
      close: classifier.close,
    };
  },
};
