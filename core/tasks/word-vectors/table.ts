/** Stored word vectors: `words`, a JSON list with the most frequent first, and a row for each. */
import { readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import { likeliest } from "../../nn/decoding/choose.ts";
import { pacer } from "../../nn/pacer.ts";
import { readWeight } from "../../nn/weights.ts";
import { foldWord } from "../../models/relations/features.ts";
import { InputError, type Predictor } from "../task.ts";
import type { Input, Output } from "./index.ts";
import type { Scanner } from "./scan.ts";

export interface Table extends Predictor<Input, Output> {
  size: number;
  width: number;
  /** The cosine from which one word can stand for another, if the vectors were fitted to one. */
  interchangeable?: number;
  rowOf(word: string): number | undefined;
  cosine(a: number, b: number): number;
  /** Up to `count` other words whose cosine is `least` or more, the nearest first. */
  nearest(row: number, count: number, least: number): Output["neighbours"];
  /** Adds the row, scaled to the length `weight`. */
  addTo(sum: Float32Array, row: number, weight: number): void;
}

const HEAD_WIDTH = 12;

export async function loadTable(model: ModelData): Promise<Table> {
  if ((model.config as { format: number }).format !== 1) {
    throw new InputError("This model was stored by a later release of Ieum.");
  }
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

  // Most rows are too far within their first dimensions, which lie together here, to be read fast.
  const headWidth = Math.min(width - width % 2, HEAD_WIDTH);
  const heads = new Float32Array(words.length * headWidth);
  for (let i = 0; i < heads.length; i++) {
    const row = Math.floor(i / headWidth);
    heads[i] = values[row * width + i % headWidth] / lengths[row];
  }
  function mayBeWithin(a: number, b: number, squaredDistance: number): boolean {
    let sum = 0;
    for (let i = 0; i < headWidth && sum <= squaredDistance; i += 2) {
      const first = heads[a * headWidth + i] - heads[b * headWidth + i];
      const second = heads[a * headWidth + i + 1] - heads[b * headWidth + i + 1];
      sum += first * first + second * second;
    }
    return sum <= squaredDistance;
  }

  function addTo(sum: Float32Array, row: number, weight: number): void {
    const scale = weight / lengths[row];
    for (let i = 0; i < width; i++) sum[i] += scale * values[row * width + i];
  }

  function nearest(row: number, count: number, least: number): Output["neighbours"] {
    const best: Output["neighbours"] = [];
    for (let other = 0; other < words.length && count > 0; other++) {
      if (!mayBeWithin(row, other, 2 - 2 * least)) continue;
      const similarity = cosine(row, other);
      if (other === row || similarity < least) continue;
      if (similarity <= best[count - 1]?.similarity) continue;
      const place = best.findLastIndex((each) => each.similarity >= similarity) + 1;
      best.splice(place, 0, { word: words[other], similarity });
      best.splice(count);
    }
    return best;
  }

  // With no floor to rule rows out, all are read. Augmentation never asks, and does not load this.
  let scanner: Promise<Scanner> | undefined;
  async function nearestOfAll(row: number, count: number): Promise<Output["neighbours"]> {
    if (count === 0) return [];
    scanner ??= import("./scan.ts").then((each) => each.openScanner(values, [words.length, width]));
    const scores = await (await scanner).scan(values.slice(row * width, (row + 1) * width));
    for (let other = 0; other < scores.length; other++) scores[other] /= lengths[other];
    scores[row] = -Infinity;
    return likeliest(scores, undefined, count)
      .map((other) => ({ word: words[other], similarity: cosine(row, other) }))
      .sort((a, b) => b.similarity - a.similarity);
  }

  return {
    size: words.length,
    width,
    interchangeable: (model.config as { interchangeable?: number }).interchangeable,
    rowOf,
    cosine,
    nearest,
    addTo,
    async predict(inputs, signal) {
      const [outputs, pace] = [[] as Output[], pacer(signal)];
      for (const { word, neighbours } of inputs) {
        await pace();
        const row = rowOf(word);
        outputs.push(
          row === undefined ? { vector: null, neighbours: [] } : {
            vector: [...values.subarray(row * width, (row + 1) * width)],
            neighbours: await nearestOfAll(row, neighbours),
          },
        );
      }
      return outputs;
    },
    close: () => void scanner?.then((each) => each.close()),
  };
}
