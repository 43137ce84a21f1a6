import type { ModelData } from "../../formats/model.ts";
import type { Stepper, StepReport } from "../phase.ts";

type Awaitable<Value> = Value | Promise<Value>;

/** A phase's work, less the bookkeeping of a `Stepper`. */
export interface Steps {
  /** How many there are; a fraction is a last, shorter one. Without it, report `progress`. */
  steps?: number;
  step(step: number): Awaitable<Partial<StepReport> | void>;
  /** By default, the state that was opened. */
  save?(done: boolean): Awaitable<ModelData>;
  close?(): void;
}

/** A phase of a task or of a maker, which is done when its progress reaches 1. */
export function steppedPhase<Context>(
  name: string,
  cost: number,
  open: (state: ModelData, context: Context) => Awaitable<Steps>,
) {
  return {
    name,
    cost,
    async open(state: ModelData, context: Context): Promise<Stepper> {
      const { steps = 1, step, save = () => state, close = () => {} } = await open(state, context);
      let done = false;
      return {
        async step(number) {
          const report = await step(number) ?? {};
          const progress = Math.min(1, report.progress ?? (number + 1) / steps);
          return { ...report, progress, done: done = progress === 1 };
        },
        save: async () => await save(done),
        close,
      };
    },
  };
}
