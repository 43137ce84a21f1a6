import * as tf from "@tensorflow/tfjs-core";
import { defineOp } from "../op.ts";
import { activate as wasm } from "../wasm/activate.ts";
import { activate as webgpu } from "../webgpu/activate.ts";

export type Activation = "relu" | "gelu" | "gelu-tanh" | "silu";
export type ActivationInputs = { x: tf.Tensor; factor?: tf.Tensor };

const halfOfOnePlus = (x: tf.Tensor, term: tf.Tensor) => tf.mul(tf.mul(x, 0.5), tf.add(term, 1));

const definitions: Record<Activation, (x: tf.Tensor) => tf.Tensor> = {
  relu: (x) => tf.relu(x),
  gelu: (x) => halfOfOnePlus(x, tf.erf(tf.mul(x, Math.SQRT1_2))),
  "gelu-tanh"(x) {
    const cubic = tf.add(x, tf.mul(tf.mul(x, tf.square(x)), 0.044715));
    return halfOfOnePlus(x, tf.tanh(tf.mul(cubic, Math.sqrt(2 / Math.PI))));
  },
  silu: (x) => tf.mul(x, tf.sigmoid(x)),
};

/** activation(x), times `factor` in a gated unit. */
export const activate = defineOp<ActivationInputs, Activation>({
  plain({ x, factor }, activation) {
    const value = definitions[activation](x);
    return factor ? tf.mul(value, factor) : value;
  },
  wasm,
  webgpu,
});
