import * as tf from "@tensorflow/tfjs-core";
import { defineOp, sides } from "../op.ts";
import { spanMax as wasm } from "../wasm/span-max.ts";
import { embed } from "./embed.ts";

/** Rows from the first up to the second. */
export type RowSpan = readonly [number, number];

/** [spans, width]: each column's greatest value over each span of rows, or 0 over an empty one. */
export const spanMax = defineOp<{ x: tf.Tensor }, RowSpan[]>({
  plain({ x }, spans) {
    const longest = spans.reduce((most, [from, to]) => Math.max(most, to - from), 1);
    const rows = new Int32Array(spans.length * longest);
    const outside = new Float32Array(rows.length).fill(-1e30);
    spans.forEach(([from, to], span) => {
      for (let i = 0; i < to - from; i++) rows[span * longest + i] = from + i;
      outside.fill(0, span * longest, span * longest + Math.max(0, to - from));
    });
    const grid = tf.add(embed(x, rows), tf.tensor(outside, [rows.length, 1]));
    const filled = tf.tensor(spans.map(([from, to]) => Number(from < to)), [spans.length, 1]);
    return tf.mul(tf.max(tf.reshape(grid, [spans.length, longest, sides(x)[1]]), 1), filled);
  },
  wasm,
});
