import * as tf from "@tensorflow/tfjs-core";
import { defineOp, kernels } from "../op.ts";
import { lowRank as wasm } from "../wasm/low-rank.ts";
import { linear } from "./linear.ts";
import type { Matrix } from "./matrix.ts";

export type LowRankInputs = { x: tf.Tensor; down: tf.Tensor; up: tf.Tensor; addend: tf.Tensor };

const inTwo = (x: tf.Tensor, down: Matrix, up: Matrix, addend: tf.Tensor) =>
  linear(linear(x, down), up, addend);

const inOne = defineOp<LowRankInputs>({
  plain: ({ x, down, up, addend }) => inTwo(x, down, up, addend),
  wasm,
});

/** x[rows, in] · down[rank, in]ᵀ · up[out, rank]ᵀ + addend[rows, out]: what an adapter adds. */
export function lowRank(x: tf.Tensor, down: Matrix, up: Matrix, addend: tf.Tensor): tf.Tensor {
  const isFused = kernels() === "wasm" && down instanceof tf.Tensor && up instanceof tf.Tensor;
  if (!isFused) return inTwo(x, down, up, addend);
  const [[rows, inputs], [outputs, rank]] = [x.shape, up.shape];
  if (`${down.shape};${addend.shape}` !== `${rank},${inputs};${rows},${outputs}`) {
    throw new RangeError(
      `lowRank: [${x.shape}] · [${down.shape}]ᵀ · [${up.shape}]ᵀ + [${addend.shape}]`,
    );
  }
  return inOne({ x, down, up, addend });
}
