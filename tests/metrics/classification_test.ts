import assert from "node:assert/strict";
import { scoreLabels, tallyLabels } from "../../core/metrics/classification.ts";
import { sumTallies } from "../../core/metrics/tally.ts";

const repeat = (count: number, gold: string, predicted: string) =>
  tallyLabels(Array(count).fill([gold, predicted]));

Deno.test("always answering the common label shows in recall and the baseline", () => {
  const scores = scoreLabels(sumTallies([repeat(95, "good", "good"), repeat(5, "awful", "good")]));
  assert.equal(scores.accuracy, 0.95);
  assert.equal(scores.majority_baseline, 0.95);
  assert.equal(scores["recall:awful"], 0);
  assert.equal(scores["precision:good"], 0.95);
  assert.equal(scores.macro_f1, 95 / 195);
  assert.equal(scores['confusion:["awful","good"]'], 5);
});

Deno.test("the negative label is never a hit", () => {
  const tally = sumTallies([repeat(90, "no", "no"), repeat(3, "a", "a"), repeat(2, "no", "a")]);
  const scores = scoreLabels(tally, { negative: "no" });
  assert.deepEqual([scores.micro_f1, scores.macro_f1], [0.75, 0.75]);
});
