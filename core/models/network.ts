import type { Tensor } from "@tensorflow/tfjs-core";
import type { PackedWeights } from "../nn/weights.ts";

export type Use = "training" | "serving";

/** A backbone, bare or with a head on it. It computes the same in training as in serving. */
export interface Network<Item, Output = Tensor> {
  /** About how much one pass should take: tokens, unless the network counts something else. */
  passSize: number;
  /** The usual peak rate, if it is not the task's. */
  learningRate?: number;
  /** Call it inside `tf.tidy`. A seed turns on dropout and the other noise of training. */
  forward(weights: PackedWeights, items: Item[], seed?: number): Output;
  close?(): void;
}
