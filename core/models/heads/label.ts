/** The label head: one logit for each label, from one vector. */
import type { Tensor } from "@tensorflow/tfjs-core";
import { type Blueprint, layerBlueprint } from "../../nn/initialise.ts";
import type { PackedWeights } from "../../nn/weights.ts";
import { dense } from "./dense.ts";

/** `gain` scales its first weights. At 0, the first gradients cannot undo what a backbone knows. */
export function labelBlueprint(labels: number, width: number, gain = 0): Blueprint {
  const blueprint = layerBlueprint("head.output", labels, width);
  blueprint["head.output"].deviation *= gain;
  return blueprint;
}

/** [vectors, labels] */
export function labelLogits(weights: PackedWeights, vectors: Tensor): Tensor {
  return dense(weights, "head.output", vectors);
}
