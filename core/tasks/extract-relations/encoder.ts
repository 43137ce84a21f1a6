/** The transformer, from scratch or pretrained, as a state for each word. */
import * as tf from "@tensorflow/tfjs-core";
import { positionsPerPass } from "../../compute/backend.ts";
import { embed } from "../../compute/ops/embed.ts";
import { type RowSpan, spanMax } from "../../compute/ops/span-max.ts";
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { distinctIds, sparseRows } from "../../nn/sparse.ts";
import type { TransformerConfig } from "../../nn/transformer/config.ts";
import { Transformer } from "../../nn/transformer/model.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { pack } from "../../models/pretrained/sequences.ts";
import { FEATURES, UNKNOWN } from "../../models/relations/features.ts";
import { configOf, type RelationsConfig, vocabularyOf } from "../../models/relations/model.ts";
import { openPretrained, type Use } from "../../models/pretrained/encoder.ts";
import type { Window } from "./windows.ts";

export interface ExtractorConfig extends RelationsConfig {
  /** Absent with a pretrained encoder. */
  network?: TransformerConfig;
  rules: string;
  /** The least score of a triple that is returned. */
  threshold: number;
  /** Types that examples with all of their entities list. Of other types, they say nothing. */
  closedTypes: string[];
}

export interface Encoder {
  windowWords: number;
  /** Words that one pass should take. In serving, other requests wait for it. */
  passWords: number;
  learningRate?: number;
  /** A seed turns on the noise of training. Inside `tf.tidy`, the result gives [words, width]. */
  read(windows: Window[], seed?: number): (weights: PackedWeights) => tf.Tensor;
  close(): void;
}

const WINDOW_WORDS = 120;
/** How often, in training, a word is known only by its parts, and how often by its shape alone. */
const DROPOUT = { word: 0.25, parts: 0.08 };

async function scratchEncoder(
  model: ModelData,
  network: TransformerConfig,
  use: Use,
): Promise<Encoder> {
  const idsOf = await vocabularyOf(model);
  return {
    windowWords: WINDOW_WORDS,
    passWords: use === "serving" ? 384 : 2_048,
    read(windows, seed) {
      const random = seed === undefined ? () => 1 : randomStream(seed);
      const ids: number[] = [];
      for (const { text } of windows.flatMap(({ words }) => words)) {
        const draw = random();
        const hidden = draw < DROPOUT.parts ? 3 : Number(draw < DROPOUT.word);
        idsOf(text).forEach((id, place) => ids.push(place < hidden ? UNKNOWN : id));
      }
      const { distinct, places } = distinctIds(Int32Array.from(ids));
      const lengths = windows.map(({ words }) => words.length);
      return (weights) => {
        const embedding = sparseRows(weights.embedding, distinct);
        return new Transformer(network, { ...weights, embedding }, seed)
          .encode({ ids: places, perToken: FEATURES, lengths });
      };
    },
    close() {},
  };
}

const MAX_PIECES_PER_WORD = 4;
/** An uncased encoder cannot see these, and they mark most English names. */
export const CASINGS = [/^\p{Lu}\p{Ll}/u, /^\p{Lu}/u, /^\p{Ll}/u, /^\p{N}/u, /^/];

async function pretrainedEncoder(model: ModelData, use: Use): Promise<Encoder> {
  const encoder = await openPretrained(model, use);
  const { tokeniser, maxLength } = encoder;
  const room = maxLength - tokeniser.framed([]).length;
  return {
    windowWords: Math.min(WINDOW_WORDS, Math.floor(room / MAX_PIECES_PER_WORD)),
    passWords: positionsPerPass(),
    learningRate: encoder.learningRate,
    read(windows, seed) {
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
      return (weights) => {
        const x = encoder.model(weights, seed).encode(pack(sequences));
        return tf.add(spanMax({ x }, spans), embed(weights["head.casings"], casings));
      };
    },
    close: encoder.close,
  };
}

export function openEncoder(model: ModelData, use: Use): Promise<Encoder> {
  const { network } = configOf<ExtractorConfig>(model);
  return network ? scratchEncoder(model, network, use) : pretrainedEncoder(model, use);
}
