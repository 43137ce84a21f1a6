import type { ModelData } from "../../formats/model.ts";
import { quantise } from "../../nn/weights.ts";
import { singleStep } from "../learning/single-step.ts";
import type { Phase, PhaseContext } from "../phase.ts";
import { isPretrained } from "../pretrained/model.ts";
import { finishPhases, isTuned } from "../pretrained/tuning.ts";
import { isOwnWeight } from "./model.ts";

export const isTrained = (name: string): boolean => isOwnWeight(name) || isTuned(name);

/** A phase that passes its state on untouched, unless `applies` holds of it. */
export function onlyIf<Example, Options>(
  applies: (state: ModelData, context: PhaseContext<Example, Options>) => boolean,
  phase: Phase<Example, Options>,
): Phase<Example, Options> {
  const skipped = singleStep<Example, Options>(phase.name, (state) => Promise.resolve(state));
  return {
    ...phase,
    open: (state, context) => (applies(state, context) ? phase : skipped).open(state, context),
  };
}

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
