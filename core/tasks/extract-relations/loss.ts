/** The paper's equation 4: L = L_nn + (1 − α) L_logic. */
import * as tf from "@tensorflow/tfjs-core";
import { valuesAtHand } from "../../compute/backend.ts";
import { embed } from "../../compute/ops/embed.ts";
import { linear } from "../../compute/ops/linear.ts";
import { spanMax } from "../../compute/ops/span-max.ts";
import { pairLogits, pairVectors } from "../../models/heads/pair.ts";
import { bestEntities, tagCount, tagLogits, typeOfTag } from "../../models/heads/tag.ts";
import type { Weights } from "../../nn/weights.ts";
import type { ExtractorConfig } from "./model.ts";
import { Conditions } from "./rules/conditions.ts";
import { ruleLoss } from "./rules/loss.ts";
import { pairTargets, type Passage, tagLikelihoods, type ThingPair } from "./targets.ts";

/** Keeps logarithms finite. */
const FLOOR = 1e-7;
const NEVER = -1e4;
/** An entity that the model finds with this score is paired too, as it will be in serving. */
const MIN_FOUND_SCORE = 0.5;
/** The rule loss is a mean, and the others are sums. */
const WORDS_PER_RULE_LOSS = 8;

/**
 * A listed relation holds: −log σ(z). An unlisted one is absent, or holds and went unlabelled:
 * −log(1 − c σ(z)), for coverage c.
 */
function relationLoss(logits: tf.Tensor, things: ThingPair[]) {
  const labels = logits.shape[1]!;
  const [gold, shifts] = [0, 1].map(() => new Float32Array(logits.size));
  const logs = new Map<Float32Array, Float32Array>();
  things.forEach(({ coverage, labels: listed }, row) => {
    if (!logs.has(coverage)) {
      logs.set(
        coverage,
        coverage.map((c) => Math.max(NEVER, Math.log1p(-c))),
      );
    }
    shifts.set(logs.get(coverage)!, row * labels);
    for (const label of listed) {
      [gold[row * labels + label], shifts[row * labels + label]] = [1, NEVER];
    }
  });
  const [isListed, shift] = [gold, shifts].map((values) => tf.tensor(values, logits.shape));
  const ifUnlisted = tf.softplus(tf.add(logits, shift));
  const cells = tf.sub(tf.softplus(logits), tf.add(ifUnlisted, tf.mul(isListed, logits)));
  const weights = Float32Array.from(things, ({ weight }) => weight);
  return { gold: isListed, loss: tf.sum(tf.mul(tf.sum(cells, 1), weights)) };
}

/** Gives the summed loss of some passages, from the states of their words. */
export function jointLoss(config: ExtractorConfig, alpha: number) {
  const { types } = config;
  const tags = tagCount(types.length);
  const logicLoss = alpha < 1 ? ruleLoss(new Conditions(config.rules, config)) : undefined;
  const tagsOfType = types.map((_, type) =>
    Array.from({ length: tags }, (_, tag) => Number(typeOfTag(tag) === type))
  );

  return (passages: Passage[], states: tf.Tensor, weights: Weights, seed?: number): tf.Scalar => {
    const [words] = states.shape;
    const tagged = tf.softmax(tagLogits(weights, states, seed));
    const likelihoods = passages.flatMap((passage) => tagLikelihoods(config, passage).flat());
    const annotated = tf.mul(tagged, tf.tensor(Float32Array.from(likelihoods), [words, tags]));
    const entityLoss = tf.neg(tf.sum(tf.log(tf.add(tf.sum(annotated, 1), FLOOR))));

    const logs = valuesAtHand(tagged)?.map(Math.log);
    const found = logs &&
      (({ row, words }: Passage) =>
        bestEntities(logs.subarray(row * tags, (row + words.length) * tags), types.length)
          .filter(({ score }) => score >= MIN_FOUND_SCORE));
    const { candidates, things } = pairTargets(config, passages, found);
    if (things.length === 0) return entityLoss as tf.Scalar;

    const x = pairLogits(weights, pairVectors(weights, states, candidates), seed);
    const logits = spanMax({ x }, things.map(({ candidates }) => candidates));
    const { gold, loss } = relationLoss(logits, things);
    const networkLoss = tf.add(entityLoss, loss);
    if (!logicLoss) return networkLoss as tf.Scalar;

    // A thing's type is the mean of those of the first and last words of a mention.
    const typed = linear(tagged, tf.tensor(tagsOfType));
    const [heads, tails] = (["head", "tail"] as const).map((side) => {
      const spans = things.map(({ candidates: [first] }) => candidates[first][side].rows);
      const edges = Int32Array.from(spans.flatMap(([from, to]) => [from, to - 1]));
      return embed(typed, edges, { perToken: 2, scale: 0.5 });
    });
    const logic = logicLoss({ heads, tails, relations: tf.sigmoid(logits), gold });
    return tf.add(networkLoss, tf.mul(logic, (1 - alpha) * words / WORDS_PER_RULE_LOSS));
  };
}
