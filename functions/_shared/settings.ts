import { z } from "zod";
import { describeIssues } from "../../core/formats/errors.ts";

const whole = (min: number, max: number) => z.coerce.number().int().min(min).max(max);

const settingsSchema = z.object({
  PORT: whole(0, 65_535).default(8_000),
  HOST: z.string().default("127.0.0.1"),
  DATABASE_URL: z.string().regex(/^postgres(ql)?:\/\//, "must start with postgres://").optional(),
  IEUM_DATA_DIR: z.string().default(".ieum"),
  IEUM_ADMIN_KEY: z.string().regex(/^[!-~]+$/, "must be ASCII, with no spaces").optional(),
  IEUM_BACKEND: z.enum(["auto", "wasm", "webgpu"]).default("auto"),
  IEUM_WORKER: z.enum(["on", "off", "cron"]).default("on"),
  IEUM_WORKER_THREADS: whole(1, 64).default(1),
  IEUM_TICK_URL: z.url({ protocol: /^https?$/ }).optional(),
  IEUM_CACHE_MB: whole(1, 4_000).default(512),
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
  return data;
}
