import type { ModelData } from "../../formats/model.ts";
import type { Phase, PhaseContext } from "../phase.ts";
import { singleStep } from "./single-step.ts";

/** A phase that passes its state on untouched, unless `applies` holds of it. */
export function onlyIf<Example, Options>(
  applies: (state: ModelData, context: PhaseContext<Example, Options>) => boolean,
  phase: Phase<Example, Options>,
): Phase<Example, Options> {
  const skipped = singleStep<Example, Options>(phase.name, (state) => state);
  return {
    ...phase,
    open: (state, context) => (applies(state, context) ? phase : skipped).open(state, context),
  };
}
