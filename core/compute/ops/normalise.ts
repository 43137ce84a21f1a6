import * as tf from "@tensorflow/tfjs-core";
import { defineOp } from "../op.ts";
import { normalise as wasm } from "../wasm/normalise.ts";
import { normalise as webgpu } from "../webgpu/normalise.ts";

export type NormInputs = { x: tf.Tensor; gain: tf.Tensor; bias?: tf.Tensor };

/** Layer normalisation of each row; without a bias, RMS normalisation, which does not centre. */
export const normalise = defineOp<NormInputs, number>({
  plain({ x, gain, bias }, epsilon) {
    const centred = bias ? tf.sub(x, tf.mean(x, 1, true)) : x;
    const variance = tf.mean(tf.square(centred), 1, true);
    const scaled = tf.mul(tf.mul(centred, tf.rsqrt(tf.add(variance, epsilon))), gain);
    return bias ? tf.add(scaled, bias) : scaled;
  },
  wasm,
  webgpu,
});
