/** The head of contrastive learning, which scores vectors by their angles. */
import * as tf from "@tensorflow/tfjs-core";

const unit = (x: tf.Tensor) => tf.mul(x, tf.rsqrt(tf.sum(tf.square(x), 1, true)));

/** [rows of a, rows of b], with a gradient. */
export const cosines = (a: tf.Tensor, b: tf.Tensor): tf.Tensor =>
  tf.matMul(unit(a), unit(b), false, true);
