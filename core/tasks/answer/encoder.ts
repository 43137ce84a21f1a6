/** An encoder reads the template once, and a head compares each option with the rest of it. */
import * as tf from "@tensorflow/tfjs-core";
import { linear } from "../../compute/ops/linear.ts";
import type { Blueprint } from "../../nn/initialise.ts";
import type { Weights } from "../../nn/weights.ts";
import type { PretrainedEncoder } from "../../models/pretrained/encoder.ts";
import { pack } from "../../models/pretrained/sequences.ts";
import { matchesOf, matchLogits } from "./matching.ts";
import type { Fitted } from "./template.ts";

/** Zeros, so that the first gradients do not undo what the encoder knows. */
export const headBlueprint = (width: number): Blueprint => ({
  "head.option": { shape: [1, width], deviation: 0 },
  "head.question": { shape: [1, width], deviation: 0 },
  "head.passages": { shape: [1, width], deviation: 0 },
});

/** For each element of that name, the matrix row that takes the mean of its positions. */
function means({ marks }: Fitted, name: string, offset: number, length: number): Float32Array[] {
  const ends = marks.filter((mark) => mark.name === `/${name}`);
  return marks.filter((mark) => mark.name === name).map(({ start }, at) => {
    const { end } = ends[at];
    return new Float32Array(length).fill(1 / (end - start), offset + start, offset + end);
  });
}

/**
 * [options, 1]. The matching network's score is added, since an encoder takes many thousands of
 * questions to learn what it gives.
 */
export function encoderLogits(
  encoder: PretrainedEncoder,
  weights: Weights,
  fitted: Fitted,
  { typePrefix, seed }: { typePrefix: boolean; seed?: number },
): tf.Tensor {
  const ids = encoder.tokeniser.framed(fitted.ids);
  const states = encoder.model(weights, seed).encode(pack([ids]));
  const rowsOf = (name: string) =>
    means(fitted, name, encoder.tokeniser.frame.before.length, ids.length);
  const pooled = (rows: Float32Array[]) =>
    tf.matMul(tf.tensor(rows.flatMap((row) => [...row]), [rows.length, ids.length]), states);
  const options = pooled(rowsOf("o"));
  let logits = linear(
    options,
    weights["head.option"],
    matchLogits(weights, matchesOf(fitted.parsed, typePrefix)),
  );
  for (const [name, head] of [["q", "head.question"], ["c", "head.passages"]]) {
    const rows = rowsOf(name);
    if (rows.length === 0) continue;
    logits = linear(tf.mul(options, tf.mean(pooled(rows), 0)), weights[head], logits);
  }
  return logits;
}
