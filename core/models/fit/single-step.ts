import type { ModelData } from "../../formats/model.ts";
import type { Phase, PhaseContext } from "../phase.ts";
import { steppedPhase } from "./stepped.ts";

/** A phase that is quick enough to be one step. */
export function singleStep<Example, Options>(
  name: string,
  change: (
    state: ModelData,
    context: PhaseContext<Example, Options>,
  ) => ModelData | Promise<ModelData>,
): Phase<Example, Options> {
  return steppedPhase(name, 0, (state, context) => ({
    step: async () => void (state = await change(state, context)),
    save: () => state,
  }));
}
