/** From a state for each position to one vector for each span of positions. */
import * as tf from "@tensorflow/tfjs-core";
import { activate } from "../../compute/ops/activate.ts";
import { embed } from "../../compute/ops/embed.ts";
import type { RowSpan } from "../../compute/ops/span-max.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import type { PoolingMode } from "../pretrained/pooling.ts";
import { dense } from "./dense.ts";

/** The rows that each of some packed sequences takes. */
export function spansOf(sequences: unknown[][]): RowSpan[] {
  let row = 0;
  return sequences.map(({ length }) => [row, row += length]);
}

/** [spans, width]: the mean of each span's rows, with a gradient. */
export function meanPool(states: tf.Tensor, spans: RowSpan[]): tf.Tensor {
  const [positions] = states.shape;
  const shares = new Float32Array(spans.length * positions);
  spans.forEach(([from, to], row) =>
    shares.fill(1 / (to - from), row * positions + from, row * positions + to)
  );
  return tf.matMul(tf.tensor(shares, [spans.length, positions]), states);
}

/** BERT's pooler is a layer on the first position's state. Families differ in its activation. */
export type Pooler = "tanh" | "relu" | "gelu";

/** [spans, width] */
export function firstPool(
  weights: PackedWeights,
  pooler: Pooler,
  states: tf.Tensor,
  spans: RowSpan[],
): tf.Tensor {
  const x = dense(weights, "head.pooler", embed(states, Int32Array.from(spans, ([from]) => from)));
  return pooler === "tanh" ? tf.tanh(x) : activate({ x }, pooler);
}

/** The weight of token i of n, for each mode that is a weighted sum. */
const weights: Record<Exclude<PoolingMode, "max">, (i: number, n: number) => number> = {
  cls: (i) => Number(i === 0),
  lasttoken: (i, n) => Number(i === n - 1),
  mean: (_, n) => 1 / n,
  mean_sqrt_len_tokens: (_, n) => n ** -0.5,
  weightedmean: (i, n) => (i + 1) / (n * (n + 1) / 2),
};

/** One vector from the rows of [tokens, width], for each mode in turn. */
export function pool(tokens: Float32Array, width: number, modes: PoolingMode[]): number[] {
  const count = tokens.length / width;
  return modes.flatMap((mode) => {
    const pooled = new Float64Array(width).fill(mode === "max" ? -Infinity : 0);
    for (let token = 0; token < count; token++) {
      const weight = mode === "max" ? undefined : weights[mode](token, count);
      for (let i = 0; i < width; i++) {
        const value = tokens[token * width + i];
        pooled[i] = weight === undefined ? Math.max(pooled[i], value) : pooled[i] + weight * value;
      }
    }
    return Array.from(pooled);
  });
}
