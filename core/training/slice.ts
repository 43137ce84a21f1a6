/** One slice: load the checkpoint, step until the time budget is nearly spent, commit. */
import { setTimeout } from "node:timers/promises";
import { DeviceError } from "../compute/errors.ts";
import { findCheckpoint } from "../store/checkpoints.ts";
import { driverError, isUnavailable } from "../store/errors.ts";
import { readSnapshot, writeSnapshot } from "../store/snapshots.ts";
import type { Stepper, StepReport } from "../models/phase.ts";
import { type Claim, commitSlice, failJob, postpone, type SliceResult } from "./commit.ts";
import { Journal } from "./journal.ts";
import { overallProgress, planOf } from "./plan.ts";
import type { Plan, Workshop } from "./stage.ts";

/** A job fails once this many invocations in a row have died on one checkpoint. */
export const MAX_ATTEMPTS = 8;
const HEARTBEAT_MS = 1_000;
/** Time kept back for saving, until a slice of the phase has measured it. */
const FIRST_SAVE_MS = 600;
/** Time kept back for storing each example that a step emits. */
const EMITTED_EXAMPLE_MS = 0.06;

export interface Budget {
  /** By `performance.now()`. */
  startedAt: number;
  ms: number;
  /** Asks for the slice to commit after the step in hand. */
  stop: AbortSignal;
}

/** Where a slice's time went. */
export interface Timing {
  steps: number;
  load_ms: number;
  save_ms: number;
}

export class SliceRunner {
  /** The state that the last slice committed, still loaded. */
  #warm?: { ticket: string; stepper: Stepper };

  constructor(private readonly workshop: Workshop) {}

  /** Throws when the database or the GPU fails, to be tried again. Other errors fail the job. */
  async run(claim: Claim, budget: Budget): Promise<Timing | undefined> {
    const { entry } = claim;
    if (this.#warm?.ticket !== entry.id) this.cool();
    if (entry.retryCount >= MAX_ATTEMPTS) {
      const cause = `${MAX_ATTEMPTS} invocations in a row died without progress at step ` +
        `${claim.job.step}. The host may be short of memory, or of time for one step.`;
      return void await failJob(this.workshop, claim, cause);
    }

    const revoked = new AbortController();
    const heartbeat = setInterval(() => this.#beat(claim, revoked).catch(() => {}), HEARTBEAT_MS);
    try {
      // If the host killed the last attempt for taking too long, a shorter one may get through.
      const ms = budget.ms / 2 ** entry.retryCount;
      return await this.#attempt(claim, { ...budget, ms }, revoked.signal);
    } catch (error) {
      this.cool();
      if (isUnavailable(error)) {
        await postpone(this.workshop, claim);
        throw error;
      }
      if (driverError(error) || error instanceof DeviceError) {
        await this.workshop.queue.giveBack(entry);
        throw error;
      }
      await failJob(this.workshop, claim, error instanceof Error ? error.message : String(error));
    } finally {
      clearInterval(heartbeat);
    }
  }

  /** Frees the loaded state. */
  cool(): void {
    const warm = this.#warm;
    this.#warm = undefined;
    warm?.stepper.close();
  }

  async #beat({ entry }: Claim, revoked: AbortController): Promise<void> {
    const { database, queue } = this.workshop;
    if (await findCheckpoint(database.sql, entry.id)) await queue.renew(entry);
    else revoked.abort();
  }

  async #attempt(stored: Claim, budget: Budget, revoked: AbortSignal): Promise<Timing> {
    const plan = await planOf(this.workshop, stored.job);
    const claim = placed(stored, plan);
    const loadingAt = performance.now();
    this.#warm ??= { ticket: claim.entry.id, stepper: await this.#load(claim, plan) };
    const { stepper } = this.#warm;
    const loadMs = performance.now() - loadingAt;

    const { journal, last, stepMs } = await advance(stepper, claim, plan, budget, revoked);
    revoked.throwIfAborted();

    const savingAt = performance.now();
    const state = await writeSnapshot(this.workshop.database, await stepper.save());
    const { steps, workedMs } = journal;
    const saveMs = performance.now() - savingAt;
    const result: SliceResult = { ...journal, state, last, workedMs, stepMs, saveMs };
    const ticket = await commitSlice(this.workshop, claim, plan, result);
    if (ticket && !plan.stages[claim.checkpoint.phase].alwaysCold) this.#warm.ticket = ticket;
    else this.cool();
    return {
      steps,
      load_ms: Math.round(loadMs),
      save_ms: Math.round(performance.now() - savingAt),
    };
  }

  async #load({ checkpoint }: Claim, { stages }: Plan): Promise<Stepper> {
    const states = await Promise.all(
      checkpoint.snapshotIds.map((id) => readSnapshot(this.workshop.database, id)),
    );
    if (!states.length) states.push({ config: {}, tensors: {} });
    return await stages[checkpoint.phase].open(states, checkpoint.worker, checkpoint.phaseStep);
  }
}

/** A job that an earlier release began may have had fewer phases before the one that it is in. */
function placed(claim: Claim, { stages }: Plan): Claim {
  const { checkpoint, job } = claim;
  const phase = stages.findIndex(({ name }, at) => at >= checkpoint.phase && name === job.phase);
  if (phase >= 0) return { ...claim, checkpoint: { ...checkpoint, phase } };
  throw new Error(`This release has no phase ${job.phase} at that point. Start the job again.`);
}

/** Always takes one step, so that any budget makes progress. */
async function advance(
  stepper: Stepper,
  { checkpoint, job }: Claim,
  plan: Plan,
  budget: Budget,
  revoked: AbortSignal,
) {
  const { workers, maxSteps = Infinity } = plan.stages[checkpoint.phase];
  const journal = new Journal(job, workers, budget.startedAt);
  const saveMs = checkpoint.saveMs ?? Math.min(FIRST_SAVE_MS, budget.ms / 3);
  let stepMs = 0;
  let pausedAt = performance.now();
  let last: StepReport;
  const hasTime = () =>
    journal.steps < maxSteps &&
    journal.workedMs + Math.max(stepMs, checkpoint.stepMs ?? 0) + saveMs +
          journal.emitted.length * EMITTED_EXAMPLE_MS < budget.ms;
  do {
    const steppingAt = performance.now();
    last = await stepper.step(checkpoint.phaseStep + journal.steps);
    const took = performance.now() - steppingAt;
    stepMs = Math.max(stepMs, took);
    journal.record(last, took, overallProgress(plan, checkpoint.phase, last.progress));
    // Lets the heartbeat run, even when steps never wait for anything.
    if (performance.now() - pausedAt > HEARTBEAT_MS / 4) {
      await setTimeout(0);
      pausedAt = performance.now();
    }
  } while (!last.done && !last.roundOver && !revoked.aborted && !budget.stop.aborted && hasTime());
  return { journal, last, stepMs };
}
