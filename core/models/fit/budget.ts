/** How many updates a job makes. */
import type { PhaseContext } from "../phase.ts";

type Context = PhaseContext<unknown, { batch_size: number }>;

/** The examples that the base has not seen, or all of them if it has seen them all. */
export function newExamples<Example>({ fresh, train }: PhaseContext<Example, unknown>) {
  return fresh.count > 0 ? fresh : train;
}

/** The updates that make `epochs` passes over the new examples. */
export function updatesIn(epochs: number, context: Context): number {
  return Math.max(1, Math.ceil(epochs * newExamples(context).count / context.options.batch_size));
}

export interface Budget {
  /** The usual passes. */
  epochs: number;
  /** In updates: a small corpus gets more passes, and a large one fewer. */
  min?: number;
  max?: number;
  /** Draws for each new example in a pass: 2 leaves room for as many replayed ones. */
  draws?: number;
}

/** The epochs that a job asked for, exactly, or else the usual ones within their bounds. */
export function updatesFor(
  asked: number | undefined,
  { epochs, min = 1, max = Infinity, draws = 1 }: Budget,
  context: Context,
): number {
  const updates = updatesIn(draws * (asked ?? epochs), context);
  return asked ? updates : Math.min(max, Math.max(min, updates));
}
