/** The paper's rule loss (its equation 3), on probabilities, so that both heads get its gradient. */
import * as tf from "@tensorflow/tfjs-core";
import { linear } from "../../../compute/ops/linear.ts";
import { untaped } from "../../../compute/untaped.ts";
import type { Conditions } from "./conditions.ts";

export interface Predictions {
  /** [pairs, types]: the probability of each type, for the head and for the tail. */
  heads: tf.Tensor;
  tails: tf.Tensor;
  /** [pairs, labels]: the probability of each relation, and 1 where the corpus has it. */
  relations: tf.Tensor;
  gold: tf.Tensor;
}

/**
 * L_logic = 1/K Σ β (T − LM)², over the K relations that have rules and are predicted or gold. T is
 * the relation's probability, and LM what logic leaves of it: T × P(the types meet one of its rules).
 * Among alternatives, β is the mean of their weights by how likely each is to be the one met.
 * Undefined when there are no rules.
 */
export function ruleLoss(conditions: Conditions): ((of: Predictions) => tf.Tensor) | undefined {
  const { types, labels } = conditions.names;
  const signatures = types.flatMap((head) =>
    types.map((tail) => (
      { head, tail, weights: labels.map((label) => conditions.weightOf(label, head, tail)) }
    ))
  ).filter(({ weights }) => weights.some(Boolean));
  if (signatures.length === 0) return undefined;
  const pick = (side: "head" | "tail") =>
    signatures.map((signature) => types.map((type) => Number(type === signature[side])));
  const [isHead, isTail] = [pick("head"), pick("tail")];
  const weights = labels.map((_, label) => signatures.map(({ weights }) => weights[label]));
  const allowed = weights.map((row) => row.map(Math.sign));
  const governed = labels.map((label) => Number(conditions.governs(label)));

  return ({ heads, tails, relations, gold }) => {
    const joint = tf.mul(linear(heads, tf.tensor(isHead)), linear(tails, tf.tensor(isTail)));
    const met = linear(joint, tf.tensor(allowed));
    const weightOverK = untaped(() => {
      const matched = tf.mul(tf.maximum(gold, tf.step(tf.sub(relations, 0.5))), governed);
      const beta = tf.div(linear(joint, tf.tensor(weights)), tf.add(met, 1e-30));
      return tf.div(tf.mul(matched, beta), tf.maximum(tf.sum(matched), 1));
    });
    const disagreement = tf.sub(relations, tf.mul(relations, met));
    return tf.sum(tf.mul(weightOverK, tf.square(disagreement)));
  };
}
