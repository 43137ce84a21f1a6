import type { Tensor } from "@tensorflow/tfjs-core";
import { activate } from "../../compute/ops/activate.ts";
import { dropout } from "../../compute/ops/dropout.ts";
import { linear } from "../../compute/ops/linear.ts";
import type { PackedWeights } from "../../nn/weights.ts";

/** The width of the hidden layer, in a head that has one. */
export const HIDDEN = 128;
const DROPOUT = 0.15;

/** The layer that `layerBlueprint` describes: a matrix and its bias. */
export function dense(weights: PackedWeights, name: string, x: Tensor): Tensor {
  return linear(x, weights[name], weights[`${name}.bias`] as Tensor);
}

/** The output layer of a head with one hidden layer. Dropout is on only when a seed is given. */
export function outputLayer(weights: PackedWeights, name: string, hidden: Tensor, seed?: number) {
  const x = activate({ x: hidden }, "gelu");
  return dense(weights, name, seed === undefined ? x : dropout({ x }, { rate: DROPOUT, seed }));
}
