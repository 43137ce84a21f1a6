import type { ModelData } from "../../formats/model.ts";
import type { Phase, PhaseContext } from "../phase.ts";

/** A phase that is quick enough to be one step. */
export function singleStep<Example, Options>(
  name: string,
  change: (state: ModelData, context: PhaseContext<Example, Options>) => Promise<ModelData>,
): Phase<Example, Options> {
  return {
    name,
    cost: 0,
    open: (state, context) =>
      Promise.resolve({
        async step() {
          state = await change(state, context);
          return { done: true, progress: 1 };
        },
        save: () => Promise.resolve(state),
        close() {},
      }),
  };
}
