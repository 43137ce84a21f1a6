/** An extractor's network: the text is read unmarked, and its pair head judges the two spans. */
import { linear } from "../../compute/ops/linear.ts";
import { tensor } from "@tensorflow/tfjs-core";
import type { ModelData } from "../../formats/model.ts";
import { NO_RELATION, type Span } from "../../formats/relations/example.ts";
import { openWordEncoder, type WordEncoder } from "../../models/backbones/words.ts";
import { pairLogits, pairVectors } from "../../models/heads/pair.ts";
import type { Use } from "../../models/network.ts";
import { settingsOf } from "../../models/pretrained/model.ts";
import type { RelationsConfig } from "../../models/relations/survey.ts";
import { mentionsOf, type Window, wordsUnder } from "../../models/relations/windows.ts";
import { configOf } from "../../models/stored.ts";
import { tensorsWhere } from "../../models/tensors.ts";
import { sentences } from "../../text/sentences.ts";
import type { Pair } from "./instances.ts";
import type { ClassifierConfig, PairNetwork } from "./network.ts";

const TYPICAL_POSITIONS = 64;
/** Characters that are read on either side of each span's start. */
const REACH = 300;
/** The head counts the entities around a pair, which are not given here. */
const WORDS_PER_ENTITY = 5;

/** The text around both spans, less the middle if they are far apart, and their places in it. */
function excerptOf({ text, head, tail }: Pair, reach: number): { text: string; spans: Span[] } {
  const [left, right] = [head.start, tail.start].sort((a, b) => a - b);
  const [from, gap] = [Math.max(0, left - reach), Math.max(0, right - left - 2 * reach)];
  const kept = text.slice(from, left + reach) + text.slice(left + reach + gap, right + reach);
  const spans = [head, tail].map(({ start, end }) => {
    const shift = from + (start > left ? gap : 0);
    return { start: start - shift, end: Math.min(end, start + reach) - shift };
  });
  return { text: kept.toWellFormed(), spans };
}

function windowOf(pair: Pair, encoder: WordEncoder, reach = REACH): Window & { spans: Span[] } {
  const { text, spans } = excerptOf(pair, reach);
  const cuts = sentences(text).map((span) => encoder.cut(text, span));
  const positions = cuts.reduce((sum, { positions }) => sum + positions, 0);
  if (positions > encoder.windowPositions && reach > 1) return windowOf(pair, encoder, reach >> 1);
  let row = 0;
  const rows = cuts.map(({ words }) => [row, row += words.length] as const);
  return {
    text,
    words: cuts.flatMap(({ words }) => words),
    sentences: rows,
    owned: [0, row],
    spans,
  };
}

export async function openSpanEncoder(model: ModelData, use: Use): Promise<PairNetwork> {
  const { labels } = configOf<ClassifierConfig>(model);
  const encoder = await openWordEncoder(model, use);
  // The head has no row for no_relation. Its logit is 0, since the others are each against it.
  const relations = labels.filter((label) => label !== NO_RELATION);
  const placing = Float32Array.from(
    labels.flatMap((label) => relations.map((relation) => Number(relation === label))),
  );
  return {
    ...encoder,
    passSize: Math.ceil(encoder.passSize / TYPICAL_POSITIONS),
    forward(weights, pairs, seed) {
      const windows = pairs.map((pair) => windowOf(pair, encoder));
      let row = 0;
      const candidates = windows.map((window) => {
        const entities = window.spans.map((span) => wordsUnder(window, span) ?? { from: 0, to: 1 });
        const [head, tail] = mentionsOf(
          window,
          (row += window.words.length) - window.words.length,
          entities,
        )
          .map((mention) => ({ ...mention, place: Math.floor(mention.from / WORDS_PER_ENTITY) }));
        return { head, tail };
      });
      const vectors = pairVectors(weights, encoder.forward(weights, windows, seed), candidates);
      const shape = [labels.length, relations.length];
      return {
        vectors,
        logits: linear(pairLogits(weights, vectors, seed), tensor(placing, shape)),
      };
    },
  };
}

/** An extractor on a pretrained encoder, as a classifier with the same weights. */
export function asClassifier(extractor: ModelData): ModelData {
  const { format, language, labels, types, pairWidth } = configOf<RelationsConfig>(extractor);
  const config: ClassifierConfig = {
    ...{ format, language, types, pairWidth, context: 0, selector: "none" },
    labels: [...labels, NO_RELATION],
  };
  return {
    config: { ...config, pretrained: settingsOf(extractor) },
    tensors: tensorsWhere(extractor, (name) => !/^head\.(words|tags)/.test(name)),
  };
}
