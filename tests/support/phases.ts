/** Runs phases on examples in memory, with no store and no slices. */
import { mixSeed } from "../../core/compute/random.ts";
import type { ModelData } from "../../core/formats/model.ts";
import { sumTallies } from "../../core/metrics/tally.ts";
import type { Library } from "../../core/models/library.ts";
import type { Examples, Stepper, StepReport } from "../../core/models/phase.ts";
import { type Task, type Training, trainingOf, withBaseSettings } from "../../core/tasks/task.ts";
import { shuffled } from "../../core/training/shuffle.ts";

export interface Run {
  /** Where the first phase starts. */
  state?: ModelData;
  step?: number;
  /** Sees every step. */
  watch?(phase: string, report: StepReport, stepper: Stepper): unknown;
  /** Makes every step its own slice. */
  reopen?: boolean;
}

export interface Job {
  options?: object;
  seed?: number;
  base?: ModelData;
  library?: Library;
  heldOut?: unknown[];
}

export function viewOf<Example>(examples: Example[], seed = 0): Examples<Example> {
  const order = shuffled(examples.length, mixSeed(seed));
  return {
    count: examples.length,
    read: (start, count) => Promise.resolve(examples.slice(start, start + count)),
    at: (positions) => Promise.resolve(positions.map((position) => examples[position])),
    sample: (start, count) =>
      Promise.resolve(
        Array.from({ length: examples.length && count }, (_, i) => examples[order(start + i)]),
      ),
  };
}

export function contextOf(
  training: Training<unknown, unknown, unknown, unknown>,
  examples: unknown[],
  { options = {}, seed = 0, base, library, heldOut = [] }: Job = {},
) {
  const train = viewOf(examples, seed);
  const views = { train, fresh: train, validation: viewOf(heldOut) };
  const worker = { index: 0, count: 1 };
  const parsed = training.options.parse(options);
  const own = base ? withBaseSettings(training, parsed, Object.keys(options), base) : parsed;
  return { ...views, options: own, seed, base, library, worker };
}

export async function runPhases<Context>(
  phases: { name: string; open(state: ModelData, context: Context): Promise<Stepper> }[],
  context: Context,
  { state = { config: {}, tensors: {} }, step = 0, watch, reopen = false }: Run = {},
): Promise<ModelData> {
  for (const phase of phases) {
    let stepper = await phase.open(state, context);
    for (let done = false; !done; step++) {
      const report = await stepper.step(step);
      await watch?.(phase.name, report, stepper);
      if (!(done = report.done) && !reopen) continue;
      const { config, tensors } = await stepper.save();
      state = { config: JSON.parse(JSON.stringify(config)), tensors };
      stepper.close();
      if (!done) stepper = await phase.open(state, context);
    }
    step = 0;
  }
  return state;
}

export async function trainInMemory(task: Task, examples: unknown[], settings: Job & Run = {}) {
  const training = await trainingOf(task);
  return await runPhases(training.phases, contextOf(training, examples, settings), settings);
}

/** `extra` is added to every input. */
export async function scoreInMemory(task: Task, model: ModelData, examples: unknown[], extra = {}) {
  const [{ evaluation }, loaded] = [await trainingOf(task), await task.load(model)];
  const predict = (inputs: unknown[]) =>
    loaded.predict(inputs.map((input) => ({ ...input as object, ...extra })));
  const tallies = [];
  for (let start = 0; start < examples.length; start += 256) {
    tallies.push(
      await evaluation.tally({ ...loaded, predict }, examples.slice(start, start + 256)),
    );
  }
  loaded.close();
  return evaluation.score(sumTallies(tallies));
}
