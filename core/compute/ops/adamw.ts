import * as tf from "@tensorflow/tfjs-core";
import { defineOp, kernels } from "../op.ts";
import * as wasm from "../wasm/adamw.ts";
import * as webgpu from "../webgpu/adamw.ts";

/** A weight with its running means of the gradient and of the gradient's square. */
export type AdamState = { weight: tf.Tensor; mean: tf.Tensor; square: tf.Tensor };

/** One update's numbers, with the corrections for bias already in `stepSize` and `epsilon`. */
export interface AdamStep {
  gradientScale: number;
  beta1: number;
  beta2: number;
  stepSize: number;
  epsilon: number;
  /** What weight decay leaves of a weight. */
  retained: number;
}

/** Takes the state and returns the next, in the same tensors where the back end can. */
export function adamUpdate(state: AdamState, gradient: tf.Tensor, step: AdamStep): AdamState {
  if (kernels() === "wasm") return wasm.adamUpdate(state, gradient, step);
  if (kernels() === "webgpu") return webgpu.adamUpdate(state, gradient, step);
  const next = tf.tidy(() => {
    const blend = (old: tf.Tensor, now: tf.Tensor, beta: number) =>
      tf.add(tf.mul(old, beta), tf.mul(now, 1 - beta));
    const scaled = tf.mul(gradient, step.gradientScale);
    const mean = blend(state.mean, scaled, step.beta1);
    const square = blend(state.square, tf.square(scaled), step.beta2);
    const change = tf.div(tf.mul(mean, step.stepSize), tf.add(tf.sqrt(square), step.epsilon));
    return { weight: tf.sub(tf.mul(state.weight, step.retained), change), mean, square };
  });
  tf.dispose(state);
  return next;
}

/** A vector of one element. It has no gradient. */
export const sumOfSquares = defineOp<{ x: tf.Tensor }>({
  plain: ({ x }) => tf.reshape(tf.sum(tf.square(x)), [1]),
  wasm: wasm.sumOfSquares,
  webgpu: webgpu.sumOfSquares,
});
