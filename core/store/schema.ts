/** Every table. After a change, run `deno task migration`. */
import type { Buffer } from "node:buffer";
import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  customType,
  doublePrecision,
  index,
  integer,
  json,
  pgSchema,
  primaryKey,
  text,
  timestamp,
  uniqueIndex,
  uuid,
} from "drizzle-orm/pg-core";
import type { CorpusKind } from "../formats/examples.ts";
import type { Figures, JobSpec, JobStatus, Manifest, Outcome, Scope, Seen } from "./types.ts";

/** Not `public`, which some hosts expose through an API of their own. */
export const ieum = pgSchema("ieum");

const bytea = customType<{ data: Buffer }>({ dataType: () => "bytea" });
const id = () => integer().primaryKey().generatedByDefaultAsIdentity();
const moment = () => timestamp({ withTimezone: true }).notNull().defaultNow();
const counter = () => integer().notNull().default(0);
const cascade = { onDelete: "cascade" } as const;

export const keys = ieum.table("keys", {
  name: text().primaryKey(),
  sha256: text().notNull(),
  createdAt: moment(),
  scope: text().$type<Scope>().notNull().default("admin"),
  origins: text().array().notNull().default([]),
  models: text().array().notNull().default(["*"]),
  inputsPerMinute: integer(),
  /** The minute that the rate limit is counting, and how much of it hosts have taken. */
  minuteEndsAt: moment(),
  taken: counter(),
});

/** What users store for a task, such as their own phrasings. */
export const settings = ieum.table("settings", {
  collection: text().notNull(),
  key: text().notNull(),
  entry: json().notNull(),
}, (table) => [primaryKey({ columns: [table.collection, table.key] })]);

export const corpora = ieum.table("corpora", {
  id: id(),
  name: text().notNull().unique(),
  kind: text().$type<CorpusKind>().notNull(),
  /** Ordinals given out so far in each split. The two numbers are a frozen view of the corpus. */
  train: counter(),
  heldOut: counter(),
  deleted: counter(),
  /** It holds made-up examples, so it cannot serve for validation. */
  synthetic: boolean().notNull().default(false),
  createdAt: moment(),
  /** How many replaced examples have come back. With `deleted`, it shows that old rows changed. */
  reinstated: counter(),
});

const exampleIdentity = () => ({
  inputHash: bigint({ mode: "number" }).notNull(),
  hash: uuid().notNull(),
});

export const examples = ieum.table("examples", {
  corpusId: integer().notNull(),
  /** Upload order within the corpus, from 1. */
  id: integer().notNull(),
  heldOut: boolean().notNull(),
  /** Dense within the split, from 0, so that a random draw is a key lookup. */
  ordinal: integer().notNull(),
  ...exampleIdentity(),
  /** Numbers the copies that one file repeats, from 1. Uploads overlook a row with less. */
  copy: integer().notNull(),
  /** Null once deleted. The row stays, so that uploading the same export does not bring it back. */
  body: json(),
  /** The id of its correction, and its own body, for jobs that began earlier and for an undo. */
  replacedBy: integer(),
  former: json(),
  /** Identifies the derivation that made it, whose next run replaces it. */
  derivation: uuid(),
}, (table) => [
  primaryKey({ columns: [table.corpusId, table.id] }),
  uniqueIndex().on(table.corpusId, table.heldOut, table.ordinal),
  index().on(table.corpusId, table.inputHash, table.hash, table.copy),
  index().on(table.corpusId, table.replacedBy).where(sql`replaced_by is not null`),
]);

/** The run of ids that an upload or a derivation added, until it is undone. */
export const uploads = ieum.table("uploads", {
  corpusId: integer().notNull().references(() => corpora.id, cascade),
  firstId: integer().notNull(),
  lastId: integer().notNull(),
  relabelled: counter(),
  /** The file's name, or the method that derived it. */
  source: text(),
  createdAt: moment(),
}, (table) => [primaryKey({ columns: [table.corpusId, table.firstId] })]);

/** Rows of an upload that is still arriving, or, under its id, those that a job has emitted. */
export const stagedExamples = ieum.table("staged_examples", {
  upload: uuid().notNull(),
  position: integer().notNull(),
  ...exampleIdentity(),
  body: json().notNull(),
  createdAt: moment(),
}, (table) => [
  index().on(table.upload, table.position),
  index().on(table.createdAt),
]);

export const chunks = ieum.table("chunks", {
  sha256: text().primaryKey(),
  bytes: bytea().notNull(),
});

