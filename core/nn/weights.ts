/** Weights between their stored form and the back end. */
import * as tf from "@tensorflow/tfjs-core";
import { type Placement, readValues, ready } from "../compute/backend.ts";
import { emptyMatrix, freezeMatrix, type Matrix, packMatrix } from "../compute/ops/matrix.ts";
import { dequantiseRows, type QuantisedRows, quantiseRows } from "../compute/quantisation.ts";
import type { PackedBytes } from "../compute/wasm/int8.ts";
import { release, type StoredTensor, storedTensor, type StoredTensors } from "../formats/model.ts";

export type Weights = Record<string, tf.Tensor>;
/** Weights that cannot be trained, with their matrices packed for speed. */
export type PackedWeights = Record<string, Matrix>;

/** An int8 matrix `name` keeps its rows' scales in `name + SCALES`. */
const SCALES = ".scales";

export function weightNames(stored: StoredTensors): string[] {
  return Object.keys(stored).filter((name) => !name.endsWith(SCALES)).sort();
}

/** Tables of positions and segments are small and only looked up, so they stay as they are. */
export function isMatrix(name: string, { shape }: StoredTensor): boolean {
  return shape.length === 2 && !/(positions|segments)$/.test(name);
}

async function readFloats(tensor: StoredTensor): Promise<Float32Array> {
  const read = await tensor.read();
  const { buffer, byteOffset, length } = read.byteOffset % 4 ? new Uint8Array(read) : read;
  switch (tensor.dtype) {
    case "F32":
      return new Float32Array(buffer, byteOffset, length / 4);
    case "F16":
      return new Float32Array(new Float16Array(buffer, byteOffset, length / 2));
    case "BF16": {
      const widened = new Uint32Array(new Uint16Array(buffer, byteOffset, length / 2));
      return new Float32Array(widened.map((bits) => bits << 16).buffer);
    }
    default:
      throw new TypeError(`expected a tensor of floats, not of ${tensor.dtype}`);
  }
}

/** One weight, in int8 if it is stored so. */
export async function readStored(
  stored: StoredTensors,
  name: string,
): Promise<Float32Array | QuantisedRows> {
  if (stored[name].dtype !== "I8") return readFloats(stored[name]);
  const { buffer, byteOffset, length } = await stored[name].read();
  return {
    bytes: new Int8Array(buffer, byteOffset, length),
    scales: await readFloats(stored[name + SCALES]),
  };
}

/** One weight as f32, whatever it is stored as. The caller must not change the values. */
export async function readWeight(stored: StoredTensors, name: string): Promise<Float32Array> {
  const values = await readStored(stored, name);
  return values instanceof Float32Array ? values : dequantiseRows(values);
}

async function loadEach<Value extends Matrix>(
  stored: StoredTensors,
  load: (name: string) => Promise<Value>,
): Promise<Record<string, Value>> {
  await ready();
  const weights: Record<string, Value> = {};
  try {
    for (const name of weightNames(stored)) weights[name] = await load(name);
  } catch (error) {
    disposeWeights(weights);
    throw error;
  }
  return weights;
}

/** Trainable f32 weights. */
export function loadWeights(stored: StoredTensors): Promise<Weights> {
  return loadEach(
    stored,
    async (name) => tf.tensor(await readWeight(stored, name), [...stored[name].shape]),
  );
}

/** A matrix of one of the layers, which is multiplied and never looked up. */
export const isLayerMatrix = (name: string, shape: readonly number[]): boolean =>
  shape.length === 2 && /^\w+\.\d+\./.test(name);

/** A layer that narrows reads an activation, unless it makes keys or values that heads share. */
function followsActivation(stored: StoredTensors, name: string): boolean {
  const [outputs, inputs] = stored[name].shape;
  const query = stored[name.replace(/\.(key|value)$/, ".query")] ?? stored[name];
  return inputs > outputs && query.shape[0] === outputs;
}

/**
 * Weights that stay as they are while adapters train. The layers' matrices work in int8, as they do
 * when they serve. The output matrix stays f32: most of its gradient is too small for 7 bits.
 */
export function loadFrozenWeights(stored: StoredTensors): Promise<PackedWeights> {
  return loadEach(stored, async (name) => {
    const [values, shape] = [await readWeight(stored, name), [...stored[name].shape]];
    return isLayerMatrix(name, shape)
      ? freezeMatrix(values, [shape[0], shape[1]], followsActivation(stored, name))
      : tf.tensor(values, shape);
  });
}

/** A part at a time, so that a large table is never in memory twice. */
async function fill(matrix: PackedBytes, stored: StoredTensors, name: string): Promise<Matrix> {
  try {
    const scales = await readFloats(stored[name + SCALES]);
    let first = 0;
    for (const part of stored[name].parts ?? [stored[name]]) {
      const spare = new Uint8Array(part.shape[0] * part.shape[1]);
      const { buffer, byteOffset, length } = await part.read(spare);
      const own = scales.subarray(first, first + part.shape[0]);
      matrix.setRows({ bytes: new Int8Array(buffer, byteOffset, length), scales: own }, first);
      first += own.length;
      release(spare);
    }
    return matrix;
  } catch (error) {
    matrix.dispose();
    throw error;
  }
}

export function loadPackedWeights(
  stored: StoredTensors,
  place: Placement = (work) => work(),
): Promise<PackedWeights> {
  return loadEach(stored, async (name) => {
    const { dtype, shape } = stored[name];
    if (!isMatrix(name, stored[name])) {
      const values = await readFloats(stored[name]);
      return place(() => tf.tensor(values, [...shape]));
    }
    const follows = followsActivation(stored, name);
    const empty = dtype === "I8" && place(() => emptyMatrix([shape[0], shape[1]], follows));
    if (empty) return fill(empty, stored, name);
    const values = await readStored(stored, name);
    return place(() => packMatrix(values, [shape[0], shape[1]], follows));
  });
}

export async function saveWeights(weights: Weights): Promise<StoredTensors> {
  return Object.fromEntries(
    await Promise.all(
      Object.entries(weights).map(async (
        [name, tensor],
      ) => [name, storedTensor("F32", tensor.shape, await readValues(tensor))]),
    ),
  );
}

export function disposeWeights(weights: PackedWeights): void {
  for (const weight of Object.values(weights)) weight.dispose();
}

/** Matrices become int8 with a scale for each row; everything else is passed along unread. */
export async function quantise(stored: StoredTensors): Promise<StoredTensors> {
  const quantised = { ...stored };
  for (const [name, tensor] of Object.entries(stored)) {
    if (!isMatrix(name, tensor) || tensor.dtype === "I8") continue;
    const { bytes, scales } = quantiseRows(await readFloats(tensor), tensor.shape[1]);
    quantised[name] = storedTensor("I8", tensor.shape, bytes);
    quantised[name + SCALES] = storedTensor("F32", [scales.length], scales);
  }
  return quantised;
}
