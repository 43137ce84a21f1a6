/** What the network makes of windows: one pass gives their mentions, and the scores of every pair. */
import { tidy } from "@tensorflow/tfjs-core";
import { logSoftmax } from "../../compute/ops/cross-entropy.ts";
import type { Span } from "../../formats/relations/example.ts";
import type { WordEncoder } from "../../models/backbones/words.ts";
import { pairLogits, pairsAmong, pairVectors } from "../../models/heads/pair.ts";
import { bestEntities, tagCount, tagLogits } from "../../models/heads/tag.ts";
import { type LoadedWeights, rowsOf } from "../../models/inference.ts";
import type { ExtractorConfig } from "./model.ts";
import { mentionsOf, type Window } from "../../models/relations/windows.ts";

export interface Mention extends Span {
  text: string;
  type: string;
  score: number;
}

export interface Reading {
  /** Those that the window owns. */
  mentions: Mention[];
  pairs: { head: Mention; tail: Mention; logits: Float32Array }[];
}

const MAX_ENTITY_CHARACTERS = 500;

export async function readWindows(
  { types, labels, documents, kept = [] }: ExtractorConfig,
  encoder: WordEncoder,
  { weights, place, compute }: LoadedWeights,
  windows: Window[],
  keptHead?: LoadedWeights & { encoder?: WordEncoder },
): Promise<Reading[]> {
  const states = place(() => tidy(() => encoder.forward(weights, windows)));
  try {
    const tags = tagCount(types.length);
    const logs = await compute(() => logSoftmax({ logits: tagLogits(weights, states) }));
    let row = 0;
    const found = windows.map((window) => {
      const [first, last] = [row, row += window.words.length];
      const best = bestEntities(logs.subarray(first * tags, last * tags), types.length);
      const mentions = mentionsOf(window, first, best)
        .filter(({ text }) => text.length <= MAX_ENTITY_CHARACTERS)
        .map((mention) => ({ ...mention, type: types[mention.type] }));
      const isOwned = ({ from }: { from: number }) =>
        from >= window.owned[0] && from < window.owned[1];
      // The window before this one has judged the pairs that lie wholly in what they share.
      const pairs = pairsAmong(labels.length > 0 ? mentions : [], documents).filter((pair) =>
        pair.head.text !== pair.tail.text &&
        (window.sentences.length === 1 || isOwned(pair.head) || isOwned(pair.tail))
      );
      return { mentions: mentions.filter(isOwned), pairs };
    });

    const candidates = found.flatMap(({ pairs }) => pairs);
    const logitsOf = async (weights: LoadedWeights["weights"], own?: WordEncoder) => {
      if (candidates.length === 0) return new Float32Array();
      return await compute(() => {
        const read = own?.forward(weights, windows) ?? states;
        return pairLogits(weights, pairVectors(weights, read, candidates));
      });
    };
    const logits = await logitsOf(weights);
    if (keptHead) {
      // Labels keep their numbers, and the copy lacks the later ones.
      const columns = kept.map((label) => labels.indexOf(label));
      const ofCopy = await logitsOf(keptHead.weights, keptHead.encoder);
      rowsOf(ofCopy, candidates.length).forEach((own, pair) => {
        for (const column of columns) logits[pair * labels.length + column] = own[column];
      });
    }
    let cell = 0;
    return found.map(({ mentions, pairs }) => ({
      mentions,
      pairs: pairs.map((pair) => ({
        ...pair,
        logits: logits.subarray(cell, cell += labels.length),
      })),
    }));
  } finally {
    states.dispose();
  }
}
