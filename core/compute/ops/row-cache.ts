import * as tf from "@tensorflow/tfjs-core";
import { kernels, sides } from "../op.ts";
import { address, allocate, heap } from "../wasm/heap.ts";

/** A matrix that grows by rows, and outlives the `tf.tidy` that it grows in. */
export class RowCache {
  #tensor?: tf.Tensor;
  #size = 0;

  /** Returns all the rows so far, perhaps followed by spare ones. The cache owns the result. */
  append(rows: tf.Tensor): tf.Tensor {
    const old = this.#tensor;
    const grown = kernels() === "wasm"
      ? this.#appendInPlace(rows)
      : tf.concat(old ? [old, rows] : [rows]);
    if (grown !== old) old?.dispose();
    this.#size += rows.size;
    return this.#tensor = tf.keep(grown);
  }

  #appendInPlace(rows: tf.Tensor): tf.Tensor {
    const copy = (from: tf.Tensor, size: number, to: number) =>
      heap().HEAPU8.copyWithin(to, address(from), address(from) + 4 * size);
    const [, width] = sides(rows);
    const needed = this.#size + rows.size;
    let tensor = this.#tensor;
    if (!tensor || tensor.size < needed) {
      tensor = allocate([Math.max(64, 2 * needed / width), width]);
      if (this.#tensor) copy(this.#tensor, this.#size, address(tensor));
    }
    copy(rows, rows.size, address(tensor) + 4 * this.#size);
    return tensor;
  }

  dispose(): void {
    this.#tensor?.dispose();
  }
}
