/** Runs phases on examples in memory, with no store and no slices. */
import { mixSeed } from "../../core/compute/random.ts";
import type { ModelData } from "../../core/formats/model.ts";
import { sumTallies } from "../../core/metrics/tally.ts";
import { withBaseSettings } from "../../core/tasks/task.ts";
import { shuffled } from "../../core/training/shuffle.ts";

export function viewOf(examples, seed = 0) {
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

export function contextOf(training, examples, { options = {}, seed = 0, base = undefined } = {}) {
  const train = viewOf(examples, seed);
  const views = { train, fresh: train, validation: viewOf([]) };
  const worker = { index: 0, count: 1 };
  const parsed = training.options.parse(options);
  const own = base ? withBaseSettings(training, parsed, Object.keys(options), base) : parsed;
  return { ...views, options: own, seed, base, worker };
}

/** `watch(phase, report, stepper)` sees every step. With `reopen`, every step is its own slice. */
export async function runPhases(
  phases,
  context,
  { state = undefined, step = 0, watch = undefined, reopen = false } = {},
) {
  state ??= { config: {}, tensors: {} };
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
  return state as ModelData;
}

export async function trainInMemory(task, examples, settings = {}) {
  const training = await task.training();
  return await runPhases(training.phases, contextOf(training, examples, settings), settings);
}

/** `extra` is added to every input. */
export async function scoreInMemory(task, model, examples, extra = {}) {
  const [{ evaluation }, loaded] = [await task.training(), await task.load(model)];
  const predict = (inputs) => loaded.predict(inputs.map((input) => ({ ...input, ...extra })));
  const tallies = [];
  for (let start = 0; start < examples.length; start += 256) {
    tallies.push(
      await evaluation.tally({ ...loaded, predict }, examples.slice(start, start + 256)),
    );
  }
  loaded.close();
  return evaluation.score(sumTallies(tallies));
}
