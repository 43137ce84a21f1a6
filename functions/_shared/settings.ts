import { z } from "zod";
import { MAX_THREADS } from "../../core/compute/threads/count.ts";
import { describeIssues } from "../../core/formats/errors.ts";
import { logLevels } from "../../core/telemetry.ts";

const whole = (min: number, max: number) => z.coerce.number().int().min(min).max(max);

const settingsSchema = z.object({
  PORT: whole(0, 65_535).default(8_000),
  HOST: z.string().default("127.0.0.1"),
  DATABASE_URL: z.string().optional(),
  /** `core/store/server` reads it, on each thread. */
  IEUM_DATABASE_PATIENCE: z.coerce.number().positive().max(3_600).optional(),
  IEUM_DATA_DIR: z.string().default(".ieum"),
  IEUM_ADMIN_KEY: z.string().regex(/^[!-~]+$/, "must be ASCII, with no spaces").optional(),
  IEUM_BACKEND: z.enum(["auto", "wasm", "webgpu"]).default("auto"),
  IEUM_THREADS: whole(1, MAX_THREADS).optional(),
  IEUM_WORKER: z.enum(["on", "off", "cron"]).optional(),
  IEUM_CRON: z.string().optional(),
  IEUM_WORKER_THREADS: whole(1, 64).default(1),
  IEUM_TICK_URL: z.url({ protocol: /^https?$/ }).optional(),
  IEUM_CACHE_MB: whole(1, 4_000).default(512),
  IEUM_LOG: z.enum(logLevels).default("warn"),
  /** Deno Deploy sets these. */
  DENO_DEPLOY: z.string().optional(),
  DENO_TIMELINE: z.string().optional(),
});

export type Settings = z.output<typeof settingsSchema>;
export type Environment = { [Name in keyof Settings]?: string };

export class SettingsError extends Error {}

/** An empty variable counts as unset. */
export function readSettings(environment?: Environment): Settings {
  const values = settingsSchema.keyof().options
    .map((name) => [name, (environment ? environment[name] : Deno.env.get(name)) || undefined]);
  const { data, error } = settingsSchema.safeParse(Object.fromEntries(values));
  if (error) throw new SettingsError(describeIssues(error));
  // An instance there is stopped when no request keeps it up, and a built-in worker with it.
  return { ...data, IEUM_WORKER: data.IEUM_WORKER ?? (data.DENO_DEPLOY ? "cron" : "on") };
}
