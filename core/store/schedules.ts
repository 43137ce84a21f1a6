import { and, asc, eq, gt, lte } from "drizzle-orm";
import type { Sql } from "./database.ts";
import { Conflict, NotFound } from "./errors.ts";
import { schedules } from "./schema.ts";
import type { Page } from "./types.ts";

export type Schedule = typeof schedules.$inferSelect;

export async function putSchedule(db: Sql, values: typeof schedules.$inferInsert) {
  const [schedule] = await db.insert(schedules).values(values)
    .onConflictDoUpdate({ target: schedules.name, set: values }).returning();
  return schedule;
}

export async function findSchedule(db: Sql, name: string): Promise<Schedule | undefined> {
  return (await db.select().from(schedules).where(eq(schedules.name, name)))[0];
}

export async function getSchedule(db: Sql, name: string): Promise<Schedule> {
  const schedule = await findSchedule(db, name);
  if (!schedule) throw new NotFound(`There is no schedule named ${name}.`);
  return schedule;
}

export function listSchedules(db: Sql, { after = "", limit }: Page<string>): Promise<Schedule[]> {
  return db.select().from(schedules).where(gt(schedules.name, after))
    .orderBy(asc(schedules.name)).limit(limit);
}

export async function deleteSchedule(db: Sql, name: string): Promise<void> {
  await getSchedule(db, name);
  await db.delete(schedules).where(eq(schedules.name, name));
}

export async function dueScheduleNames(db: Sql, now: Date): Promise<string[]> {
  const due = await db.select({ name: schedules.name }).from(schedules)
    .where(lte(schedules.dueAt, now)).orderBy(asc(schedules.dueAt));
  return due.map(({ name }) => name);
}

export async function lockSchedule(tx: Sql, name: string): Promise<Schedule> {
  await tx.select().from(schedules).where(eq(schedules.name, name)).for("update");
  return await getSchedule(tx, name);
}

/** Finds nothing if another tick is firing the schedule, or has just done so. */
export async function lockIfDue(tx: Sql, name: string, now: Date): Promise<Schedule | undefined> {
  const [schedule] = await tx.select().from(schedules)
    .where(and(eq(schedules.name, name), lte(schedules.dueAt, now)))
    .for("update", { skipLocked: true });
  return schedule;
}

/** What a schedule's job names. `corpora` includes those that it validates on. */
export function namedBy({ request }: Schedule) {
  const { model, base, corpora, validation = [] } = request as {
    model: string;
    base?: string;
    corpora: (string | { name: string })[];
    validation?: string | string[];
  };
  const trainsOn = corpora.map((each) => typeof each === "string" ? each : each.name);
  return { model, base, trainsOn, corpora: trainsOn.concat(validation) };
}

/** Refuses a deletion that would leave a schedule unable to run. */
export async function requireUnscheduled(
  db: Sql,
  subject: string,
  names: (named: ReturnType<typeof namedBy>) => boolean,
): Promise<void> {
  const found = (await db.select().from(schedules)).find((schedule) => names(namedBy(schedule)));
  if (!found) return;
  throw new Conflict(`${subject} is named by schedule ${found.name}. Change or delete that first.`);
}
