/** Embedding tables whose gradient and update touch only the rows that a batch uses. */
import * as tf from "@tensorflow/tfjs-core";
import { type AdamState, adamUpdate } from "../compute/ops/adamw.ts";
import { embed } from "../compute/ops/embed.ts";
import type { Matrix } from "../compute/ops/matrix.ts";
import { putRows, sumRowsById } from "../compute/ops/rows.ts";
import { untaped } from "../compute/untaped.ts";

/** Some rows of a table, or of its gradient. */
export interface Rows {
  ids: Int32Array;
  rows: tf.Tensor;
}

type Watcher = (table: tf.Tensor, taken: Rows) => void;
let watcher: Watcher | undefined;

/** The distinct values in the order of their first use, and each value's place among them. */
export function distinctIds(values: Int32Array): { distinct: Int32Array; places: Int32Array } {
  const seen = new Map<number, number>();
  const places = values.map((id) => seen.get(id) ?? seen.set(id, seen.size).size - 1);
  return { distinct: Int32Array.from(seen.keys()), places };
}

/**
 * The table's rows for distinct `ids`. Under the optimiser only these rows get a gradient and an
 * update, so a loss that reads a table this way must read it in no other.
 */
export function sparseRows(table: Matrix, ids: Int32Array): tf.Tensor {
  if (!watcher || !(table instanceof tf.Tensor)) return embed(table, ids);
  const rows = untaped(() => embed(table, ids));
  watcher(table, { ids, rows });
  return rows;
}

/** Runs `run`, and tells `watch` of each of its calls of `sparseRows`. */
export function watchingRows<Result>(watch: Watcher, run: () => Result): Result {
  watcher = watch;
  try {
    return run();
  } finally {
    watcher = undefined;
  }
}

/** Takes both, and returns their sum. */
export function addRows(a: Rows | undefined, b: Rows): Rows {
  if (!a) return b;
  const { distinct: ids, places } = distinctIds(Int32Array.from([...a.ids, ...b.ids]));
  const rows = tf.tidy(() => sumRowsById(tf.concat([a.rows, b.rows]), places, ids.length));
  tf.dispose([a.rows, b.rows]);
  return { ids, rows };
}

/** `adamUpdate` of the rows that have a gradient. The others keep their values and moments. */
export function adamUpdateRows(ids: Int32Array): typeof adamUpdate {
  const each = (make: (part: keyof AdamState) => tf.Tensor) => (
    { weight: make("weight"), mean: make("mean"), square: make("square") }
  );
  return (state, gradient, step) => {
    const updated = adamUpdate(each((part) => embed(state[part], ids)), gradient, step);
    const next = each((part) => putRows(state[part], ids, updated[part]));
    tf.dispose(updated);
    return next;
  };
}
