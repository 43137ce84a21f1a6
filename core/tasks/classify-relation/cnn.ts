/** The paper's classifier (after Zeng et al. 2014): each word with its distance to either mention. */
import { embed } from "../../compute/ops/embed.ts";
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { FEATURES, UNKNOWN, vocabularyOf } from "../../models/backbones/word-features.ts";
import { configOf } from "../../models/stored.ts";
import { distinctIds, sparseRows } from "../../nn/sparse.ts";
import { type CnnConfig, TextCnn } from "../../nn/text-cnn.ts";
import { words } from "../../text/words.ts";
import { type Role, windowOf } from "./instances.ts";
import { type ClassifierConfig, type PairNetwork, TYPE_DROPOUT } from "./network.ts";

const MAX_DISTANCE = 24;
const WORD_DROPOUT = 0.15;

/** The mentions' types, where they are known, go with the distances: see `distanceId`. */
const distanceIds = (types: number) => 2 * MAX_DISTANCE + 1 + 2 * types;

export function cnnConfig(
  sizes: { features: number; types: number; classes: number; width: number; filters: number },
  dropout: number,
): CnnConfig {
  const distance = { vocabulary: distanceIds(sizes.types), size: 16 };
  return {
    channels: {
      words: { vocabulary: sizes.features, size: sizes.width },
      head: distance,
      tail: distance,
    },
    widths: [2, 3, 4],
    filters: sizes.filters,
    classes: sizes.classes,
    dropout,
    embeddingDropout: dropout / 2,
  };
}

/** Within either mention of a known type, that type's own id takes the place of the distance. */
function distanceId(distance: number, type: number, isOwn: boolean): number {
  if (type >= 0) return distanceIds(type) + Number(isOwn);
  return MAX_DISTANCE + Math.max(-MAX_DISTANCE, Math.min(MAX_DISTANCE, distance));
}

export async function openCnn(model: ModelData): Promise<PairNetwork> {
  const { cnn, context, types } = configOf<ClassifierConfig>(model);
  const idsOf = await vocabularyOf(model);
  return {
    passSize: 256,
    forward(weights, pairs, seed) {
      const random = seed === undefined ? () => 1 : randomStream(seed);
      const places = new Map<string, number>();
      const features: number[] = [];
      const ids = { words: [] as number[], head: [] as number[], tail: [] as number[] };
      function placeOf(word: string): number {
        if (!places.has(word)) {
          const [whole, ...parts] = idsOf(word);
          features.push(random() < WORD_DROPOUT ? UNKNOWN : whole, ...parts);
          places.set(word, places.size);
        }
        return places.get(word)!;
      }
      const lengths = pairs.map((pair) => {
        const parts = windowOf(pair, context, words);
        const roles: Role[] = parts.flatMap(({ role, units }) => units.map(() => role));
        for (const { units } of parts) for (const { text } of units) ids.words.push(placeOf(text));
        const isTyped = random() >= TYPE_DROPOUT;
        for (const side of ["head", "tail"] as const) {
          const [first, last] = [roles.indexOf(side), roles.lastIndexOf(side)];
          const type = isTyped ? types.indexOf(pair[side].type ?? "") : -1;
          roles.forEach((role, at) => {
            const distance = at < first ? at - first : Math.max(0, at - last);
            const inMention = role === "head" || role === "tail";
            ids[side].push(distanceId(distance, inMention ? type : -1, role === side));
          });
        }
        return roles.length;
      });
      const { distinct, places: parts } = distinctIds(Int32Array.from(features));
      const [wordIds, head, tail] = Object.values(ids).map((each) => Int32Array.from(each));
      const table = sparseRows(weights["cnn.words.embedding"], distinct);
      const rows = embed(table, parts, { perToken: FEATURES });
      const network = new TextCnn(cnn!, weights, seed);
      const channels = { words: { rows, ids: wordIds }, head, tail };
      const vectors = network.encode({ lengths, channels });
      return { vectors, logits: network.logits(vectors) };
    },
  };
}
