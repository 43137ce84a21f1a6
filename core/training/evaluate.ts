/** The one stage of a job that scores a model on a corpus. */
import { sumTallies, type Tally } from "../metrics/tally.ts";
import type { Database } from "../store/database.ts";
import { HELD_OUT_BELOW, INPUT_HASHES, nextInputs } from "../store/examples.ts";
import { readSnapshot } from "../store/snapshots.ts";
import { stretchesOf } from "../store/stretches.ts";
import type { EvaluateSpec } from "../store/types.ts";
import { builtInModel, type Task, trainingOf } from "../tasks/task.ts";
import type { Stage } from "./stage.ts";

interface Scoreboard {
  /** The hash of the last input scored. */
  after: number;
  inputs: number;
  tallies: [Tally?];
}

export function evaluateStage(
  database: Database,
  task: Task,
  model: string,
  { corpus, heldOutOnly, snapshotId }: EvaluateSpec,
): Stage {
  const below = heldOutOnly ? HELD_OUT_BELOW : INPUT_HASHES;
  const selection = {
    stretches: stretchesOf([corpus]),
    from: 0,
    below,
    notTrainedIn: [],
    frozen: [corpus],
  };
  return {
    name: "evaluate",
    cost: 1,
    workers: 1,
    async open([state]) {
      const board: Scoreboard = { after: -1, inputs: 0, tallies: [], ...state.config as object };
      const { evaluation } = await trainingOf(task);
      const loaded = snapshotId ? await task.load(await readSnapshot(database, snapshotId)) : null;
      const predictor = loaded ?? builtInModel(task, model)!;
      const { inputsPerStep = 2 } = evaluation;
      return {
        async step() {
          const [tally = {}] = board.tallies;
          const inputs = await nextInputs(database.sql, selection, board.after, inputsPerStep);
          if (!inputs.length) {
            if (!board.inputs) throw new Error(`Corpus ${corpus.name} has no examples to score.`);
            const metrics = { ...evaluation.score(tally), inputs: board.inputs };
            return { done: true, progress: 1, metrics };
          }
          const examples = inputs.flatMap((input) => input.examples);
          board.tallies = [sumTallies([tally, await evaluation.tally(predictor, examples)])];
          board.after = inputs.at(-1)!.inputHash;
          board.inputs += inputs.length;
          return { done: false, progress: board.after / below, examples: examples.length };
        },
        save: () => Promise.resolve({ config: board, tensors: {} }),
        close: () => loaded?.close(),
      };
    },
  };
}
