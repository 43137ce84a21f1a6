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
import { fieldErrorSchema, fieldErrorsOf } from "./field-errors.ts";
import { SettingsError } from "./settings.ts";

/** Each keeps its meaning from release to release. The first for a status is its usual one. */
const STATUS_OF = {
  malformed: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  invalid_input: 422,
  unreadable_file: 422,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
  disk_full: 507,
} as const;
type Code = keyof typeof STATUS_OF;
const CODES = Object.keys(STATUS_OF) as Code[];

export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  code: z.enum(CODES).describe("Unlike `detail`, it never changes."),
  errors: z.array(fieldErrorSchema).optional().describe("The fields at fault, if it is theirs."),
}).meta({ id: "Problem" });
export type Problem = z.infer<typeof problemSchema>;

/** A refusal for now, with the seconds that `Retry-After` is to give. */
export class RetryLater extends HTTPException {
  constructor(status: 429 | 503, message: string, readonly seconds = 1) {
    super(status, { message });
  }
}

const kinds = [
  [NotFound, "not_found"],
  [Conflict, "conflict"],
  [TooLarge, "too_large"],
  [UnreadableFile, "unreadable_file"],
  [SafetensorsError, "unreadable_file"],
  [SettingsError, "unavailable"],
] as const;

function problem(code: Code, detail: string): Problem {
  const status = STATUS_OF[code];
  return { type: "about:blank", title: STATUS_CODES[status]!, status, detail, code };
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
  if (error instanceof HTTPException) {
    return problem(CODES.find((code) => STATUS_OF[code] === error.status)!, error.message);
  }
  if (error instanceof InputError) {
    return { ...problem("invalid_input", error.message), errors: fieldErrorsOf(error) };
  }
  for (const [kind, code] of kinds) {
    if (error instanceof kind) return problem(code, error.message);
  }
  if (isStillReferenced(error)) {
    return problem("conflict", "Something that this needs was just deleted.");
  }
  // First, because a body that was cut off fails with the same code as a lost database.
  if (request.aborted) return problem("malformed", "The client closed the connection.");
  if (isUnavailable(error)) {
    logOutage(error);
    const { name, message } = plainError(error);
    return problem(name === "DiskFull" ? "disk_full" : "unavailable", message);
  }
  log("error", "request failed", faultOf(error));
  return problem("internal", "The server failed; its log has the cause.");
}

export function problemResponse(body: Problem, error?: unknown): Response {
  const headers = new Headers({ "Content-Type": "application/problem+json" });
  if (body.status === 401) headers.set("WWW-Authenticate", "Bearer");
  if (error instanceof RetryLater) headers.set("Retry-After", `${error.seconds}`);
  else if (body.status === 503) headers.set("Retry-After", "1");
  return new Response(JSON.stringify(body), { status: body.status, headers });
}
