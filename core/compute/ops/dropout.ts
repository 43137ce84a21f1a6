import * as tf from "@tensorflow/tfjs-core";
import { defineOp } from "../op.ts";
import { GOLDEN, scramble } from "../random.ts";
import { dropout as wasm } from "../wasm/dropout.ts";

export type DropoutInputs = { x: tf.Tensor; residual?: tf.Tensor };
export interface Dropout {
  rate: number;
  /** A uint32. With an element's index, it decides whether the element is kept. */
  seed: number;
}

/** Zeroes a share of x, scales the rest to make up for it, and adds `residual`. */
export const dropout = defineOp<DropoutInputs, Dropout>({
  plain({ x, residual }, { rate, seed }) {
    let kept = x;
    if (rate > 0) {
      const mask = new Float32Array(x.size).map((_, i) =>
        scramble(Math.imul(i, GOLDEN) + seed) >= Math.floor(rate * 2 ** 32) ? 1 / (1 - rate) : 0
      );
      kept = tf.mul(x, tf.tensor(mask, x.shape));
    }
    return residual ? tf.add(kept, residual) : tf.clone(kept);
  },
  wasm,
});
