/** Writing to some rows of a table. Neither op has a gradient. */
import * as tf from "@tensorflow/tfjs-core";
import { kernels, sides } from "../op.ts";
import { allocateZeros } from "../wasm/fill.ts";
import { floats } from "../wasm/heap.ts";

/** Takes the table and returns it with the distinct `ids` replaced, in place where it can. */
export function putRows(table: tf.Tensor, ids: Int32Array, rows: tf.Tensor): tf.Tensor {
  if (kernels() === "wasm") {
    const [to, from, [, width]] = [floats(table), floats(rows), sides(table)];
    ids.forEach((id, row) => to.set(from.subarray(row * width, (row + 1) * width), id * width));
    return table;
  }
  const [count] = sides(table);
  const sources = Int32Array.from({ length: count }, (_, row) => row);
  ids.forEach((id, row) => sources[id] = count + row);
  const next = tf.tidy(() => tf.gather(tf.concat([table, rows]), tf.tensor1d(sources, "int32")));
  table.dispose();
  return next;
}

/** [count, width]: row i is the sum of the rows whose id is i. */
export function sumRowsById(rows: tf.Tensor, ids: Int32Array, count: number): tf.Tensor {
  if (kernels() !== "wasm") {
    return tf.tidy(() => tf.unsortedSegmentSum(rows, tf.tensor1d(ids, "int32"), count));
  }
  const [, width] = sides(rows);
  const sums = allocateZeros([count, width]);
  const [to, from] = [floats(sums), floats(rows)];
  ids.forEach((id, row) => {
    for (let i = 0; i < width; i++) to[id * width + i] += from[row * width + i];
  });
  return sums;
}
