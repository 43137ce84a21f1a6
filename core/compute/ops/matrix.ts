/** Weight matrices in the form that serves fastest. */
import * as tf from "@tensorflow/tfjs-core";
import { kernels } from "../op.ts";
import { dequantiseRows, type QuantisedRows, quantiseRows } from "../quantisation.ts";
import { FrozenBytes } from "../wasm/frozen.ts";
import { PackedBytes } from "../wasm/int8.ts";
import { PackedFloats } from "../wasm/linear.ts";

/** A matrix laid out for one back end's kernels. It cannot be trained. */
export interface PackedMatrix {
  readonly shape: [number, number];
  multiply(x: tf.Tensor, addend?: tf.Tensor): tf.Tensor;
  /** Adds `scale` times a row to `sums`, from `offset` on. */
  addRow(row: number, scale: number, sums: Float32Array, offset: number): void;
  dispose(): void;
}

export type Matrix = tf.Tensor | PackedMatrix;

export function packMatrix(
  values: Float32Array | QuantisedRows,
  shape: [number, number],
  followsActivation?: boolean,
): Matrix {
  const isFloat = values instanceof Float32Array;
  if (kernels() !== "wasm") return tf.tensor(isFloat ? values : dequantiseRows(values), shape);
  return isFloat
    ? new PackedFloats(values, shape)
    : new PackedBytes(shape, followsActivation).setRows(values);
}

/** An int8 matrix whose rows are set a few at a time, on a back end that keeps int8. */
export function emptyMatrix(shape: [number, number], followsActivation?: boolean) {
  return kernels() === "wasm" ? new PackedBytes(shape, followsActivation) : undefined;
}

/** A matrix in the form that is fastest to train through: on WASM, int8 in both passes. */
export function freezeMatrix(
  values: Float32Array,
  shape: [number, number],
  followsActivation?: boolean,
): Matrix {
  if (kernels() !== "wasm") return tf.tensor(values, shape);
  return new FrozenBytes(quantiseRows(values, shape[1]), shape, followsActivation);
}
