import * as tf from "@tensorflow/tfjs-core";
import { defineOp, sides } from "../op.ts";
import { embed as wasm } from "../wasm/embed.ts";
import { embed as webgpu } from "../webgpu/embed.ts";
import type { Matrix } from "./matrix.ts";

export interface Lookup {
  ids: Int32Array;
  perToken: number;
  scale: number;
}

const lookUp = defineOp<{ table: tf.Tensor }, Lookup>({
  plain({ table }, { ids, perToken, scale }) {
    const rows = tf.gather(table, tf.tensor1d(ids, "int32"));
    return tf.mul(tf.sum(tf.reshape(rows, [-1, perToken, sides(table)[1]]), 1), scale);
  },
  wasm,
  webgpu,
});

/** Sums each run of `perToken` rows of the table, times `scale`: [ids.length / perToken, width]. */
export function embed(table: Matrix, ids: Int32Array, { perToken = 1, scale = 1 } = {}): tf.Tensor {
  const [rows, width] = sides(table);
  for (const id of ids) {
    if (id < 0 || id >= rows) throw new RangeError(`id ${id} is outside a table of ${rows} rows`);
  }
  if (table instanceof tf.Tensor) return lookUp({ table }, { ids, perToken, scale });
  const sums = new Float32Array(ids.length / perToken * width);
  ids.forEach((id, i) => table.addRow(id, scale, sums, Math.floor(i / perToken) * width));
  return tf.engine().makeTensor(sums, [ids.length / perToken, width], "float32");
}
