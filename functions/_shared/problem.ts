/** Errors as RFC 9457 problem documents. */
import { STATUS_CODES } from "node:http";
import { HTTPException } from "hono/http-exception";
import { z } from "zod";
import { TooLarge, UnreadableFile } from "../../core/formats/errors.ts";
import { SafetensorsError } from "../../core/formats/safetensors.ts";
import {
  Conflict,
  isStillReferenced,
  isUnavailable,
  NotFound,
  plainError,
} from "../../core/store/errors.ts";
import { InputError } from "../../core/tasks/task.ts";
import { faultOf, log } from "../../core/telemetry.ts";
import { SettingsError } from "./settings.ts";

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
}).meta({ id: "Problem" });
export type Problem = z.infer<typeof problemSchema>;

/** A refusal for now, with the seconds that `Retry-After` is to give. */
export class RetryLater extends HTTPException {
  constructor(status: 429 | 503, message: string, readonly seconds = 1) {
    super(status, { message });
  }
}

const statuses = [
  [NotFound, 404],
  [Conflict, 409],
  [TooLarge, 413],
  [InputError, 422],
  [UnreadableFile, 422],
  [SafetensorsError, 422],
  [SettingsError, 503],
] as const;

function problem(status: number, detail: string): Problem {
  return { type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, detail };
}

const OUTAGE_LOG_MS = 10_000;
let outageLoggedAt = -Infinity;

/** Not for each request, since an outage fails them all alike. */
export function logOutage(error: unknown): void {
  if (performance.now() - outageLoggedAt < OUTAGE_LOG_MS) return;
  outageLoggedAt = performance.now();
  log("warn", "the store is unavailable", faultOf(error));
}

/** Logs what it does not expect, and keeps that from the caller. */
export function problemOf(error: unknown, request: AbortSignal): Problem {
  if (error instanceof HTTPException) return problem(error.status, error.message);
  for (const [kind, status] of statuses) {
    if (error instanceof kind) return problem(status, error.message);
  }
  if (isStillReferenced(error)) return problem(409, "Something that this needs was just deleted.");
  // First, because a body that was cut off fails with the same code as a lost database.
  if (request.aborted) return problem(400, "The client closed the connection.");
  if (isUnavailable(error)) {
    logOutage(error);
    const { name, message } = plainError(error);
    return problem(name === "DiskFull" ? 507 : 503, message);
  }
  log("error", "request failed", faultOf(error));
  return problem(500, "The server failed; its log has the cause.");
}

export function problemResponse(body: Problem, error?: unknown): Response {
  const headers = new Headers({ "Content-Type": "application/problem+json" });
  if (body.status === 401) headers.set("WWW-Authenticate", "Bearer");
  if (error instanceof RetryLater) headers.set("Retry-After", `${error.seconds}`);
  else if (body.status === 503) headers.set("Retry-After", "1");
  return new Response(JSON.stringify(body), { status: body.status, headers });
}
