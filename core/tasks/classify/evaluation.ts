import { scoreLabels, tallyLabels } from "../../metrics/classification.ts";
import { markRanking } from "../../metrics/marks.ts";
import { sumTallies } from "../../metrics/tally.ts";
import type { Example } from "../../models/classifier/model.ts";
import { labelKey } from "../../models/labels.ts";
import type { Evaluation } from "../task.ts";
import type { Input, Output } from "./schemas.ts";

const BINS = 10;

export const evaluation: Evaluation<Example, Input, Output> = {
  headline: "accuracy",
  inputsPerStep: 64,
  async tally(predictor, examples, marks) {
    const outputs = await predictor.predict(examples.map(({ text }) => ({ text })));
    return sumTallies(examples.map(({ label }, index) => {
      const { labels } = outputs[index];
      const gold = labels.find((each) => labelKey(each.label) === labelKey(label))?.label ?? label;
      marks?.push(markRanking(labels.map((each) => each.label), gold, labelKey(label)));
      const [best] = labels;
      const bin = Math.min(BINS - 1, Math.floor(best.score * BINS));
      return {
        ...tallyLabels([[gold, best.label]]),
        examples: 1,
        [`excess${bin}`]: best.score - Number(best.label === gold),
      };
    }));
  },
  score(tally) {
    // Expected calibration error: how far, in each band of scores, the claims exceed the hits.
    const gaps = Array.from({ length: BINS }, (_, bin) => Math.abs(tally[`excess${bin}`] ?? 0));
    const error = gaps.reduce((a, b) => a + b) / (tally.examples ?? 1);
    return { calibration_error: error, ...scoreLabels(tally) };
  },
};
