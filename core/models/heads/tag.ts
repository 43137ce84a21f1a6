/** The tag head: a word is outside any entity, or is its beginning, inside, end or single word. */
import type { Tensor } from "@tensorflow/tfjs-core";
import { mixSeed } from "../../compute/random.ts";
import { type Blueprint, layerBlueprint } from "../../nn/initialise.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { dense, HIDDEN, outputLayer } from "./dense.ts";

export const OUTSIDE = 0;
const [BEGIN, INSIDE, END, SINGLE] = [0, 1, 2, 3];

export const tagCount = (types: number) => 1 + 4 * types;
const tagOf = (type: number, place: number) => 1 + 4 * type + place;
export const typeOfTag = (tag: number) => (tag - 1) >> 2;

/** The tag of word `at`, in an entity over the words `from` up to `to`. */
export function tagAt(type: number, at: number, from: number, to: number): number {
  const isLast = at === to - 1;
  return tagOf(type, at === from ? (isLast ? SINGLE : BEGIN) : isLast ? END : INSIDE);
}

export const tagBlueprint = (width: number, types: number): Blueprint => ({
  ...layerBlueprint("head.words", HIDDEN, width),
  ...layerBlueprint("head.tags", tagCount(types), HIDDEN),
});

/** [words, tags] */
export function tagLogits(weights: PackedWeights, states: Tensor, seed?: number): Tensor {
  const own = seed === undefined ? undefined : mixSeed(seed, -1, 0);
  return outputLayer(weights, "head.tags", dense(weights, "head.words", states), own);
}

export interface Found {
  from: number;
  to: number;
  type: number;
  /** The geometric mean of its tags' probabilities. */
  score: number;
}

/** The most probable entities that do not overlap, given each word's log-probabilities of tags. */
export function bestEntities(logs: Float32Array, types: number): Found[] {
  const tags = tagCount(types);
  /** The best reading of the words before each place, with no entity left open. */
  const closed: { total: number; entity?: Found }[] = [{ total: 0 }];
  const open = Array.from({ length: types }, () => ({ total: -Infinity, from: 0 }));
  for (let at = 0; at < logs.length / tags; at++) {
    const before = closed[at].total;
    let best: (typeof closed)[number] = { total: before + logs[at * tags + OUTSIDE] };
    open.forEach((begun, type) => {
      const log = (place: number) => logs[at * tags + tagOf(type, place)];
      for (
        const [total, from] of [[before + log(SINGLE), at], [begun.total + log(END), begun.from]]
      ) {
        if (total <= best.total) continue;
        const score = Math.exp((total - closed[from].total) / (at + 1 - from));
        best = { total, entity: { from, to: at + 1, type, score } };
      }
      const [anew, onward] = [before + log(BEGIN), begun.total + log(INSIDE)];
      Object.assign(begun, anew >= onward ? { total: anew, from: at } : { total: onward });
    });
    closed.push(best);
  }
  const found: Found[] = [];
  for (let at = closed.length - 1; at > 0; at = closed[at].entity?.from ?? at - 1) {
    if (closed[at].entity) found.push(closed[at].entity!);
  }
  return found.reverse();
}
