/** Sentence similarity: by a sentence encoder, or else by the mean of word vectors. */
import type { Embedder } from "../../models/backbones/embedder.ts";
import type { Table } from "../../models/backbones/word-vectors.ts";
import { cosine, dot } from "../../models/vectors.ts";
import { words } from "../../text/words.ts";
import type { Method } from "./schemas.ts";

export interface Filter {
  name: string;
  /** The least similarity of a paraphrase, and the most of an opposite. */
  bounds: Record<Method, number>;
  /** The cosine of each of `others` with `original`. */
  similarities(original: string, others: string[]): Promise<number[]>;
}

export function encoderFilter(
  { predictor, model }: { predictor: Embedder; model: string },
  signal?: AbortSignal,
): Filter {
  return {
    name: model,
    bounds: { paraphrase: 0.7, embedding: 0.8, synonym: 0.8, "round-trip": 0.95, antonym: 0.95 },
    async similarities(original, others) {
      const outputs = await predictor.predict(
        [original, ...others].map((text) => ({ text })),
        signal,
      );
      const [own, ...rest] = outputs.map(({ embedding }) => embedding);
      return rest.map((each) => cosine(own, each));
    },
  };
}

/** Each word that the table lacks is a dimension of its own. */
interface Bag {
  known: Float32Array;
  unknown: Map<string, number>;
}

/** Rows come by frequency. The commonest words say least, and from this rank on all weigh 1. */
const FULL_WEIGHT_RANK = 1_000;

export function vectorFilter(table: Table): Filter {
  /** A Korean word that is unknown in this inflection is often known by its start. */
  function rowOf(word: string): number | undefined {
    const shortest = /^[가-힣]{3,12}$/.test(word) ? 2 : word.length;
    for (let length = word.length; length >= shortest; length--) {
      const row = table.rowOf(word.slice(0, length));
      if (row !== undefined) return row;
    }
  }
  function bagOf(sentence: string): Bag {
    const bag: Bag = { known: new Float32Array(table.width), unknown: new Map() };
    for (const { text } of words(sentence)) {
      if (!/[\p{L}\p{N}]/u.test(text)) continue;
      const row = rowOf(text);
      if (row === undefined) bag.unknown.set(text, (bag.unknown.get(text) ?? 0) + 1);
      else {table.addTo(
          bag.known,
          row,
          Math.min(1, Math.log(row + 2) / Math.log(FULL_WEIGHT_RANK)) ** 2,
        );}
    }
    return bag;
  }
  function product(a: Bag, b: Bag): number {
    let sum = dot(a.known, b.known);
    for (const [word, count] of a.unknown) sum += count * (b.unknown.get(word) ?? 0);
    return sum;
  }
  return {
    name: "word-vectors",
    bounds: { paraphrase: -1, embedding: 0.6, synonym: 0.5, "round-trip": 0.9, antonym: 0.98 },
    similarities(original, others) {
      const own = bagOf(original);
      return Promise.resolve(
        others.map(bagOf).map((each) =>
          product(own, each) / (Math.sqrt(product(own, own) * product(each, each)) || 1)
        ),
      );
    },
  };
}
