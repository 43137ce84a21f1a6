/** The transformer, from scratch or pretrained, as a state for each word. */
import * as tf from "@tensorflow/tfjs-core";
import { embed } from "../../compute/ops/embed.ts";
import { type RowSpan, spanMax } from "../../compute/ops/span-max.ts";
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Blueprint } from "../../nn/initialise.ts";
import { distinctIds, sparseRows } from "../../nn/sparse.ts";
import type { TransformerConfig } from "../../nn/transformer/config.ts";
import { Transformer } from "../../nn/transformer/model.ts";
import type { Word } from "../../text/words.ts";
import type { Network, Use } from "../network.ts";
import { configOf } from "../stored.ts";
import { openEncoder, roomOf } from "./encoder.ts";
import { FEATURES, UNKNOWN, vocabularyOf } from "./word-features.ts";

/** Some consecutive words of a text. */
export interface WordWindow {
  text: string;
  words: Word[];
}

/** It gives [words, width], and counts its `passSize` in words. */
export interface WordEncoder extends Network<WordWindow> {
  /** The most words of a window. */
  windowWords: number;
}

const WINDOW_WORDS = 120;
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

async function pretrainedEncoder(model: ModelData, use: Use): Promise<WordEncoder> {
  const encoder = await openEncoder(model, use);
  const { tokeniser } = encoder;
  return {
    ...encoder,
    windowWords: Math.min(WINDOW_WORDS, Math.floor(roomOf(encoder) / MAX_PIECES_PER_WORD)),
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

export function openWordEncoder(model: ModelData, use: Use): Promise<WordEncoder> {
  const { network } = configOf<{ network?: TransformerConfig }>(model);
  return network ? scratchEncoder(model, network, use) : pretrainedEncoder(model, use);
}
