import * as tf from "@tensorflow/tfjs-core";

/** Computes a tensor that no gradient flows back from: to the tape it is a leaf. */
export function untaped(compute: () => tf.Tensor): tf.Tensor {
  return tf.customGrad(() => ({ value: compute(), gradFunc: () => [] }))();
}
