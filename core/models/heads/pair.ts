/** The pair head: scores ordered pairs of mentions, from the states of their words. */
import * as tf from "@tensorflow/tfjs-core";
import { activate } from "../../compute/ops/activate.ts";
import { embed } from "../../compute/ops/embed.ts";
import { linear } from "../../compute/ops/linear.ts";
import { type RowSpan, spanMax } from "../../compute/ops/span-max.ts";
import { mixSeed } from "../../compute/random.ts";
import { type Blueprint, layerBlueprint } from "../../nn/initialise.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { likeness, LIKENESSES } from "../relations/names.ts";
import { dense, HIDDEN, outputLayer } from "./dense.ts";

export interface Mention {
  text: string;
  /** Rows of the states: its own, and its sentence's. */
  rows: RowSpan;
  sentence: RowSpan;
  /** Its place among the window's mentions, and its sentence's among the sentences. */
  place: number;
  sentencePlace: number;
}

export interface Candidate<Own extends Mention = Mention> {
  head: Own;
  tail: Own;
}

/** Mentions further apart than this many are not paired, so a list of names costs linear time. */
const MAX_MENTIONS_APART = { sentence: 12, document: 30 };
const CONTEXT_WORDS = { before: 3, after: 8, opening: 2 };
const DISTANCES = [1, 2, 3, 4, 6, 9, 13, 20, 30, Infinity];
const PLACES_APART = [1, 2, 3, 4, 6, 10, Infinity];
/** Added to every logit. Few pairs have any one relation, and a new relation starts silent. */
export const PRIOR = -6;

/** The ordered pairs to score, among a window's mentions in the text's order. */
export function pairsAmong<Own extends Mention>(all: Own[], documents = false): Candidate<Own>[] {
  const reach = MAX_MENTIONS_APART[documents ? "document" : "sentence"];
  return all.flatMap((head, at) =>
    all.slice(Math.max(0, at - reach), at + reach + 1)
      .filter(({ rows }) => rows[1] <= head.rows[0] || head.rows[1] <= rows[0])
      .map((tail) => ({ head, tail }))
  );
}

/** A pair, also by the text's order. */
type Ordered = Candidate & { left: Mention; right: Mention };

/** What a pair is judged by. Korean puts the verb after both mentions. */
const PARTS: Record<string, (pair: Ordered) => RowSpan> = {
  head: ({ head }) => head.rows,
  tail: ({ tail }) => tail.rows,
  between: ({ left, right }) => [Math.max(left.rows[1], right.sentence[0]), right.rows[0]],
  before: ({ left: { rows, sentence } }) => [
    Math.max(sentence[0], rows[0] - CONTEXT_WORDS.before),
    rows[0],
  ],
  after: ({ right: { rows, sentence } }) => [
    rows[1],
    Math.min(sentence[1], rows[1] + CONTEXT_WORDS.after),
  ],
};

/** The parts that release 0.2 lacked. A sentence's opening holds its pronoun, or shows it has none. */
const FURTHER_PARTS: typeof PARTS = {
  opening: ({ right: { sentence: [from, to] } }) => [
    from,
    Math.min(to, from + CONTEXT_WORDS.opening),
  ],
  head_factor: PARTS.head,
  tail_factor: PARTS.tail,
};

/** These have a second projection, negated if the tail comes first: it tells a parent from a child. */
const SIGNED_PARTS = ["between", "before", "after"];

const bucketOf = (limits: number[], value: number, { head, left }: Ordered) =>
  2 * limits.findIndex((limit) => value < limit) + Number(head === left);

const distanceOf = (pair: Ordered) =>
  bucketOf(DISTANCES, pair.right.rows[0] - pair.left.rows[1], pair);

