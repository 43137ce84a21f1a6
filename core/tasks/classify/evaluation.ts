import {
  scoreLabels,
  scoreLabelSets,
  tallyLabels,
  tallyLabelSet,
} from "../../metrics/classification.ts";
import { type Mark, markRanking } from "../../metrics/marks.ts";
import { sumTallies } from "../../metrics/tally.ts";
import { type Labelled, labelsOf } from "../../models/classifier/model.ts";
import { labelKey } from "../../models/labels.ts";
import type { Evaluation } from "../task.ts";
import type { Input, Output } from "./schemas.ts";

const BINS = 10;

/** By the F1 of the chosen labels. The model agrees as far as it ranks the best of them high. */
function markSet(ranked: string[], chosen: string[], gold: string[]): Mark {
  const hits = gold.filter((label) => chosen.includes(label)).length;
  const best = ranked.find((label) => gold.includes(label));
  return {
    ...best && markRanking(ranked, best),
    score: gold.length + chosen.length ? 2 * hits / (gold.length + chosen.length) : 1,
    topics: gold.map(labelKey),
  };
}

export const evaluation: Evaluation<Labelled, Input, Output> = {
  headline: "accuracy",
  inputsPerStep: 64,
  async tally(predictor, examples, marks) {
    const outputs = await predictor.predict(examples.map(({ text }) => ({ text })));
    return sumTallies(examples.map((example, index) => {
      const { labels, chosen } = outputs[index];
      const ranked = labels.map(({ label }) => label);
      const gold = labelsOf(example)
        .map((label) => ranked.find((each) => labelKey(each) === labelKey(label)) ?? label);
      const common = { ...tallyLabelSet(gold, chosen), examples: 1, unsure: +!chosen.length };
      if (example.labels) {
        marks?.push(markSet(ranked, chosen, gold));
        return { ...common, multiple: 1 };
      }
      marks?.push(markRanking(ranked, gold[0], labelKey(gold[0])));
      const [best] = labels;
      const bin = Math.min(BINS - 1, Math.floor(best.score * BINS));
      return {
        ...common,
        ...tallyLabels([[gold[0], best.label]]),
        [`excess${bin}`]: best.score - Number(best.label === gold[0]),
      };
    }));
  },
  score(tally) {
    const { examples = 1, unsure = 0, multiple } = tally;
    if (multiple) return { unsure: unsure / examples, ...scoreLabelSets(tally) };
    // Expected calibration error: how far, in each band of scores, the claims exceed the hits.
    const gaps = Array.from({ length: BINS }, (_, bin) => Math.abs(tally[`excess${bin}`] ?? 0));
    const error = gaps.reduce((a, b) => a + b) / examples;
    return { calibration_error: error, unsure: unsure / examples, ...scoreLabels(tally) };
  },
};
