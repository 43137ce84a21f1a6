/** For distillation: a job's base, whose outputs the model in training is held to. */
import * as tf from "@tensorflow/tfjs-core";
import type { ModelData } from "../../formats/model.ts";
import { disposeWeights, loadWeights } from "../../nn/weights.ts";
import { isOwnWeight } from "../stored.ts";
import { tensorsWhere } from "../tensors.ts";

export async function openTeacher<Network extends { close?(): void }>(
  base: ModelData,
  network: Network,
) {
  const weights = await loadWeights(tensorsWhere(base, isOwnWeight));
  return {
    network,
    weights,
    close() {
      disposeWeights(weights);
      network.close?.();
    },
  };
}

/** The base's probabilities, with 0 for the labels that the student's `logits` have gained. */
export const widened = (probabilities: tf.Tensor, logits: tf.Tensor): tf.Tensor =>
  tf.pad(probabilities, [[0, 0], [0, logits.shape[1]! - probabilities.shape[1]!]]);

/** Summed over the rows. */
export const softCrossEntropy = (logits: tf.Tensor, targets: tf.Tensor): tf.Scalar =>
  tf.neg(tf.sum(tf.mul(targets, tf.log(tf.add(tf.softmax(logits), 1e-7)))));
