/**
 * Logs, as JSON lines on standard error, and spans for Deno's OpenTelemetry. Neither may hold users'
 * text: fields are names, ids and numbers.
 */
import { SpanStatusCode, trace } from "@opentelemetry/api";
import { plainError } from "./store/errors.ts";

type Fields = Record<string, string | number | boolean | string[] | undefined>;

export const logLevels = ["info", "warn", "error"] as const;
type Level = (typeof logLevels)[number];

const threshold = logLevels.indexOf((Deno.env.get("IEUM_LOG") || "warn") as Level);

export function log(level: Level, event: string, fields: Fields = {}): void {
  if (logLevels.indexOf(level) < threshold) return;
  const line = JSON.stringify({ time: new Date(), level, event, ...fields });
  // OpenTelemetry takes a line's severity from the method, and only these two use standard error.
  console[level === "error" ? "error" : "warn"](line);
}

/** Their messages come from the host, and never quote an input. */
const QUOTABLE = ["Unavailable", "DiskFull", "NotCapable", "PermissionDenied"];

/** What failed and where. Most messages are left out, because they may quote an input. */
export function faultOf(error: unknown): Fields {
  const { name, message, code, stack = "" } = plainError(error) as Error & { code?: string };
  const frames = stack.replace(`: ${message}`, "").match(/(?<=^ {4}at ).*/gm) ?? [];
  return { error: name, code, message: QUOTABLE.includes(name) ? message : undefined, frames };
}

/** Runs `work` in a span, and logs its end. `work` may add to `fields`. */
export function observed<Result>(
  event: string,
  fields: Fields,
  work: () => Promise<Result>,
): Promise<Result> {
  return trace.getTracer("ieum").startActiveSpan(event, async (span) => {
    const startedAt = performance.now();
    try {
      return await work();
    } catch (error) {
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      span.setAttributes(fields).end();
      log("info", event, { ...fields, ms: Math.round(performance.now() - startedAt) });
    }
  });
}