/** A stored `ModelData`. It has no manifest while it is being written. */
export const snapshots = ieum.table("snapshots", {
  id: id(),
  manifest: json().$type<Manifest>(),
  touchedAt: moment(),
});

export const snapshotChunks = ieum.table(
  "snapshot_chunks",
  {
    snapshotId: integer().notNull().references(() => snapshots.id, cascade),
    sha256: text().notNull().references(() => chunks.sha256),
  },
  (table) => [primaryKey({ columns: [table.snapshotId, table.sha256] }), index().on(table.sha256)],
);

export const models = ieum.table("models", {
  id: id(),
  name: text().notNull().unique(),
  task: text().notNull(),
  live: integer(),
  lastVersion: counter(),
  createdAt: moment(),
  /** A user made the live version live, so nothing replaces it without new examples. */
  chosen: boolean().notNull().default(false),
  /** How far its jobs have read each corpus, less the examples that the gate set aside. */
  tried: json().$type<Seen>().notNull().default([]),
});

/** The shipped files that have been seeded, so that what a user then deletes stays deleted. */
export const starters = ieum.table("starters", {
  name: text().primaryKey(),
  sha256: text().notNull(),
});

export const versions = ieum.table("versions", {
  id: id(),
  modelId: integer().notNull().references(() => models.id, cascade),
  version: integer().notNull(),
  snapshotId: integer().notNull().references(() => snapshots.id),
  sha256: text().notNull(),
  origin: text().$type<"train" | "import" | "upload" | "starter">().notNull(),
  metrics: json().$type<Figures>().notNull(),
  seen: json().$type<Seen>().notNull(),
  createdAt: moment(),
  /** Examples of what it knows, for the gate. No job trains on them. */
  probes: json().$type<unknown[]>().notNull().default([]),
}, (table) => [uniqueIndex().on(table.modelId, table.version)]);

export const jobs = ieum.table("jobs", {
  id: uuid().primaryKey().defaultRandom(),
  /** For a job that derives a corpus, these two are its method and that corpus. */
  task: text().notNull(),
  model: text().notNull(),
  spec: json().$type<JobSpec>().notNull(),
  status: text().$type<JobStatus>().notNull().default("queued"),
  phase: text().notNull(),
  step: counter(),
  progress: doublePrecision().notNull().default(0),
  metrics: json().$type<Figures>().notNull().default({}),
  outcome: json().$type<Outcome>(),
  error: text(),
  schedule: text(),
  eventCount: counter(),
  workedMs: doublePrecision().notNull().default(0),
  createdAt: moment(),
  updatedAt: moment(),
}, (table) => [index().on(table.status), index().on(table.createdAt, table.id)]);

const jobId = () => uuid().notNull().references(() => jobs.id, cascade);

/** What an unfinished job reads or writes. The foreign keys refuse its deletion. */
export const jobNeeds = ieum.table("job_needs", {
  jobId: jobId(),
  corpusId: integer().references(() => corpora.id),
  modelId: integer().references(() => models.id),
  versionId: integer().references(() => versions.id),
});

/** Where each of an unfinished job's workers stands. */
export const checkpoints = ieum.table("checkpoints", {
  jobId: jobId(),
  worker: integer().notNull(),
  /** Names the one queue entry whose commit is accepted. Null while nothing is queued. */
  ticket: uuid().unique(),
  phase: counter(),
  phaseStep: counter(),
  /** None at the start of a job; one for each worker when a round's results await merging. */
  snapshotIds: integer().array().notNull().default([]),
  /** It has finished its round, and the others have not. */
  waiting: boolean().notNull().default(false),
  /** What the last slice measured, so that a cold one knows when to stop. */
  stepMs: doublePrecision(),
  saveMs: doublePrecision(),
}, (table) => [primaryKey({ columns: [table.jobId, table.worker] })]);

export const events = ieum.table("events", {
  jobId: jobId(),
  id: integer().notNull(),
  type: text().notNull(),
  phase: text().notNull(),
  step: integer().notNull(),
  details: json().$type<Record<string, unknown>>().notNull(),
  createdAt: moment(),
}, (table) => [primaryKey({ columns: [table.jobId, table.id] })]);

export const schedules = ieum.table("schedules", {
  name: text().primaryKey(),
  cron: text().notNull(),
  timezone: text().notNull(),
  minNewExamples: integer().notNull(),
  /** The body of the job to start, as it was sent. */
  request: json().notNull(),
  dueAt: moment(),
  lastJobId: uuid().references(() => jobs.id, { onDelete: "set null" }),
  lastResult: text(),
});
