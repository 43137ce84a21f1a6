/**
 * The one transaction that ends a slice: it writes the checkpoint, the events and the next queue
 * entry, and only if the slice's ticket is still the checkpoint's.
 */
import {
  type Checkpoint,
  dismissWorkers,
  findCheckpoint,
  listCheckpoints,
  putCheckpoint,
} from "../store/checkpoints.ts";
import type { Sql } from "../store/database.ts";
import { getJob, type Job, type NewEvent, updateJob } from "../store/jobs.ts";
import { discardSnapshot, type Draft, keepSnapshot } from "../store/snapshots.ts";
import type { Metrics, StepReport } from "../models/phase.ts";
import { overallProgress } from "./plan.ts";
import type { Entry, Queue } from "./queue.ts";
import type { Plan, Workshop } from "./stage.ts";

/** A queue entry that is being worked on, and where its job stood then. */
export interface Claim {
  entry: Entry;
  checkpoint: Checkpoint;
  job: Job;
}

export interface SliceResult {
  state: Draft;
  steps: number;
  last: StepReport;
  /** The latest value of each metric. */
  metrics: Metrics;
  events: NewEvent[];
  emitted: unknown[];
  workedMs: number;
  stepMs: number;
  saveMs: number;
}

/** Returns the worker's next ticket, if it goes straight on from this state. */
export function commitSlice(
  workshop: Workshop,
  claim: Claim,
  plan: Plan,
  result: SliceResult,
): Promise<string | undefined> {
  const { database, queue } = workshop;
  const { checkpoint } = claim;
  const { state, steps, last, stepMs, saveMs } = result;
  return database.transaction(async (tx) => {
    const job = await spendTicket(queue, tx, claim);
    if (!job) return void await discardSnapshot(tx, state);

    if (result.emitted.length) await plan.keepEmitted?.(tx, job.id, result.emitted);

    // The first worker speaks for the job, so its events do not depend on who is faster.
    const leads = checkpoint.worker === 0;
    const changes = {
      step: job.step + steps,
      progress: overallProgress(plan, checkpoint.phase, last.done ? 1 : last.progress),
      metrics: { ...job.metrics, ...result.metrics },
      workedMs: job.workedMs + result.workedMs,
    };
    const nextStage = plan.stages.at(checkpoint.phase + 1);
    if (leads && last.done && !nextStage) {
      const { outcome, metrics } = await plan.finish(tx, state, changes.metrics, job.id, last) ??
        {};
      Object.assign(changes.metrics, metrics);
      const events = [...result.events, { type: "succeeded", details: { ...outcome } }];
      return void await updateJob(tx, job, { ...changes, status: "succeeded", outcome }, events);
    }

    await keepSnapshot(tx, state);
    if (leads && last.done) {
      await dismissWorkers(tx, job.id);
      await enterStage(queue, tx, job.id, plan, checkpoint.phase + 1, [state.id]);
      const events = [...result.events, { type: "phase" }];
      return void await updateJob(tx, job, { ...changes, phase: nextStage!.name }, events);
    }

    if (leads) await updateJob(tx, job, changes, result.events);
    const phaseStep = checkpoint.phaseStep + steps;
    const next = { ...checkpoint, phaseStep, snapshotIds: [state.id], stepMs, saveMs };
    if (last.done || last.roundOver) return void await endRound(queue, tx, next);
    return await queue.add(tx, next);
  });
}

export function failJob({ database, queue }: Workshop, claim: Claim, error: string): Promise<void> {
  return database.transaction(async (tx) => {
    const job = await spendTicket(queue, tx, claim);
    const event = { type: "failed", details: { error } };
    if (job) await updateJob(tx, job, { status: "failed", error }, [event]);
  });
}

/** Queues the slice afresh, so that an outage does not count among its attempts. */
export function postpone({ database, queue }: Workshop, claim: Claim): Promise<void> {
  return database.transaction(async (tx) => {
    if (await spendTicket(queue, tx, claim)) await queue.add(tx, claim.checkpoint);
  });
}

/** The compare-and-swap. Returns the locked job, or nothing if the claim is stale. */
async function spendTicket(queue: Queue, tx: Sql, { entry, job }: Claim) {
  const locked = await getJob(tx, job.id, { lock: true });
  await queue.remove(tx, entry);
  return await findCheckpoint(tx, entry.id) && locked;
}

export async function enterStage(
  queue: Queue,
  tx: Sql,
  jobId: string,
  plan: Plan,
  phase: number,
  snapshotIds: number[],
): Promise<void> {
  const start = { jobId, phase, phaseStep: 0, snapshotIds, stepMs: null, saveMs: null };
  for (let worker = 0; worker < plan.stages[phase].workers; worker++) {
    await queue.add(tx, { ...start, worker });
  }
}

/** The last worker to arrive starts the next round for all. */
async function endRound(queue: Queue, tx: Sql, arrived: Checkpoint): Promise<void> {
  await putCheckpoint(tx, { ...arrived, ticket: null, waiting: true });
  const all = await listCheckpoints(tx, arrived.jobId);
  if (!all.every(({ waiting }) => waiting)) return;
  const snapshotIds = all.flatMap((checkpoint) => checkpoint.snapshotIds);
  for (const checkpoint of all) await queue.add(tx, { ...checkpoint, snapshotIds });
}
