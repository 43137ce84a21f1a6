/**
 * Kernel ridge regression on a frozen encoder. A text's score for a label is a weighted sum of its
 * likeness to the prototypes, which are the training texts' vectors.
 */
import * as tf from "@tensorflow/tfjs-core";
import { onWasm } from "../../../compute/backend.ts";
import { linear } from "../../../compute/ops/linear.ts";
import type { Matrix } from "../../../compute/ops/matrix.ts";
import { type ModelData, storedTensor } from "../../../formats/model.ts";
import { DEPTHS } from "../../../models/backbones/layer-means.ts";
import type { Kernel, LabelledConfig } from "../../../models/classifier/model.ts";
import { loadedWeights, rowsOf } from "../../../models/inference.ts";
import { configOf } from "../../../models/stored.ts";
import { loadPackedWeights, readWeight } from "../../../nn/weights.ts";

/** [prototypes, depths × width], [labels, prototypes] and [labels]. */
export const [PROTOTYPES, COEFFICIENTS, BIAS] = ["prototypes", "coefficients", "bias"]
  .map((name) => `head.${name}`);
/** A score is near 1 for a text's own label and near 0 for the others. This makes it a logit. */
export const GAIN = 14;

export async function readRows(model: ModelData, name: string): Promise<Float32Array[]> {
  const tensor = model.tensors[name];
  return tensor ? rowsOf(await readWeight(model.tensors, name), tensor.shape[0]) : [];
}

export function joined(rows: ArrayLike<number>[]): Float32Array {
  const values = new Float32Array(rows.length * rows[0].length);
  rows.forEach((row, index) => values.set(row, index * row.length));
  return values;
}

export const storedRows = (rows: ArrayLike<number>[]) =>
  storedTensor("F32", [rows.length, rows[0].length], joined(rows));

export const tensorOf = (rows: ArrayLike<number>[]) =>
  tf.tensor(joined(rows), [rows.length, rows[0].length]);

/**
 * Gives the unit vectors by which texts are compared: each depth's, less the prototypes' mean, and
 * then the last depth's as it is, whose cosines mean the same in every corpus.
 */
export function viewer(prototypes: Float32Array[]): (rows: Float32Array[]) => Float32Array[][] {
  const mean = new Float32Array(prototypes[0].length);
  for (const row of prototypes) row.forEach((value, i) => mean[i] += value / prototypes.length);
  const width = mean.length / DEPTHS.length;
  const view = (depth: number, centring: number) => (row: Float32Array) => {
    const vector = row.slice(depth * width, (depth + 1) * width);
    let squares = 0;
    for (let i = 0; i < width; i++) {
      squares += (vector[i] -= centring * mean[depth * width + i]) ** 2;
    }
    for (let i = 0, length = Math.sqrt(squares) || 1; i < width; i++) vector[i] /= length;
    return vector;
  };
  const views = [...DEPTHS.map((_, depth) => view(depth, 1)), view(DEPTHS.length - 1, 0)];
  return (rows) => views.map((each) => rows.map(each));
}

/** [texts, prototypes]: the sum over depths of weight · exp(sharpness · (cosine − 1)). */
export function likeness(kernel: Kernel, texts: tf.Tensor[], prototypes: Matrix[]): tf.Tensor {
  return tf.addN(kernel.map(({ weight, sharpness }, depth) =>
    tf.tidy(() => {
      const exponents = linear(tf.mul(texts[depth], sharpness), prototypes[depth]);
      return tf.mul(tf.exp(exponents), weight * Math.exp(-sharpness));
    })
  ));
}

/** How well a text fits its best label: by its lead in score, and its cosine to a known text. */
export function fitOf(logits: number[], nearest: number): number {
  const [first, second = 0] = logits.toSorted((a, b) => b - a);
  return (first - 0.4 * second) / GAIN + nearest;
}

export async function loadKernelHead(model: ModelData) {
  const { kernel } = configOf<LabelledConfig>(model);
  const prototypes = await readRows(model, PROTOTYPES);
  const viewsOf = viewer(prototypes);
  const views = viewsOf(prototypes).map(storedRows);
  const { [COEFFICIENTS]: output, [BIAS]: bias } = model.tensors;
  const { weights, compute, close } = loadedWeights(
    await loadPackedWeights({ ...views as object, output, bias }, onWasm),
    undefined,
    onWasm,
  );
  const packed = views.map((_, index) => weights[index]);
  return {
    /** For each text, its logits and then its cosine to the nearest prototype. */
    async read(rows: Float32Array[]): Promise<Float32Array[]> {
      const values = await compute(() => {
        const texts = viewsOf(rows).map(tensorOf);
        const scores = linear(
          likeness(kernel!, texts, packed),
          weights.output,
          weights.bias as tf.Tensor,
        );
        const nearest = tf.max(linear(texts.at(-1)!, packed.at(-1)!), 1, true);
        return tf.concat([tf.mul(scores, GAIN), nearest], 1);
      });
      return rowsOf(values, rows.length);
    },
    close,
  };
}
