import * as tf from "@tensorflow/tfjs-core";
import { defineOp, type Implementation } from "../op.ts";
import { GOLDEN, scramble } from "../random.ts";
import { dropout as wasm } from "../wasm/dropout.ts";
import { dropout as webgpu } from "../webgpu/dropout.ts";

export type DropoutInputs = { x: tf.Tensor; residual?: tf.Tensor };
export interface Dropout {
  rate: number;
  /** A uint32. With an element's index, it decides whether the element is kept. */
  seed: number;
}

/** The gradient goes through the same mask, so one kernel does both passes. */
function withGradient(kernel: typeof wasm): Implementation<DropoutInputs, Dropout> {
  const apply: typeof wasm = (x, residual, settings) =>
    settings.rate === 0 && !residual ? tf.clone(x) : kernel(x, residual, settings);
  return ({ x, residual }, settings) => ({
    value: apply(x, residual, settings),
    gradients: (dy) => ({ x: () => apply(dy, undefined, settings), residual: () => tf.clone(dy) }),
  });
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
  wasm: withGradient(wasm),
  webgpu: withGradient(webgpu),
});
