/** The pair head: scores ordered pairs of entities, from the states of their words. */
import type * as tf from "@tensorflow/tfjs-core";
import { embed } from "../../compute/ops/embed.ts";
import { linear } from "../../compute/ops/linear.ts";
import { type RowSpan, spanMax } from "../../compute/ops/span-max.ts";
import { mixSeed } from "../../compute/random.ts";
import { type Blueprint, layerBlueprint } from "../../nn/initialise.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { HIDDEN, outputLayer } from "./dense.ts";

/** Rows of the states. */
export interface Candidate {
  head: RowSpan;
  tail: RowSpan;
  window: RowSpan;
}

/** Entities further apart than this many are not paired, so a list of names costs linear time. */
const MAX_ENTITIES_APART = 12;
const CONTEXT_WORDS = { before: 3, after: 8 };
const DISTANCES = [1, 2, 3, 4, 6, 9, 13, 20, 30, Infinity];

/** The ordered pairs to score, among entities in the text's order. */
export function pairsAmong<Entity>(entities: Entity[]): [head: Entity, tail: Entity][] {
  return entities.flatMap((head, at) =>
    entities.slice(Math.max(0, at - MAX_ENTITIES_APART), at + MAX_ENTITIES_APART + 1)
      .filter((tail) => tail !== head).map((tail): [Entity, Entity] => [head, tail])
  );
}

const leftOf = ({ head, tail }: Candidate) => head[0] < tail[0] ? head : tail;
const rightOf = ({ head, tail }: Candidate) => head[0] < tail[0] ? tail : head;

/** What a pair is judged by. Korean puts the verb after both entities. */
const PARTS: Record<string, (pair: Candidate) => RowSpan> = {
  head: ({ head }) => head,
  tail: ({ tail }) => tail,
  between: (pair) => [leftOf(pair)[1], rightOf(pair)[0]],
  before(pair) {
    const [start] = leftOf(pair);
    return [Math.max(pair.window[0], start - CONTEXT_WORDS.before), start];
  },
  after(pair) {
    const [, end] = rightOf(pair);
    return [end, Math.min(pair.window[1], end + CONTEXT_WORDS.after)];
  },
};

function distanceId(pair: Candidate): number {
  const gap = rightOf(pair)[0] - leftOf(pair)[1];
  return 2 * DISTANCES.findIndex((limit) => gap < limit) + Number(leftOf(pair) === pair.head);
}

export function pairBlueprint(width: number, labels: number): Blueprint {
  const blueprint: Blueprint = {
    ...layerBlueprint("head.relations", labels, HIDDEN),
    "head.distances": { shape: [2 * DISTANCES.length, HIDDEN], deviation: 0.3 },
  };
  for (const part of Object.keys(PARTS)) {
    blueprint[`head.pair.${part}`] = { shape: [HIDDEN, width], deviation: 0.3 / Math.sqrt(width) };
  }
  return blueprint;
}

/** [pairs, labels]. Each relation is its own yes or no, since a pair may have several. */
export function pairLogits(
  weights: PackedWeights,
  states: tf.Tensor,
  pairs: Candidate[],
  seed?: number,
): tf.Tensor {
  let sum = embed(weights["head.distances"], Int32Array.from(pairs, distanceId));
  for (const [part, spanOf] of Object.entries(PARTS)) {
    sum = linear(spanMax({ x: states }, pairs.map(spanOf)), weights[`head.pair.${part}`], sum);
  }
  const own = seed === undefined ? undefined : mixSeed(seed, -1, 1);
  return outputLayer(weights, "head.relations", sum, own);
}
