/** Scores models on stored examples, a few inputs a step, so that it too can be cut into slices. */
import { sumTallies } from "../metrics/tally.ts";
import type { Sql } from "../store/database.ts";
import { type InputSelection, nextInputs } from "../store/examples.ts";
import type { Metrics, StepReport } from "../models/phase.ts";
import type { Evaluation, Predictor } from "../tasks/task.ts";

export interface Scoreboard {
  /** The hash of the last input scored. Hash order makes any prefix a fair sample. */
  after: number;
  inputs: number;
  /** One for each model. */
  tallies: Metrics[];
}

export const emptyScoreboard = (): Scoreboard => ({ after: -1, inputs: 0, tallies: [] });

export interface Contest {
  selection: InputSelection;
  maxInputs: number;
  evaluation: Evaluation<unknown, unknown, unknown>;
  predictors: Predictor<unknown, unknown>[];
}

/** Advances `board`. Every model sees the same examples, even while some are being deleted. */
export async function scoreNext(db: Sql, contest: Contest, board: Scoreboard): Promise<StepReport> {
  const { selection, maxInputs, evaluation, predictors } = contest;
  const inputs = await nextInputs(db, selection, board.after, evaluation.inputsPerStep ?? 2);
  if (!inputs.length) return { done: true, progress: 1 };

  const examples = inputs.flatMap((input) => input.examples);
  for (const [index, predictor] of predictors.entries()) {
    const tally = await evaluation.tally(predictor, examples);
    board.tallies[index] = sumTallies([board.tallies[index] ?? {}, tally]);
  }
  board.after = inputs.at(-1)!.inputHash;
  board.inputs += inputs.length;
  return {
    done: board.inputs >= maxInputs,
    progress: Math.min(1, Math.max(board.after / selection.below, board.inputs / maxInputs)),
    examples: examples.length,
  };
}
