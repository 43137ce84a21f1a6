/** The one stage of a job that scores a model on a corpus. */
import type { Database } from "../store/database.ts";
import { HELD_OUT_BELOW, INPUT_HASHES } from "../store/examples.ts";
import { readSnapshot } from "../store/snapshots.ts";
import type { EvaluateSpec } from "../store/types.ts";
import { builtInModel, type Task, trainingOf } from "../tasks/task.ts";
import { emptyScoreboard, type Scoreboard, scoreNext } from "./scoring.ts";
import type { Stage } from "./stage.ts";

export function evaluateStage(
  database: Database,
  task: Task,
  model: string,
  { corpus, heldOutOnly, snapshotId }: EvaluateSpec,
): Stage {
  const below = heldOutOnly ? HELD_OUT_BELOW : INPUT_HASHES;
  const selection = { corpora: [corpus], below, notTrainedIn: [] };
  return {
    name: "evaluate",
    cost: 1,
    workers: 1,
    async open([state]) {
      const board = { ...emptyScoreboard(), ...state.config as Partial<Scoreboard> };
      const { evaluation } = await trainingOf(task);
      const loaded = snapshotId ? await task.load(await readSnapshot(database, snapshotId)) : null;
      const predictors = [loaded ?? builtInModel(task, model)!];
      const contest = { selection, maxInputs: Infinity, evaluation, predictors };
      return {
        async step() {
          const report = await scoreNext(database.sql, contest, board);
          if (!report.done) return report;
          if (!board.inputs) throw new Error(`Corpus ${corpus.name} has no examples to score.`);
          const scores = evaluation.score(board.tallies[0]);
          return { ...report, metrics: { ...scores, inputs: board.inputs } };
        },
        save: () => Promise.resolve({ config: board, tensors: {} }),
        close: () => loaded?.close(),
      };
    },
  };
}
