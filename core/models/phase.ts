/** What a task and the runner know of each other: training is a list of phases. */
import type { ModelData } from "../formats/model.ts";
import type { Library } from "./library.ts";

export type Metrics = Record<string, number>;

/** A frozen view of examples. A deleted example leaves a gap, so a read may come back short. */
export interface Examples<Example> {
  /** Positions in the view. */
  readonly count: number;
  /** The examples at positions `start` to `start + count`, for a pass over all of them. */
  read(start: number, count: number): Promise<Example[]>;
  /** The examples at these positions, with `undefined` for a deleted one. */
  at(positions: number[]): Promise<(Example | undefined)[]>;
  /** Draws `start` to `start + count` of an endless shuffled stream, fixed by the job's seed. */
  sample(start: number, count: number): Promise<Example[]>;
}

export interface PhaseContext<Example, Options> {
  options: Options;
  seed: number;
  /** When a job continues a model, `sample` mixes old examples in among the new ones. */
  train: Examples<Example>;
  validation: Examples<Example>;
  /** The examples that the base model has not seen: all of `train` when there is no base. */
  fresh: Examples<Example>;
  /** The rest of `train`, its share of the draws, and whether it has all of the base's corpora. */
  old?: { examples: Examples<Example>; share: number; isWhole: boolean };
  /** The model version that the job continues from. */
  base?: ModelData;
  /** The models that the task `borrows`, as they were when the job was submitted. */
  library?: Library;
  /** Which of the parallel copies this is; `{ index: 0, count: 1 }` when there is only one. */
  worker: { index: number; count: number };
}

export interface StepReport {
  /** The phase is over, and its state is the next phase's input. */
  done: boolean;
  /** With parallel workers: this one's round is over, and its state awaits `merge`. */
  roundOver?: boolean;
  /** The share of the phase that is complete, from 0 to 1. */
  progress: number;
  /** Examples consumed, for throughput. */
  examples?: number;
  /** Figures worth an event, such as `loss` or `validation_loss`. */
  metrics?: Metrics;
  /** For a maker: examples for its corpus, where they all land when the job succeeds. */
  emit?: unknown[];
}

/**
 * A phase's state, loaded and ready to advance. Saving after any step and opening the result
 * elsewhere must give exactly the run that staying open gives.
 */
export interface Stepper {
  /** Does step number `step`, counted from 0 in this phase: a few hundred milliseconds at most. */
  step(step: number): Promise<StepReport>;
  save(): Promise<ModelData>;
  close(): void;
}

/**
 * The first phase opens `{ config: {}, tensors: {} }`, each later one opens what its predecessor
 * saved, and what the last one saves is the model.
 */
export interface Phase<Example, Options> {
  name: string;
  /** The phase's rough share of the job's time, relative to the other phases. */
  cost: number;
  open(state: ModelData, context: PhaseContext<Example, Options>): Promise<Stepper>;
  /**
   * Lets several workers run the phase. All open one state and step to the same `roundOver`; then
   * each merges what all saved, in worker order, and opens the result. Worker 0's `done` ends the
   * phase, and its state is the one that is kept.
   */
  merge?(states: ModelData[], context: PhaseContext<Example, Options>): Promise<ModelData>;
}
