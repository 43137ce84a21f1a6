/**
 * A linear model over hashed n-grams, whose logits join the network's. It remembers the rare phrases
 * and misspellings that a few thousand embeddings cannot. The hashes are part of the stored format.
 */
import type { QuantisedRows } from "../../compute/quantisation.ts";
import { scramble } from "../../compute/random.ts";
import { type StoredTensor, storedTensor } from "../../formats/model.ts";
import { tidyText } from "../../text/pieces/pieces.ts";

export const NGRAMS = "ngrams";
/** The table is stored in rows of this many weights, each row with its own int8 scale. */
const STORED_WIDTH = 256;
const [SYLLABLES, LETTERS, WORDS] = [1, 2, 3].map(scramble);

function extend(hash: number, unit: number): number {
  hash = Math.imul(hash ^ unit, 0x01000193);
  return hash ^ (hash >>> 15);
}

/** A weight for each bucket and label. The number of buckets is a power of two. */
export class NgramTable<Weights extends Float32Array | QuantisedRows = Float32Array> {
  readonly buckets: number;
  /** A bit for each bucket, set only while a text is being read. */
  readonly #taken: Int32Array;

  /** A table that only serves stays in int8, a quarter of the memory. */
  constructor(readonly weights: Weights, readonly labels: number) {
    this.buckets = (weights instanceof Float32Array ? weights : weights.bytes).length / labels;
    this.#taken = new Int32Array(this.buckets / 32);
  }

  /**
   * Where the weights of each distinct n-gram start: 1 to 3 characters, spaces aside, since Korean
   * is spaced freely; 2 to 6 letters, with Hangul taken apart; and 1 or 2 words.
   */
  features(text: string): number[] {
    const [taken, mask, labels] = [this.#taken, this.buckets - 1, this.labels];
    const found: number[] = [];
    const add = (hash: number) => {
      const bucket = scramble(hash) & mask;
      if (taken[bucket >>> 5] & 1 << bucket) return;
      taken[bucket >>> 5] |= 1 << bucket;
      found.push(bucket);
    };
    const addRuns = (units: string, seed: number, shortest: number, longest: number) => {
      for (let start = 0; start < units.length; start++) {
        const end = Math.min(units.length, start + longest);
        for (let at = start, hash = seed; at < end;) {
          hash = extend(hash, units.charCodeAt(at++));
          if (at - start >= shortest) add(hash);
        }
      }
    };
    const tidied = tidyText(text, false);
    addRuns(tidied.replaceAll(" ", ""), SYLLABLES, 1, 3);
    addRuns(`${tidied.normalize("NFD")} `, LETTERS, 2, 6);
    let before = 0;
    for (const word of tidied.match(/[\p{L}\p{N}]+|\S/gu) ?? []) {
      let hash = WORDS;
      for (let at = 0; at < word.length; at++) hash = extend(hash, word.charCodeAt(at));
      add(hash);
      add(extend(scramble(before), hash));
      before = hash;
    }
    for (let i = 0; i < found.length; i++) {
      taken[found[i] >>> 5] = 0;
      found[i] *= labels;
    }
    return found;
  }

  /** The features make a vector of length 1, so that a long text weighs no more than a short one. */
  logits(features: number[]): number[] {
    const weights: Float32Array | QuantisedRows = this.weights;
    const { bytes, scales } = weights instanceof Float32Array
      ? { bytes: weights, scales: undefined }
      : weights;
    return Array.from({ length: this.labels }, (_, label) => {
      let sum = 0;
      for (let i = 0; i < features.length; i++) {
        const at = features[i] + label;
        sum += scales ? Math.fround(bytes[at] * scales[at / STORED_WIDTH | 0]) : bytes[at];
      }
      return sum / Math.sqrt(features.length);
    });
  }
}

export function storedTable(values: Float32Array): StoredTensor {
  return storedTensor("F32", [values.length / STORED_WIDTH, STORED_WIDTH], values);
}
