/** The option head: scores each option of a sequence, alone and against other parts of it. */
import * as tf from "@tensorflow/tfjs-core";
import { linear } from "../../compute/ops/linear.ts";
import type { RowSpan } from "../../compute/ops/span-max.ts";
import type { Blueprint } from "../../nn/initialise.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { meanPool } from "./pooling.ts";

export type OptionSpans = Record<"options" | "question" | "passages", RowSpan[]>;

/** Zeros, so that the first gradients do not undo what the backbone knows. */
export const optionBlueprint = (width: number): Blueprint => ({
  "head.option": { shape: [1, width], deviation: 0 },
  "head.question": { shape: [1, width], deviation: 0 },
  "head.passages": { shape: [1, width], deviation: 0 },
});

/** [options, 1], added to `prior`. */
export function optionLogits(
  weights: PackedWeights,
  states: tf.Tensor,
  spans: OptionSpans,
  prior?: tf.Tensor,
): tf.Tensor {
  const options = meanPool(states, spans.options);
  let logits = linear(options, weights["head.option"], prior);
  for (const part of ["question", "passages"] as const) {
    if (spans[part].length === 0) continue;
    const other = tf.mean(meanPool(states, spans[part]), 0);
    logits = linear(tf.mul(options, other), weights[`head.${part}`], logits);
  }
  return logits;
}
