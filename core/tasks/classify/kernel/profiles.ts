/**
 * Regression slights a label whose examples also score for its neighbours. So each label gets a
 * profile, the mean scores of its examples when left out, and half of a text's score becomes its
 * closeness to that profile. The change is linear, and folds into the coefficients and a bias.
 */
import * as tf from "@tensorflow/tfjs-core";
import { linear } from "../../../compute/ops/linear.ts";

/** A regression's coefficients and left-out scores, each [prototypes, labels], and its bias. */
export type Solution = { coefficients: tf.Tensor; leftOut: tf.Tensor; bias: tf.Tensor };

const centred = (x: tf.Tensor, axis: number) => tf.sub(x, tf.mean(x, axis, true));
const squaresOf = (x: tf.Tensor, axis?: number) => tf.sum(tf.square(x), axis, true);

/** `members` has how many of each prototype's examples have each label. */
export function withProfiles({ coefficients, leftOut }: Solution, members: tf.Tensor): Solution {
  const counts = tf.sum(members, 0);
  const profiles = linear(tf.transpose(tf.div(members, counts)), tf.transpose(leftOut));
  const offsets = tf.mul(tf.squeeze(squaresOf(profiles, 1), [1]), -0.5);
  const closeness = linear(leftOut, profiles, offsets);
  // Closeness is given the spread of the scores, and leaves their mean as it was.
  const [spread, own] = [leftOut, closeness].map((each) => squaresOf(centred(each, 1)));
  const scale = tf.squeeze(tf.sqrt(tf.div(spread, tf.add(own, 1e-9))));
  const share = (x: tf.Tensor, axis: number) => tf.mul(centred(x, axis), tf.mul(scale, 0.5));
  const blend = (scores: tf.Tensor, near: tf.Tensor) =>
    tf.add(tf.sub(scores, tf.mul(centred(scores, 1), 0.5)), share(near, 1));

  // Left out of its own profile too, a prototype is further from it.
  const further = tf.square(tf.div(counts, tf.maximum(tf.sub(counts, members), 1)));
  const halfDistances = tf.sub(tf.mul(squaresOf(leftOut, 1), 0.5), closeness);
  return {
    coefficients: blend(coefficients, linear(coefficients, profiles)),
    leftOut: blend(leftOut, tf.sub(closeness, tf.mul(halfDistances, tf.sub(further, 1)))),
    bias: share(offsets, 0),
  };
}
