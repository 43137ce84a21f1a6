import type { Job, NewEvent } from "../store/jobs.ts";
import type { Metrics, StepReport } from "../models/phase.ts";

/** Turns one slice's step reports into events, which are stored only if the slice commits. */
export class Journal {
  readonly events: NewEvent[] = [];
  readonly metrics: Metrics = {};
  readonly emitted: unknown[] = [];
  steps = 0;
  #examples = 0;
  #steppingMs = 0;

  constructor(
    private readonly job: Job,
    private readonly workers: number,
    private readonly startedAt: number,
  ) {}

  get workedMs(): number {
    return performance.now() - this.startedAt;
  }

  /** `progress` is that of the whole job. */
  record({ metrics, examples = 0, emit = [] }: StepReport, stepMs: number, progress: number): void {
    this.steps++;
    for (const example of emit) this.emitted.push(example);
    this.#examples += examples * this.workers;
    this.#steppingMs += stepMs;
    if (!metrics) return;
    for (const [name, value] of Object.entries(metrics)) {
      if (!Number.isFinite(value)) {
        throw new Error(`${name} is ${value} at step ${this.job.step + this.steps}`);
      }
    }
    Object.assign(this.metrics, metrics);
    const workedSeconds = (this.job.workedMs + this.workedMs) / 1_000;
    this.events.push({
      type: "metrics",
      phase: this.job.phase,
      step: this.job.step + this.steps,
      createdAt: new Date(),
      details: {
        metrics,
        progress,
        examples_per_second: 1_000 * this.#examples / this.#steppingMs,
        seconds_left: secondsLeft(workedSeconds, progress),
      },
    });
  }
}

export function secondsLeft(workedSeconds: number, progress: number): number | null {
  return progress > 0 ? Math.round(workedSeconds * (1 - progress) / progress) : null;
}
