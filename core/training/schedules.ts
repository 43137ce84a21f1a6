/** Starts a job when a schedule is due and enough examples have arrived. */
import { CronExpressionParser } from "cron-parser";
import { findCorpus } from "../store/corpora.ts";
import type { Sql } from "../store/database.ts";
import { Conflict, NotFound } from "../store/errors.ts";
import { countExamples } from "../store/examples.ts";
import { jobTraining } from "../store/jobs.ts";
import { findModel, findVersion, listVersions, referenceOf } from "../store/models.ts";
import * as store from "../store/schedules.ts";
import { leftOutOf, minus, spanOf, type Stretch, stretchesOf } from "../store/stretches.ts";
import { InputError } from "../tasks/task.ts";
import type { ScheduleRequest, TrainRequest } from "./requests.ts";
import type { Workshop } from "./stage.ts";
import { checkRunnable, queueTraining } from "./submit.ts";

type Timetable = Pick<store.Schedule, "name" | "cron" | "timezone">;

function nextTime({ name, cron, timezone }: Timetable, now: Date): Date {
  // Without a seed, `H` would be drawn anew each time, and could fall twice in one day.
  const options = { currentDate: now, tz: timezone, hashSeed: name };
  return CronExpressionParser.parse(cron, options).next().toDate();
}

function firstTime({ name, cron, timezone }: Timetable): Date {
  try {
    new Intl.DateTimeFormat("en", { timeZone: timezone });
  } catch {
    throw new InputError(`timezone: expected a name such as Asia/Seoul; received ${timezone}`);
  }
  try {
    // The parser would fill in missing fields, so that a slip would run every minute.
    if (!/^@|^(\S+\s+){4}\S/.test(cron.trim())) throw new Error("expected five fields, or six");
    return nextTime({ name, cron, timezone }, new Date());
  } catch (error) {
    throw new InputError(`cron: ${(error as Error).message}`);
  }
}

export async function saveSchedule(
  workshop: Workshop,
  name: string,
  { cron, timezone, min_new_examples: minNewExamples, ...request }: ScheduleRequest,
): Promise<store.Schedule> {
  const first = firstTime({ name, cron, timezone });
  await checkRunnable(workshop, request);
  const { sql } = workshop.database;
  // Sending the same schedule again, as a deploy script does, must not skip a run that is due.
  const old = await store.findSchedule(sql, name);
  const dueAt = old?.cron === cron && old.timezone === timezone ? old.dueAt : first;
  return await store.putSchedule(sql, { name, cron, timezone, minNewExamples, request, dueAt });
}

/** Times that were missed count as one. Any number of hosts may call this at once. */
export async function fireDueSchedules(workshop: Workshop, now = new Date()): Promise<void> {
  const { database } = workshop;
  for (const name of await store.dueScheduleNames(database.sql, now)) {
    await database.transaction(async (tx) => {
      const schedule = await store.lockIfDue(tx, name, now);
      if (!schedule) return;
      const busy = await busyWith(tx, schedule);
      if (busy) {
        // It stays due.
        const lastResult = `waiting for job ${busy} to finish`;
        if (lastResult === schedule.lastResult) return;
        return void await store.putSchedule(tx, { ...schedule, lastResult });
      }
      const changes = await fire(workshop, tx, schedule, schedule.minNewExamples).catch((error) => {
        if (![InputError, NotFound, Conflict].some((kind) => error instanceof kind)) throw error;
        return { lastResult: error.message };
      });
      await store.putSchedule(tx, { ...schedule, ...changes, dueAt: nextTime(schedule, now) });
    });
  }
}

/** Fires it now, on as little as one new example. Its next time stays as it was. */
export function runSchedule(workshop: Workshop, name: string): Promise<store.Schedule> {
  return workshop.database.transaction(async (tx) => {
    const schedule = await store.lockSchedule(tx, name);
    const busy = await busyWith(tx, schedule);
    if (busy) throw new Conflict(`Job ${busy} is training its model. Let it finish first.`);
    const changes = await fire(workshop, tx, schedule, Math.min(1, schedule.minNewExamples));
    return await store.putSchedule(tx, { ...schedule, ...changes });
  });
}

async function busyWith(tx: Sql, schedule: store.Schedule): Promise<string | undefined> {
  const model = await findModel(tx, store.namedBy(schedule).model);
  return model && await jobTraining(tx, model.id);
}

/** The examples that the gate blamed for a refusal. Making such a version live vouches for them. */
export async function setAsideFor(db: Sql, schedule: store.Schedule): Promise<Stretch[]> {
  const { model, trainsOn } = store.namedBy(schedule);
  const blamed = leftOutOf((await findModel(db, model))?.tried ?? [])
    .filter(({ name }) => trainsOn.includes(name));
  const remaining = [];
  for (const stretch of minus(blamed, stretchesOf((await findVersion(db, model))?.seen ?? []))) {
    if (await countExamples(db, [stretch], 1)) remaining.push(stretch);
  }
  return remaining;
}

async function fire(workshop: Workshop, tx: Sql, schedule: store.Schedule, wanted: number) {
  const request = schedule.request as TrainRequest;
  const model = await findModel(tx, request.model);
  // Examples whose version was turned down or rolled back are no reason to try again.
  const versions = model ? await listVersions(tx, model.id) : [];
  const tried = spanOf([...model?.tried ?? [], ...versions.flatMap(({ seen }) => seen)]);
  const corpora = [];
  for (const name of store.namedBy(schedule).trainsOn) {
    corpora.push(await findCorpus(tx, name) ?? []);
  }
  const needed = Math.max(wanted, Number(model?.chosen ?? false));
  const arrived = await countExamples(tx, minus(spanOf(corpora.flat()), tried), needed);
  if (arrived < needed) return { lastResult: `${arrived} new examples, of ${needed} needed` };

  const live = await findVersion(tx, request.model);
  const job = await queueTraining(
    workshop,
    tx,
    { ...request, base: live ? referenceOf(live) : request.base },
    { schedule: schedule.name, setAside: await setAsideFor(tx, schedule) },
  );
  return { lastJobId: job.id, lastResult: `started job ${job.id}` };
}
