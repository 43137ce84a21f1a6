import { z } from "zod";
import type { Job, JobEvent } from "../../core/store/jobs.ts";
import type { Schedule } from "../../core/store/schedules.ts";
import { idsOf, type Stretch } from "../../core/store/stretches.ts";
import { finalStatuses, unfinishedStatuses } from "../../core/store/types.ts";
import { secondsLeft } from "../../core/training/journal.ts";
import { type TrainRequest, trainRequestSchema } from "../../core/training/requests.ts";
import { metricsSchema } from "../models/resources.ts";

export const byId = z.object({ id: z.guid() });

export const jobSchema = z.object({
  id: z.uuid(),
  kind: z.enum(["train", "evaluate", "derive", "import"]),
  task: z.string().describe("For `derive`, the method."),
  model: z.string().describe("For `derive`, the corpus that it adds to."),
  base: z.string().nullable(),
  schedule: z.string().nullable(),
  corpora: z.array(z.string()).describe("Those that it reads."),
  validation: z.array(z.string()).describe("Those that it validates on, if it names any."),
  options: z.record(z.string(), z.unknown()).describe("With their defaults filled in."),
  status: z.enum([...unfinishedStatuses, ...finalStatuses]),
  phase: z.string(),
  step: z.int().describe("Steps committed, over all phases."),
  progress: z.number(),
  seconds_worked: z.number(),
  seconds_left: z.number().nullable(),
  metrics: metricsSchema,
  error: z.string().nullable(),
  version: z.int().nullable().describe("The model version that the job made."),
  promoted: z.boolean().nullable(),
  reason: z.string().nullable().describe("Why the version did or did not go live."),
  created_at: z.iso.datetime(),
  updated_at: z.iso.datetime(),
}).meta({ id: "Job" });
export type JobResource = z.infer<typeof jobSchema>;

export const eventSchema = z.looseObject({
  id: z.int().describe("Counts from 1, with no gaps."),
  type: z.string(),
  phase: z.string(),
  step: z.int(),
  created_at: z.iso.datetime(),
  metrics: metricsSchema.optional(),
  progress: z.number().optional(),
  examples_per_second: z.number().optional(),
  seconds_left: z.number().nullable().optional(),
}).meta({ id: "Event" });
export type EventResource = z.infer<typeof eventSchema>;

export const scheduleSchema = trainRequestSchema.extend({
  name: z.string(),
  cron: z.string(),
  timezone: z.string(),
  min_new_examples: z.int(),
  next_run_at: z.iso.datetime(),
  last_job: z.uuid().nullable(),
  last_result: z.string().nullable().describe("How its last run ended, or why it waits."),
  set_aside: z.array(z.object({ corpus: z.string(), from: z.int(), to: z.int() }))
    .describe("Examples, by their ids, that the gate blamed and that its jobs leave out."),
}).meta({ id: "Schedule" });
export type ScheduleResource = z.infer<typeof scheduleSchema>;

const namesOf = (corpora: { name: string }[] = []) => corpora.map(({ name }) => name);

export function presentJob(job: Job): JobResource {
  const { id, spec, task, model, schedule, status, phase, step, progress, metrics, error } = job;
  return {
    ...{ id, kind: spec.kind, task, model },
    base: "base" in spec ? spec.base?.reference ?? null : null,
    corpora: namesOf(spec.kind === "evaluate" ? [spec.corpus] : spec.corpora),
    validation: namesOf(spec.kind === "train" ? spec.validation : []),
    options: "options" in spec ? { ...spec.options as object } : {},
    ...{ schedule, status, phase, step, progress },
    seconds_worked: Math.round(job.workedMs) / 1_000,
    seconds_left: secondsLeft(job.workedMs / 1_000, progress),
    ...{ metrics, error },
    ...job.outcome ?? { version: null, promoted: null, reason: null },
    created_at: job.createdAt.toISOString(),
    updated_at: job.updatedAt.toISOString(),
  };
}

export function presentEvent(
  { id, type, phase, step, createdAt, details }: JobEvent,
): EventResource {
  return { id, type, phase, step, created_at: createdAt.toISOString(), ...details };
}

export function presentSchedule(schedule: Schedule, setAside: Stretch[]): ScheduleResource {
  return {
    name: schedule.name,
    cron: schedule.cron,
    timezone: schedule.timezone,
    min_new_examples: schedule.minNewExamples,
    ...schedule.request as TrainRequest,
    next_run_at: schedule.dueAt.toISOString(),
    last_job: schedule.lastJobId,
    last_result: schedule.lastResult,
    set_aside: setAside.map(idsOf),
  };
}
