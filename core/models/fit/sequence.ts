import type { ModelData } from "../../formats/model.ts";
import type { Phase, PhaseContext, Stepper } from "../phase.ts";

/** The part under way, and the step of the whole at which it began. */
interface Place {
  part: number;
  firstStep: number;
}

/** One phase made of others, for a job whose options say which and how many. */
export function sequence<Example, Options>(
  name: string,
  cost: number,
  plan: (state: ModelData, context: PhaseContext<Example, Options>) => Phase<Example, Options>[],
): Phase<Example, Options> {
  return {
    name,
    cost,
    open(saved, context) {
      const { place: savedPlace, ...config } = saved.config as { place?: Place };
      let place = savedPlace ?? { part: 0, firstStep: 0 };
      let state: ModelData = { config, tensors: saved.tensors };
      let stepper: Stepper | undefined;
      const parts = plan(state, context);
      const costOf = (count: number) =>
        parts.slice(0, count).reduce((sum, { cost }) => sum + cost, 0);
      return Promise.resolve({
        async step(step) {
          if (parts.length === 0) return { done: true, progress: 1 };
          stepper ??= await parts[place.part].open(state, context);
          const report = await stepper.step(step - place.firstStep);
          const spent = costOf(place.part) + parts[place.part].cost * report.progress;
          if (report.done) {
            state = await stepper.save();
            stepper.close();
            [stepper, place] = [undefined, { part: place.part + 1, firstStep: step + 1 }];
          }
          return {
            ...report,
            done: place.part === parts.length,
            progress: spent / costOf(parts.length),
          };
        },
        async save() {
          const { config, tensors } = await stepper?.save() ?? state;
          return {
            config: place.part < parts.length ? { ...config as object, place } : config,
            tensors,
          };
        },
        close: () => stepper?.close(),
      });
    },
  };
}
