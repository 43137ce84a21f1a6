/**
 * Learning pieces from counted chunks. As in byte-pair encoding, frequent neighbours join; but many
 * join in each round, and a piece that longer ones have put out of use gives up its place.
 */
import { Pieces, UNKNOWN } from "./pieces.ts";

export type Counted = [text: string, count: number][];

export const ROUNDS = 10;
/** A piece that is seen less often than this teaches nothing. */
const LEAST_COUNT = 4;
const MAX_PIECE_LENGTH = 16;

function add(counts: Map<string, number>, key: string, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}

function commonest(counts: Map<string, number>, least: number, most: number): string[] {
  return [...counts].filter(([, count]) => count >= least).sort((a, b) => b[1] - a[1])
    .slice(0, Math.max(0, most)).map(([text]) => text);
}

/** Up to `most` characters that `known` lacks. */
export function newCharacters(known: string[], chunks: Counted, most: number): string[] {
  const counts = new Map<string, number>();
  for (const [chunk, count] of chunks) for (const each of chunk) add(counts, each, count);
  for (const piece of known) counts.delete(piece);
  return commonest(counts, 1, most);
}

/**
 * Round `round` of `ROUNDS`: the pieces beside `fixed`, at most `most` and the commonest first, given
 * those of the round before. `mayJoin` says which pieces are allowed.
 */
export function refinePieces(
  { fixed, learned, most }: { fixed: string[]; learned: string[]; most: number },
  chunks: Counted,
  round: number,
  mayJoin: (piece: string) => boolean = () => true,
): string[] {
  const texts = [...fixed, ...learned];
  const pieces = new Pieces(texts);
  const uses = new Float64Array(texts.length);
  const pairs = new Map<number, number>();
  const isLast = round === ROUNDS - 1;
  for (const [chunk, count] of chunks) {
    let before = UNKNOWN;
    for (const id of pieces.cut(chunk)) {
      uses[id] += count;
      const pair = before * texts.length + id;
      if (!isLast && before !== UNKNOWN && id !== UNKNOWN) {
        pairs.set(pair, (pairs.get(pair) ?? 0) + count);
      }
      before = id;
    }
  }
  const counts = new Map(learned.map((text, index) => [text, uses[fixed.length + index]]));
  for (const [pair, count] of pairs) {
    const joined = texts[Math.floor(pair / texts.length)] + texts[pair % texts.length];
    if (joined.length <= MAX_PIECE_LENGTH && mayJoin(joined)) add(counts, joined, count);
  }
  return commonest(counts, LEAST_COUNT, most * Math.min(1, (round + 1) / (ROUNDS - 4)));
}
