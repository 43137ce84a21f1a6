import * as tf from "@tensorflow/tfjs-core";
import { defineOp, sides } from "../op.ts";
import * as wasm from "../wasm/cross-entropy.ts";
import * as webgpu from "../webgpu/cross-entropy.ts";

export interface Labels {
  /** One class for each row, or -1 to ignore the row. */
  labels: Int32Array;
  /** The share of each target that is spread evenly over all classes. */
  smoothing: number;
}

const summedLoss = defineOp<{ logits: tf.Tensor }, Labels>({
  plain({ logits }, { labels, smoothing }) {
    const [rows, classes] = sides(logits);
    const column = tf.tensor(Float32Array.from(labels), [rows, 1]);
    const chosen = tf.cast(tf.equal(column, tf.range(0, classes)), "float32");
    const counted = tf.cast(tf.greaterEqual(column, 0), "float32");
    const targets = tf.add(tf.mul(chosen, 1 - smoothing), tf.mul(counted, smoothing / classes));
    return tf.neg(tf.sum(tf.mul(targets, tf.logSoftmax(logits))));
  },
  wasm: wasm.crossEntropy,
  webgpu: webgpu.crossEntropy,
});

/** Softmax cross-entropy, summed over the rows. */
export function crossEntropy(logits: tf.Tensor, labels: Int32Array, smoothing = 0): tf.Scalar {
  const [rows, classes] = sides(logits);
  if (labels.length !== rows || labels.some((label) => label < -1 || label >= classes)) {
    throw new RangeError(`expected ${rows} labels from -1 to ${classes - 1}`);
  }
  return summedLoss({ logits }, { labels, smoothing }) as tf.Scalar;
}

/** Each row's log-probabilities, for decoding: it has no gradient. */
export const logSoftmax = defineOp<{ logits: tf.Tensor }>({
  plain: ({ logits }) => tf.logSoftmax(logits),
  wasm: wasm.logSoftmax,
  webgpu: webgpu.logSoftmax,
});
