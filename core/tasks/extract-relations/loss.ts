/** The paper's equation 4: L = L_nn + (1 − α) L_logic. */
import * as tf from "@tensorflow/tfjs-core";
import { embed } from "../../compute/ops/embed.ts";
import { linear } from "../../compute/ops/linear.ts";
import type { RowSpan } from "../../compute/ops/span-max.ts";
import { pairLogits } from "../../models/heads/pair.ts";
import { tagCount, tagLogits, typeOfTag } from "../../models/heads/tag.ts";
import type { Weights } from "../../nn/weights.ts";
import type { ExtractorConfig } from "./model.ts";
import { Conditions } from "./rules/conditions.ts";
import { ruleLoss } from "./rules/loss.ts";
import type { Targets } from "./targets.ts";

/** Keeps logarithms finite. */
const FLOOR = 1e-7;
/** Words outnumber pairs' decisions, and most are easy; a plain mean would slight them. */
const ENTITY_WEIGHT = 2;

const sumOfNegativeLogs = (x: tf.Tensor) => tf.neg(tf.sum(tf.log(tf.add(x, FLOOR))));

/** Gives the mean loss of a batch, from the states of its words. */
export function jointLoss(config: ExtractorConfig, alpha: number) {
  const { types, labels } = config;
  const isUnused = labels.map((label) => config.unused?.includes(label));
  const tags = tagCount(types.length);
  const logicLoss = alpha < 1 ? ruleLoss(new Conditions(config.rules, config)) : undefined;
  const tagsOfType = types.map((_, type) =>
    Array.from({ length: tags }, (_, tag) => Number(typeOfTag(tag) === type))
  );

  return (
    { likelihoods, pairs }: Targets,
    states: tf.Tensor,
    weights: Weights,
    seed?: number,
  ): tf.Scalar => {
    const [words] = states.shape;
    const tagged = tf.softmax(tagLogits(weights, states, seed));
    const annotation = tf.tensor(Float32Array.from(likelihoods), [words, tags]);
    const entityLoss = sumOfNegativeLogs(tf.sum(tf.mul(tagged, annotation), 1));
    const loss = tf.mul(entityLoss, ENTITY_WEIGHT / words);
    if (pairs.length === 0) return loss as tf.Scalar;

    const grid = (value: (pair: Targets["pairs"][number], label: number) => number) => {
      const values = new Float32Array(pairs.length * labels.length)
        .map((_, cell) => value(pairs[Math.floor(cell / labels.length)], cell % labels.length));
      return tf.tensor(values, [pairs.length, labels.length]);
    };
    const gold = grid((pair, label) => Number(pair.labels.includes(label)));
    const logits = pairLogits(weights, states, pairs, seed);
    const [relations, absent] = [tf.sigmoid(logits), tf.sigmoid(tf.neg(logits))];
    // A listed relation holds. An unlisted one is absent, or holds and went unlabelled.
    const ifItHolds = grid((pair, label) =>
      pair.labels.includes(label) || isUnused[label] ? 1 : 1 - pair.labelled
    );
    const likelihood = tf.add(tf.mul(relations, ifItHolds), tf.mul(absent, tf.sub(1, gold)));
    const networkLoss = tf.add(loss, tf.div(sumOfNegativeLogs(likelihood), pairs.length));
    if (!logicLoss) return networkLoss as tf.Scalar;

    // An entity's type is the mean of its first and last words'.
    const typed = linear(tagged, tf.tensor(tagsOfType));
    const typesOf = (spans: RowSpan[]) => {
      const edges = Int32Array.from(spans.flatMap(([from, to]) => [from, to - 1]));
      return embed(typed, edges, { perToken: 2, scale: 0.5 });
    };
    const sides = {
      heads: typesOf(pairs.map(({ head }) => head)),
      tails: typesOf(pairs.map(({ tail }) => tail)),
    };
    return tf.add(networkLoss, tf.mul(logicLoss({ ...sides, relations, gold }), 1 - alpha));
  };
}
