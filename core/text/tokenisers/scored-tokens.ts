/**
 * A Unigram vocabulary with no object for each token. Parsed whole and put in a Map, 140,000 tokens
 * take over 100 MB; this way they take 5.
 */
import { Buffer } from "node:buffer";
import { release } from "../../formats/model.ts";

export type Entry = [text: string, score: number];

const BATCH_BYTES = 16_384;
const [QUOTE, BACKSLASH, OPEN, CLOSE, COMMA] = Buffer.from('"\\[],');

/** Takes the entries out of a `tokenizer.json` whose vocabulary is a list, to parse a few at a time. */
export function splitEntries(json: Uint8Array): { rest: Uint8Array; batches?: Iterable<Entry[]> } {
  const bytes = Buffer.from(json.buffer, json.byteOffset, json.length);
  const key = bytes.indexOf('"vocab"');
  const opening = /^"vocab"\s*:\s*\[/.exec(bytes.toString("latin1", key, key + 64));
  if (!opening) return { rest: json };
  const cuts = [key + opening[0].length - 1];
  for (let at = cuts[0] + 1, depth = 1, isQuoted = false; depth > 0 && at < json.length; at++) {
    const byte = json[at];
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) isQuoted = !isQuoted;
    else if (isQuoted) continue;
    else if (byte === OPEN) depth++;
    else if (byte === CLOSE && --depth === 0) cuts.push(at);
    else if (byte === COMMA && depth === 1 && at - cuts.at(-1)! > BATCH_BYTES) cuts.push(at);
  }
  return {
    rest: Buffer.concat([json.subarray(0, cuts[0] + 1), json.subarray(cuts.at(-1))]),
    batches: cuts.slice(1).values().map((end, index) =>
      JSON.parse(`[${bytes.toString("utf8", cuts[index] + 1, end)}]`)
    ),
  };
}

function endToEnd(parts: ArrayBufferView[]): ArrayBuffer {
  const whole = new Uint8Array(parts.reduce((sum, { byteLength }) => sum + byteLength, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(new Uint8Array(part.buffer), at);
    at += part.byteLength;
    release(part);
  }
  return whole.buffer;
}

/** All of it is outside the JavaScript heap, which grows by tens of megabytes when objects last. */
export class ScoredTokens {
  readonly scores: Float64Array;
  /** In UTF-16 code units. */
  readonly longest: number = 0;
  /** The tokens' texts end to end, and where each starts. */
  readonly #units: Uint16Array;
  readonly #starts: Int32Array;
  /** A hash table of ids, in which -1 is empty. */
  readonly #slots: Int32Array;

  constructor(batches: Iterable<Entry[]>) {
    const [units, starts, scores] = [[] as Uint16Array[], [Int32Array.of(0)], [] as Float64Array[]];
    let end = 0;
    for (const entries of batches) {
      const joined = entries.map(([text]) => text).join("");
      units.push(new Uint16Array(joined.length).map((_, at) => joined.charCodeAt(at)));
      starts.push(new Int32Array(entries.map(([text]) => end += text.length)));
      scores.push(new Float64Array(entries.map(([, score]) => score)));
      for (const [text] of entries) this.longest = Math.max(this.longest, text.length);
    }
    this.#units = new Uint16Array(endToEnd(units));
    this.#starts = new Int32Array(endToEnd(starts));
    this.scores = new Float64Array(endToEnd(scores));
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(1.5 * this.scores.length + 1))).fill(-1);
    for (let id = 0; id < this.scores.length; id++) {
      const text = this.#textOf(id);
      this.#slots[this.#slotOf(text, 0, text.length)] = id;
    }
  }

  /** The id of `word.slice(start, end)`, or -1. */
  find(word: string, start: number, end: number): number {
    return this.#slots[this.#slotOf(word, start, end)];
  }

  texts(): string[] {
    return Array.from(this.scores, (_, id) => this.#textOf(id));
  }

  #textOf(id: number): string {
    let text = "";
    for (let at = this.#starts[id]; at < this.#starts[id + 1]; at++) {
      text += String.fromCharCode(this.#units[at]);
    }
    return text;
  }

  /** Where that text is, or would go. */
  #slotOf(word: string, start: number, end: number): number {
    const [units, starts, slots] = [this.#units, this.#starts, this.#slots];
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x9e3779b1);
    for (let slot = hash ^ hash >>> 15;; slot++) {
      const id = slots[slot &= slots.length - 1];
      if (id < 0) return slot;
      if (starts[id + 1] - starts[id] !== end - start) continue;
      let at = start;
      while (at < end && word.charCodeAt(at) === units[starts[id] + at - start]) at++;
      if (at === end) return slot;
    }
  }
}
