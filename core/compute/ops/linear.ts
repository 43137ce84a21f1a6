import * as tf from "@tensorflow/tfjs-core";
import { defineOp } from "../op.ts";
import { linear as wasm } from "../wasm/linear.ts";
import { linear as webgpu } from "../webgpu/linear.ts";
import type { Matrix } from "./matrix.ts";

export type LinearInputs = { x: tf.Tensor; weight: tf.Tensor; addend?: tf.Tensor };

const multiply = defineOp<LinearInputs>({
  plain({ x, weight, addend }) {
    const product = tf.matMul(x, weight, false, true);
    return addend ? tf.add(product, addend) : product;
  },
  wasm,
  webgpu,
});

/** x[rows, in] · weight[out, in]ᵀ + addend, which is [out] or [rows, out]. */
export function linear(x: tf.Tensor, weight: Matrix, addend?: tf.Tensor): tf.Tensor {
  const [outputs, inputs] = weight.shape;
  if (x.shape[1] !== inputs || (addend && addend.shape.at(-1) !== outputs)) {
    throw new RangeError(`linear: [${x.shape}] · [${weight.shape}]ᵀ + [${addend?.shape ?? ""}]`);
  }
  return weight instanceof tf.Tensor ? multiply({ x, weight, addend }) : weight.multiply(x, addend);
}
