/** A linear model over hashed features, whose score is added to the grammar's. */
import type { ModelData } from "../../../formats/model.ts";
import type { Candidate } from "./candidate.ts";

export const WEIGHT_COUNT = 2 ** 18;
/** A model keeps the weights in its tensor `guesser`, as whole multiples of this in int8. */
export const WEIGHT_UNIT = 1 / 24;

/** FNV-1a. */
export function placeOf(feature: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < feature.length; at++) {
    hash = Math.imul(hash ^ feature.charCodeAt(at), 0x01000193);
  }
  return (hash ^ hash >>> 18) & (WEIGHT_COUNT - 1);
}

export async function readWeights(model?: ModelData): Promise<Int8Array | undefined> {
  const bytes = await model?.tensors.guesser?.read();
  return bytes && new Int8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength).slice();
}

/** With no weights, the grammar's order decides. Of equals, the first wins. */
export function best<Found extends Candidate>(candidates: Found[], weights?: Int8Array): Found {
  const scores = candidates.map(({ prior, features, lexicalFeatures }) =>
    [...features, ...lexicalFeatures]
      .reduce((sum, each) => sum + WEIGHT_UNIT * (weights?.[placeOf(each)] ?? 0), prior)
  );
  return candidates[scores.indexOf(Math.max(...scores))];
}
