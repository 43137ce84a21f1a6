/**
 * Pause, resume, cancel and delete. Each takes effect at once: a slice under way loses its ticket,
 * and the job stays at its last commit.
 */
import { listCheckpoints, voidTickets } from "../store/checkpoints.ts";
import { Conflict } from "../store/errors.ts";
import { deleteJob, getJob, isUnfinished, type Job, updateJob } from "../store/jobs.ts";
import { collectGarbage } from "../store/snapshots.ts";
import type { Workshop } from "./stage.ts";

export const actions = ["pause", "resume", "cancel"] as const;
export type Action = (typeof actions)[number];

/** Asking for what is already so is no error, so a retried request is harmless. */
export async function controlJob({ database, queue }: Workshop, id: string, action: Action) {
  const job = await database.transaction(async (tx): Promise<Job> => {
    const job = await getJob(tx, id, { lock: true });
    if (action === "cancel" && job.status === "cancelled") return job;
    if (!isUnfinished(job.status)) {
      throw new Conflict(`Cannot ${action} job ${id}: its status is ${job.status}.`);
    }
    if (action === "cancel") {
      return await updateJob(tx, job, { status: "cancelled" }, [{ type: "cancelled" }]);
    }
    if ((action === "pause") === (job.status === "paused")) return job;
    if (action === "pause") {
      await voidTickets(tx, id);
      return await updateJob(tx, job, { status: "paused" }, [{ type: "paused" }]);
    }
    for (const checkpoint of await listCheckpoints(tx, id)) {
      if (!checkpoint.waiting) await queue.add(tx, checkpoint);
    }
    return await updateJob(tx, job, { status: "queued" }, [{ type: "resumed" }]);
  });
  if (action === "cancel") await collectGarbage(database.sql);
  return job;
}

export function forgetJob({ database }: Workshop, id: string): Promise<void> {
  return database.transaction(async (tx) => {
    const { status } = await getJob(tx, id, { lock: true });
    if (isUnfinished(status)) throw new Conflict(`Job ${id} is ${status}. Cancel it first.`);
    await deleteJob(tx, id);
  });
}