/** Each takes this many rows of one table, and gives the one that a pair has. */
const FEATURE_ROWS = Math.max(2 * PLACES_APART.length, LIKENESSES.length);
const FEATURES: ((pair: Ordered) => number)[] = [
  (pair) => bucketOf(PLACES_APART, pair.right.place - pair.left.place - 1, pair),
  (pair) => bucketOf(PLACES_APART, pair.right.sentencePlace - pair.left.sentencePlace, pair),
  (pair) => bucketOf(PLACES_APART, pair.left.place, pair),
  ({ head, tail }) => LIKENESSES.indexOf(likeness(head.text, tail.text)),
];

/** Without `hidden` it is release 0.2's head, which has one hidden layer and fewer parts. */
export function pairBlueprint(width: number, labels: number, hidden?: number): Blueprint {
  const size = hidden ?? HIDDEN;
  const parts = Object.keys({ ...PARTS, ...hidden && FURTHER_PARTS }).map((part) => [
    `head.pair.${part}`,
    { shape: [size, width], deviation: (part.endsWith("factor") ? 1 : 0.3) / Math.sqrt(width) },
  ]);
  const signed = SIGNED_PARTS
    .map((part) => [`head.pair.${part}_signed`, { shape: [size, width], deviation: 0 }]);
  return {
    ...layerBlueprint("head.relations", labels, size),
    "head.distances": { shape: [2 * DISTANCES.length, size], deviation: 0.3 },
    ...Object.fromEntries(parts),
    ...hidden && {
      ...Object.fromEntries(signed),
      ...layerBlueprint("head.pair.mix", size, size),
      "head.pair.features": { shape: [FEATURES.length * FEATURE_ROWS, size], deviation: 0.15 },
    },
  };
}

/** [pairs, hidden], before its activation. */
export function pairVectors(weights: PackedWeights, states: tf.Tensor, candidates: Candidate[]) {
  const pairs = candidates.map(({ head, tail }): Ordered =>
    head.rows[0] < tail.rows[0]
      ? { head, tail, left: head, right: tail }
      : { head, tail, left: tail, right: head }
  );
  // Many pairs share a span, which is projected once.
  function project([part, spanOf]: [string, (pair: Ordered) => RowSpan]): tf.Tensor {
    const [spans, places] = [[] as RowSpan[], new Map<number, number>()];
    const ids = Int32Array.from(pairs, (pair) => {
      const span = spanOf(pair);
      const key = span[0] * (states.shape[0] + 1) + span[1];
      if (!places.has(key)) places.set(key, spans.push(span) - 1);
      return places.get(key)!;
    });
    const pooled = spanMax({ x: states }, spans);
    const [plain, signed] = [part, `${part}_signed`]
      .map((name) => weights[`head.pair.${name}`] && linear(pooled, weights[`head.pair.${name}`]));
    if (!signed) return embed(plain, ids);
    const rows = ids.map((id, at) => pairs[at].head === pairs[at].left ? id : id + spans.length);
    return embed(tf.concat([tf.add(plain, signed), tf.sub(plain, signed)]), rows);
  }
  const terms = [
    embed(weights["head.distances"], Int32Array.from(pairs, distanceOf)),
    ...Object.entries(PARTS).map(project),
  ];
  if (!weights["head.pair.mix"]) return tf.addN(terms);

  const [opening, head, tail] = Object.entries(FURTHER_PARTS).map(project);
  const ids = Int32Array.from(
    pairs.flatMap((pair) => FEATURES.map((rowOf, index) => index * FEATURE_ROWS + rowOf(pair))),
  );
  const features = embed(weights["head.pair.features"], ids, { perToken: FEATURES.length });
  const x = tf.addN([...terms, opening, features, tf.mul(head, tail)]);
  return tf.add(x, dense(weights, "head.pair.mix", activate({ x }, "gelu")));
}

/** [pairs, labels]. Each relation is its own yes or no, since a pair may have several. */
export function pairLogits(weights: PackedWeights, vectors: tf.Tensor, seed?: number): tf.Tensor {
  const own = seed === undefined ? undefined : mixSeed(seed, -1, 1);
  const logits = outputLayer(weights, "head.relations", vectors, own);
  return weights["head.pair.mix"] ? tf.add(logits, PRIOR) : logits;
}
