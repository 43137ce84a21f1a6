/**
 * A sampled softmax. Scoring every piece at every position would be half of training's work, so a
 * batch is scored against its own pieces and a sample that stands for the rest.
 */
import { randomStream } from "../../compute/random.ts";
import { END } from "../../text/pieces/pieces.ts";

export interface Shortlist {
  ids: Int32Array;
  /** Added to each one's logit: the log of how many pieces it stands for. */
  corrections: Float32Array;
  placeOf(id: number): number;
}

const SAMPLED = 500;

export function shortlistFor(texts: number[][], pieces: number, seed: number): Shortlist {
  const own = new Set([END, ...texts.flat()]);
  const share = Math.min(1, SAMPLED / (pieces - own.size));
  const random = randomStream(seed);
  const ids = Int32Array.from({ length: pieces }, (_, id) => id)
    .filter((id) => own.has(id) || random() < share);
  const places = new Int32Array(pieces);
  ids.forEach((id, place) => places[id] = place);
  return {
    ids,
    corrections: Float32Array.from(ids, (id) => own.has(id) ? 0 : -Math.log(share)),
    placeOf: (id) => places[id],
  };
}
