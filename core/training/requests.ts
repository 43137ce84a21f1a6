/** What callers send to start work. */
import { z } from "zod";
import { modelReferenceSchema, nameSchema } from "../formats/names.ts";

/** The options that every task has, because the runner applies them. */
export const runnerOptions = {
  workers: z.int().min(1).max(16).default(1)
    .describe("Parallel invocations, whose weights are averaged each round."),
  replay: z.number().min(0).max(0.95).default(0.5)
    .describe("With a base: the least share of draws that are examples it has already seen."),
};

const weightedCorpus = z.strictObject({
  name: nameSchema,
  weight: z.number().min(0.001).max(1_000).default(1)
    .describe("How often each of its examples is drawn, relative to those of other corpora."),
});

export const trainRequestSchema = z.strictObject({
  task: z.string().max(100),
  model: nameSchema,
  corpora: z.array(z.union([nameSchema, weightedCorpus])).min(1).max(32),
  validation: z.union([nameSchema, z.array(nameSchema).min(1).max(32)]).optional()
    .describe("Corpora to validate on, in place of the held-out split."),
  base: modelReferenceSchema.optional().describe("The model to continue from."),
  seed: z.int().min(0).default(0),
  promote: z.enum(["gate", "always", "never"]).default("gate"),
  options: z.looseObject(runnerOptions).prefault({}).describe("These, and the task's own."),
});
export type TrainRequest = z.output<typeof trainRequestSchema>;

export const evaluateRequestSchema = z.strictObject({
  corpus: nameSchema,
  split: z.enum(["all", "validation"]).default("all"),
});
export type EvaluateRequest = z.output<typeof evaluateRequestSchema>;

export const deriveRequestSchema = z.strictObject({
  method: z.string().max(100),
  corpora: z.array(nameSchema).max(32).default([]),
  base: modelReferenceSchema.optional().describe("The model to use, if the method needs one."),
  seed: trainRequestSchema.shape.seed,
  options: z.looseObject({}).default({}).describe("The method's own."),
});
export type DeriveRequest = z.output<typeof deriveRequestSchema>;

export const scheduleRequestSchema = trainRequestSchema.extend({
  cron: z.string().max(200),
  timezone: z.string().max(100).default("UTC"),
  min_new_examples: z.int().min(0).max(1e9).default(1),
  base: modelReferenceSchema.optional().describe("The model to continue from until one is live."),
});
export type ScheduleRequest = z.output<typeof scheduleRequestSchema>;
