import { quantise } from "../../nn/weights.ts";
import { onlyIf } from "../fit/only-if.ts";
import { singleStep } from "../fit/single-step.ts";
import type { Phase } from "../phase.ts";
import { isPretrained } from "../pretrained/model.ts";
import { finishPhases, isTuned } from "../pretrained/tuning.ts";
import { isOwnWeight } from "./model.ts";

export const isTrained = (name: string): boolean => isOwnWeight(name) || isTuned(name);

/** Turns the trained weights, of either kind of model, into those that are served. */
export const finishing: Phase<unknown, unknown>[] = [
  ...finishPhases.map((phase) => onlyIf(isPretrained, phase)),
  onlyIf(
    (state) => !isPretrained(state),
    singleStep(
      "pack",
      async ({ config, tensors }) => ({ config, tensors: await quantise(tensors) }),
    ),
  ),
];
