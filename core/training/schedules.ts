/** Starts a job when a schedule is due and enough examples have arrived. */
import { CronExpressionParser } from "cron-parser";
import { findCorpus } from "../store/corpora.ts";
import type { Sql } from "../store/database.ts";
import { Conflict, NotFound } from "../store/errors.ts";
import { countNewExamples } from "../store/examples.ts";
import { getJob, isBeingTrained } from "../store/jobs.ts";
import { findModel, findVersion, referenceOf } from "../store/models.ts";
import * as store from "../store/schedules.ts";
import { InputError } from "../tasks/task.ts";
import type { ScheduleRequest, TrainRequest } from "./requests.ts";
import type { Workshop } from "./stage.ts";
import { checkTraining, queueTraining } from "./submit.ts";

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
  await checkTraining(workshop, request);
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
      const changes = await fire(workshop, tx, schedule).catch((error) => {
        if (![InputError, NotFound, Conflict].some((kind) => error instanceof kind)) throw error;
        return { lastResult: error.message };
      });
      if (!changes) return;
      await store.putSchedule(tx, { ...schedule, ...changes, dueAt: nextTime(schedule, now) });
    });
  }
}

/** Returns nothing while the model has an unfinished job: the schedule then stays due. */
async function fire(workshop: Workshop, tx: Sql, schedule: store.Schedule) {
  const request = schedule.request as TrainRequest;
  const model = await findModel(tx, request.model);
  if (model && await isBeingTrained(tx, model.id)) return;

  const live = await findVersion(tx, request.model);
  const last = schedule.lastJobId ? await getJob(tx, schedule.lastJobId) : undefined;
  // Examples whose version was turned down or rolled back are no reason to try again.
  const tried = last?.status === "succeeded" && last.spec.kind === "train" ? last.spec.corpora : [];
  const known = [...live?.seen ?? [], ...tried];
  const needed = schedule.minNewExamples;
  let arrived = 0;
  for (const each of request.corpora) {
    const corpus = await findCorpus(tx, typeof each === "string" ? each : each.name);
    if (corpus) arrived += await countNewExamples(tx, corpus, known, needed);
  }
  if (arrived < needed) return { lastResult: `${arrived} new examples, of ${needed} needed` };

  const base = live ? referenceOf(live) : request.base;
  const job = await queueTraining(workshop, tx, { ...request, base }, schedule.name);
  return { lastJobId: job.id, lastResult: `started job ${job.id}` };
}
