/** Jobs and their events. A transaction that changes a job or its checkpoints locks the job first. */
import { and, asc, desc, eq, gt, inArray, sql } from "drizzle-orm";
import type { Sql } from "./database.ts";
import { NotFound } from "./errors.ts";
import {
  checkpoints,
  events,
  jobNeeds,
  jobs,
  models,
  schedules,
  stagedExamples,
} from "./schema.ts";
import { type JobStatus, type Page, unfinishedStatuses } from "./types.ts";

export type Job = typeof jobs.$inferSelect;
export type Need = Omit<typeof jobNeeds.$inferInsert, "jobId">;
export type JobEvent = typeof events.$inferSelect;
/** `phase` and `step` default to the job's own. */
export type NewEvent = Pick<JobEvent, "type"> & Partial<Omit<JobEvent, "jobId" | "id">>;

const EVENTS_PER_INSERT = 2_000;

export function isUnfinished(status: JobStatus): boolean {
  return unfinishedStatuses.some((unfinished) => unfinished === status);
}

export async function insertJob(tx: Sql, values: typeof jobs.$inferInsert, needs: Need[]) {
  const [job] = await tx.insert(jobs).values(values).returning();
  for (const need of needs) await tx.insert(jobNeeds).values({ ...need, jobId: job.id });
  return await updateJob(tx, job, {}, [{ type: "queued" }]);
}

export async function getJob(db: Sql, id: string, { lock = false } = {}): Promise<Job> {
  const query = db.select().from(jobs).where(eq(jobs.id, id));
  const [job] = await (lock ? query.for("no key update") : query);
  if (!job) throw new NotFound(`There is no job ${id}.`);
  return job;
}

/** Newest first. */
export function listJobs(db: Sql, { after, limit }: Page<string>): Promise<Job[]> {
  const older = sql`(${jobs.createdAt}, ${jobs.id}) <
    (select last.created_at, last.id from ${jobs} last where last.id = ${after})`;
  return db.select().from(jobs).where(after ? older : undefined)
    .orderBy(desc(jobs.createdAt), desc(jobs.id)).limit(limit);
}

export async function hasPendingJobs(db: Sql): Promise<boolean> {
  return await db.$count(jobs, inArray(jobs.status, ["queued", "running"])) > 0;
}

export async function unfinishedJobFor(db: Sql, model: string): Promise<Job | undefined> {
  const [job] = await db.select().from(jobs)
    .where(and(eq(jobs.model, model), inArray(jobs.status, [...unfinishedStatuses]))).limit(1);
  return job;
}

/** The id of an unfinished job that will add a version to the model. */
export async function jobTraining(db: Sql, modelId: number): Promise<string | undefined> {
  const [need] = await db.select().from(jobNeeds).where(eq(jobNeeds.modelId, modelId)).limit(1);
  return need?.jobId;
}

/** Changes a locked job and appends events. A job that ends lets go of all that it held. */
export async function updateJob(
  tx: Sql,
  job: Job,
  changes: Partial<Job>,
  added: NewEvent[] = [],
): Promise<Job> {
  const [updated] = await tx.update(jobs)
    .set({ ...changes, eventCount: job.eventCount + added.length, updatedAt: sql`now()` })
    .where(eq(jobs.id, job.id)).returning();
  const { id: jobId, phase, step } = updated;
  const rows = added.map((event, index) => (
    { jobId, id: job.eventCount + index + 1, phase, step, details: {}, ...event }
  ));
  while (rows.length) await tx.insert(events).values(rows.splice(0, EVENTS_PER_INSERT));
  if (!isUnfinished(updated.status)) await release(tx, updated);
  return updated;
}

function endingOf({ id, model, status, outcome, error }: Job): string {
  if (!outcome) return error ? `job ${id} failed: ${error}` : `job ${id} was ${status}`;
  return `${model}@${outcome.version} ${
    outcome.promoted ? "went" : "is not"
  } live: ${outcome.reason}`;
}

async function release(tx: Sql, job: Job): Promise<void> {
  await tx.delete(checkpoints).where(eq(checkpoints.jobId, job.id));
  await tx.delete(stagedExamples).where(eq(stagedExamples.upload, job.id));
  for (
    const { modelId } of await tx.delete(jobNeeds).where(eq(jobNeeds.jobId, job.id)).returning()
  ) {
    if (modelId === null) continue;
    // A model that was made for this job goes with it. The lock waits for another that is being queued.
    const isEmpty = and(eq(models.id, modelId), eq(models.lastVersion, 0));
    const [empty] = await tx.select().from(models).where(isEmpty).for("update");
    if (empty && !await jobTraining(tx, modelId)) await tx.delete(models).where(isEmpty);
  }
  await tx.update(schedules).set({ lastResult: endingOf(job) })
    .where(eq(schedules.lastJobId, job.id));
}

export async function markRunning(db: Sql, id: string): Promise<void> {
  await db.update(jobs).set({ status: "running" })
    .where(and(eq(jobs.id, id), eq(jobs.status, "queued")));
}

export async function deleteJob(tx: Sql, id: string): Promise<void> {
  await tx.delete(jobs).where(eq(jobs.id, id));
}

export function listEvents(db: Sql, jobId: string, { after = 0, limit }: Page<number>) {
  return db.select().from(events).where(and(eq(events.jobId, jobId), gt(events.id, after)))
    .orderBy(asc(events.id)).limit(limit);
}
