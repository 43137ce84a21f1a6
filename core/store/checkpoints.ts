/** Where each worker of a job stands. Writers hold the job's lock. */
import { and, asc, eq, gt, isNotNull } from "drizzle-orm";
import type { Sql } from "./database.ts";
import { checkpoints } from "./schema.ts";

export type Checkpoint = typeof checkpoints.$inferSelect;
export type NewCheckpoint = typeof checkpoints.$inferInsert;

/** Finds nothing once the ticket has been used, or its job paused or ended. */
export async function findCheckpoint(db: Sql, ticket: string): Promise<Checkpoint | undefined> {
  return (await db.select().from(checkpoints).where(eq(checkpoints.ticket, ticket)))[0];
}

export function listCheckpoints(db: Sql, jobId: string): Promise<Checkpoint[]> {
  return db.select().from(checkpoints).where(eq(checkpoints.jobId, jobId))
    .orderBy(asc(checkpoints.worker));
}

export function listQueuedCheckpoints(db: Sql): Promise<Checkpoint[]> {
  return db.select().from(checkpoints).where(isNotNull(checkpoints.ticket));
}

export async function putCheckpoint(tx: Sql, checkpoint: NewCheckpoint): Promise<void> {
  await tx.insert(checkpoints).values(checkpoint)
    .onConflictDoUpdate({ target: [checkpoints.jobId, checkpoints.worker], set: checkpoint });
}

export async function voidTickets(tx: Sql, jobId: string): Promise<void> {
  await tx.update(checkpoints).set({ ticket: null }).where(eq(checkpoints.jobId, jobId));
}

/** Leaves only worker 0. */
export async function dismissWorkers(tx: Sql, jobId: string): Promise<void> {
  await tx.delete(checkpoints).where(and(eq(checkpoints.jobId, jobId), gt(checkpoints.worker, 0)));
}
