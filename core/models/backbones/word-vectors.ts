/** Stored word vectors: `words`, a JSON list with the most frequent first, and a row for each. */
import { tensor, tidy } from "@tensorflow/tfjs-core";
import { onWasm, ready } from "../../compute/backend.ts";
import { linear } from "../../compute/ops/linear.ts";
import { type Matrix, packMatrix } from "../../compute/ops/matrix.ts";
import { readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import { likeliest } from "../../nn/decoding/choose.ts";
import { readWeight } from "../../nn/weights.ts";
import { configOf } from "../stored.ts";
import { foldWord } from "./word-features.ts";

export interface VectorsConfig {
  format: 1;
  /** The cosine from which one word can stand for another, if the vectors were fitted to one. */
  interchangeable?: number;
}

export interface Neighbour {
  word: string;
  similarity: number;
}

export interface Table extends VectorsConfig {
  size: number;
  width: number;
  rowOf(word: string): number | undefined;
  vectorOf(row: number): Float32Array;
  cosine(a: number, b: number): number;
  /** Up to `count` other words whose cosine is `least` or more, the nearest first. */
  nearest(row: number, count: number, least?: number): Neighbour[];
  /** Adds the row, scaled to the length `weight`. */
  addTo(sum: Float32Array, row: number, weight: number): void;
  close(): void;
}

export async function loadTable(model: ModelData): Promise<Table> {
  const config = configOf<VectorsConfig>(model);
  const words = await readJsonTensor<string[]>(model, "words");
  const rows = new Map(words.map((word, row) => [word, row]));
  const [values, [, width]] = [
    await readWeight(model.tensors, "vectors"),
    model.tensors.vectors.shape,
  ];
  function dot(a: number, b: number): number {
    let sum = 0;
    for (let i = 0; i < width; i++) sum += values[a * width + i] * values[b * width + i];
    return sum;
  }
  const lengths = words.map((_, row) => Math.sqrt(dot(row, row)) || 1);
  const cosine = (a: number, b: number) => dot(a, b) / lengths[a] / lengths[b];
  const rowOf = (word: string) =>
    rows.get(word.normalize()) ?? rows.get(foldWord(word.normalize()));

  const vectorOf = (row: number) => values.slice(row * width, (row + 1) * width);

  function addTo(sum: Float32Array, row: number, weight: number): void {
    const scale = weight / lengths[row];
    for (let i = 0; i < width; i++) sum[i] += scale * values[row * width + i];
  }

  await ready();
  // Packed when it is first searched, which few requests need.
  let matrix: Matrix | undefined;
  function nearest(row: number, count: number, least = -Infinity): Neighbour[] {
    if (count === 0) return [];
    // On WASM a pass is over before a GPU would have answered, and can be read at once.
    const products = onWasm(() => {
      matrix ??= packMatrix(values, [words.length, width]);
      return tidy(() => linear(tensor(vectorOf(row), [1, width]), matrix!));
    });
    const scores = products.dataSync<"float32">();
    products.dispose();
    for (let other = 0; other < scores.length; other++) scores[other] /= lengths[other];
    scores[row] = -Infinity;
    return likeliest(scores, undefined, count)
      .map((other) => ({ word: words[other], similarity: cosine(row, other) }))
      .filter(({ similarity }) => similarity >= least).sort((a, b) => b.similarity - a.similarity);
  }

  const close = () => matrix?.dispose();
  return { ...config, size: words.length, width, rowOf, vectorOf, cosine, nearest, addTo, close };
}
