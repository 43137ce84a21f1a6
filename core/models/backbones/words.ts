/** The transformer, from scratch or pretrained, as a state for each word. */
import * as tf from "@tensorflow/tfjs-core";
import { embed } from "../../compute/ops/embed.ts";
import { type RowSpan, spanMax } from "../../compute/ops/span-max.ts";
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Span } from "../../formats/relations/example.ts";
import type { Blueprint } from "../../nn/initialise.ts";
import { distinctIds, sparseRows } from "../../nn/sparse.ts";
import type { TransformerConfig } from "../../nn/transformer/config.ts";
import { Transformer } from "../../nn/transformer/model.ts";
import { type Word, words } from "../../text/words.ts";
import type { Network, Use } from "../network.ts";
import { configOf } from "../stored.ts";
import { openEncoder, roomOf } from "./encoder.ts";
import { frozen } from "./frozen-words.ts";
import { FEATURES, UNKNOWN, vocabularyOf } from "./word-features.ts";

/** Some consecutive words of a text. */
export interface WordWindow {
  text: string;
  words: Word[];
}

/** It gives [words, width], and counts its `passSize` in words. */
export interface WordEncoder extends Network<WordWindow> {
  /** The most words of a window within one sentence, and the most positions of one of several. */
  windowWords: number;
  windowPositions: number;
  /** The words of a stretch of text, and how many positions they take at most. */
  cut(text: string, span: Span): { words: Word[]; positions: number };
}

const WINDOW_WORDS = 120;
const WINDOW_POSITIONS = { scratch: 280, pretrained: 380 };

const wordsIn = (text: string, { start, end }: Span): Word[] =>
  words(text.slice(start, end))
    .map((word) => ({ text: word.text, start: start + word.start, end: start + word.end }));

/** How often, in training, a word is known only by its parts, and how often by its shape alone. */
const DROPOUT = { word: 0.25, parts: 0.08 };

async function scratchEncoder(
  model: ModelData,
  network: TransformerConfig,
  use: Use,
): Promise<WordEncoder> {
  const idsOf = await vocabularyOf(model);
  return {
    windowWords: WINDOW_WORDS,
    windowPositions: WINDOW_POSITIONS.scratch,
    cut(text, span) {
      const words = wordsIn(text, span);
      return { words, positions: words.length };
    },
    // In serving, other requests wait for a pass.
    passSize: use === "serving" ? 384 : 2_048,
    forward(weights, windows, seed) {
      const random = seed === undefined ? () => 1 : randomStream(seed);
      const ids: number[] = [];
      for (const { text } of windows.flatMap(({ words }) => words)) {
        const draw = random();
        const hidden = draw < DROPOUT.parts ? 3 : Number(draw < DROPOUT.word);
        idsOf(text).forEach((id, place) => ids.push(place < hidden ? UNKNOWN : id));
      }
      const { distinct, places } = distinctIds(Int32Array.from(ids));
      const lengths = windows.map(({ words }) => words.length);
      const embedding = sparseRows(weights.embedding, distinct);
      return new Transformer(network, { ...weights, embedding }, seed)
        .encode({ ids: places, perToken: FEATURES, lengths });
    },
  };
}

const MAX_PIECES_PER_WORD = 4;
/** An uncased encoder cannot see these, and they mark most English names. */
const CASINGS = [/^\p{Lu}\p{Ll}/u, /^\p{Lu}/u, /^\p{Ll}/u, /^\p{N}/u, /^/];

/** What the pretrained kind adds to its base. */
export const casingBlueprint = (width: number): Blueprint => (
  { "head.casings": { shape: [CASINGS.length, width], deviation: 0.2 } }
);

/** A tenth of Korean names end inside a word, as in 런던올림픽, so words are cut where pieces end. */
function cutKorean(text: string, word: Word, ends: Set<number>): Word[] {
  if (!/^[가-힣]{2}/.test(word.text)) return [word];
  const parts: Word[] = [];
  for (let start = word.start, end = start + 1; end <= word.end; end++) {
    if (end < word.end && !ends.has(end)) continue;
    parts.push({ text: text.slice(start, end).normalize(), start, end });
    start = end;
  }
  return parts;
}

async function pretrainedEncoder(model: ModelData, use: Use): Promise<WordEncoder> {
  const encoder = await openEncoder(model, use);
  const { tokeniser } = encoder;
  const keepsWords = configOf<{ pairWidth?: number }>(model).pairWidth === undefined;
  return {
    ...encoder,
    windowWords: Math.min(WINDOW_WORDS, Math.floor(roomOf(encoder) / MAX_PIECES_PER_WORD)),
    windowPositions: roomOf(encoder, WINDOW_POSITIONS.pretrained),
    cut(text, span) {
      const pieces = tokeniser.tokenise(text.slice(span.start, span.end));
      const ends = new Set(keepsWords ? [] : pieces.map(({ end }) => span.start + end));
      const words = wordsIn(text, span).flatMap((word) => cutKorean(text, word, ends));
      return { words, positions: Math.max(pieces.length, words.length) };
    },
    forward(weights, windows, seed) {
      const spans: RowSpan[] = [];
      let offset = 0;
      const sequences = windows.map(({ text, words }) => {
        const start = words[0].start;
        const pieces = tokeniser.tokenise(text.slice(start, words.at(-1)!.end));
        const ids = [...tokeniser.frame.before];
        let next = 0;
        for (const word of words) {
          // A piece may cover several words, as one that holds a noun and its particle does.
          const shared = next > 0 && start + pieces[next - 1].end > word.start;
          const from = ids.length;
          for (; next < pieces.length && start + pieces[next].start < word.end; next++) {
            if (ids.length - from < MAX_PIECES_PER_WORD) ids.push(pieces[next].id);
          }
          spans.push([offset + from - Number(shared), offset + ids.length]);
        }
        if (ids.push(...tokeniser.frame.after) === 0) ids.push(tokeniser.unknown ?? 0);
        offset += ids.length;
        return ids;
      });
      const casings = Int32Array.from(
        windows.flatMap(({ words }) => words),
        ({ text }) => CASINGS.findIndex((casing) => casing.test(text)),
      );
      const x = encoder.forward(weights, sequences, seed);
      return tf.add(spanMax({ x }, spans), embed(weights["head.casings"], casings));
    },
  };
}

export async function openWordEncoder(model: ModelData, use: Use): Promise<WordEncoder> {
  const { network, headsOnly } = configOf<{ network?: TransformerConfig; headsOnly?: true }>(model);
  const encoder =
    await (network ? scratchEncoder(model, network, use) : pretrainedEncoder(model, use));
  return headsOnly && use === "training" ? frozen(encoder) : encoder;
}
