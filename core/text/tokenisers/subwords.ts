/**
 * The three ways of cutting a word into tokens. None ever gives a special token for its spelling.
 */
import { BPE } from "@huggingface/tokenizers";
import { UnreadableFile } from "../../formats/errors.ts";
import type { ScoredTokens } from "./scored-tokens.ts";
import { supported, type TokeniserSpec } from "./spec.ts";

/** A token's place in a word. By default it starts where the one before it ended. */
export interface Piece {
  id: number;
  start?: number;
  end: number;
}

export type Cutter = (word: string) => Piece[];
type Model = TokeniserSpec["model"];

const characterEnd = (word: string, start: number) =>
  start + (word.codePointAt(start)! > 0xffff ? 2 : 1);

/** The likeliest cut, by Viterbi. A run of unknown characters is one token. */
export function unigram({ model, added_tokens }: TokeniserSpec, tokens: ScoredTokens): Cutter {
  const { type = "Unigram", unk_id, byte_fallback } = model;
  supported("model", type, { Unigram: true });
  if (byte_fallback) {
    throw new UnreadableFile("tokenizer.json: Unigram with byte_fallback is not supported");
  }
  const { scores } = tokens;
  const special = new Set(
    added_tokens.filter(({ special }) => special)
      .flatMap(({ id, content }) => [id, tokens.find(content, 0, content.length)]),
  );
  const unknown = unk_id ?? 0;
  const unknownScore = scores.reduce((a, b) => Math.min(a, b)) - 10;
  const longest = Math.max(tokens.longest, 2);
  return (word) => {
    const best: { id: number; start: number; score: number }[] = Array(word.length + 1);
    for (let start = 0; start < word.length; start = characterEnd(word, start)) {
      const firstEnd = characterEnd(word, start);
      for (let end = firstEnd; end <= Math.min(word.length, start + longest); end++) {
        const found = tokens.find(word, start, end);
        const id = found < 0 || special.has(found) ? undefined : found;
        if (id === undefined && end > firstEnd) continue;
        const score = (best[start]?.score ?? 0) + (id === undefined ? unknownScore : scores[id]);
        if (!best[end] || score > best[end].score) best[end] = { id: id ?? unknown, start, score };
      }
    }
    const pieces: Piece[] = [];
    for (let end = word.length; end > 0; end = best[end].start) {
      const { id } = best[end];
      if (id !== unknown || pieces.at(-1)?.id !== unknown) pieces.push({ id, end });
    }
    return pieces.reverse();
  };
}

/** The longest token first. A word with any unknown part is unknown as a whole. */
function wordPiece(model: Model, ids: Map<string, number>): Cutter {
  const { continuing_subword_prefix: prefix = "##", max_input_chars_per_word: limit = 100 } = model;
  const unknown = (model.vocab as Record<string, number>)[model.unk_token ?? "[UNK]"];
  return (word) => {
    const whole = [{ id: unknown, end: word.length }];
    if (word.length > limit && [...word].length > limit) return whole;
    const pieces: Piece[] = [];
    for (let start = 0, end = word.length; start < word.length;) {
      const id = ids.get((start ? prefix : "") + word.slice(start, end));
      if (id !== undefined) {
        pieces.push({ id, end });
        [start, end] = [end, word.length];
      } else if (--end === start) return whole;
    }
    return pieces;
  };
}

const encoder = new TextEncoder();
const byteToken = (byte: number) => `<0x${byte.toString(16).toUpperCase().padStart(2, "0")}>`;

function bytePairs(model: Model, ids: Map<string, number>): Cutter {
  if (model.continuing_subword_prefix) {
    throw new UnreadableFile("tokenizer.json: BPE with a subword prefix is not supported");
  }
  const merger = new BPE(model as never);
  const unknown = merger.unk_token_id;
  return (word) => {
    if (model.ignore_merges && ids.has(word)) return [{ id: ids.get(word)!, end: word.length }];
    const pieces: Piece[] = [];
    let end = 0;
    for (const text of merger.bpe(word)) {
      const start = end;
      end = Math.min(word.length, end + text.length);
      if (model.byte_fallback && !ids.has(text)) {
        const bytes = Array.from(encoder.encode(text), (byte) => ids.get(byteToken(byte)));
        if (!bytes.includes(undefined)) {
          for (const id of bytes) pieces.push({ id: id!, start, end });
          continue;
        }
      }
      const id = ids.get(text) ?? unknown;
      if (model.fuse_unk && id === unknown && pieces.at(-1)?.id === unknown) pieces.pop();
      if (id !== undefined) pieces.push({ id, end });
    }
    return pieces;
  };
}

/** For a vocabulary that maps texts to ids. */
export function cutter({ model, added_tokens }: TokeniserSpec, texts: readonly string[]): Cutter {
  const ids = new Map<string, number>();
  texts.forEach((text, id) => ids.set(text, id));
  for (const { content, special } of added_tokens) if (special) ids.delete(content);
  const type = model.type ?? (model.merges ? "BPE" : "WordPiece");
  return supported("model", type, { WordPiece: wordPiece, BPE: bytePairs })(model, ids);
}
