import { DrizzleQueryError } from "drizzle-orm";

export class NotFound extends Error {}

/** A request that the present state of the store rules out. */
export class Conflict extends Error {}

/** The same call may work later. Told by its name, which survives a trip between threads. */
export class Unavailable extends Error {
  override name = "Unavailable";
}

/** A write that found no room. It too is told by its name. */
export class DiskFull extends Error {
  override name = "DiskFull";

  constructor(disk = "The database's disk") {
    super(`${disk} is full.`);
  }
}

/** What the driver threw. Drizzle's wrapper quotes the parameters, which hold users' text. */
export function driverError(error: unknown): (Error & { code?: string }) | undefined {
  if (error instanceof DrizzleQueryError) return error.cause;
  if (!(error instanceof Error)) return undefined;
  return "severity" in error ? error : driverError(error.cause);
}

/** Whether a row could not be deleted because another refers to it. */
export function isStillReferenced(error: unknown): boolean {
  return ["23503", "23001"].includes(driverError(error)?.code ?? "");
}

/** Whether a query named a table or a column that a migration has yet to add. */
export function isUnmigrated(error: unknown): boolean {
  return ["42P01", "42703"].includes(driverError(error)?.code ?? "");
}

type Fault = Error & { code?: string; syscall?: string; routine?: string };

/** Whether a server or its pooler is there, but has no connection to spare. */
export function isOverloaded(error: unknown): boolean {
  const { code, routine } = error as Fault;
  // Supavisor and PgBouncer use these codes for every refusal. Postgres would name its routine.
  return code === "53300" || ["XX000", "08P01"].includes(code ?? "") && !routine;
}

/** Lost connections, a server that is stopping or starting, and one that has become a standby. */
const OUTAGE_CODES = /^(08...|57P0.|25P03|25006)$/;
const NETWORK_CODES =
  /^E(CONNREFUSED|CONNRESET|CONNABORTED|PIPE|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH)$/;
const DRIVER_MESSAGES = /^Connection terminated|not queryable$|^timeout (expired|exceeded when)/;

/** The error in a form that is fit for a log, and that keeps its meaning between threads. */
export function plainError(error: unknown): Error {
  const plain = driverError(error) ?? (error instanceof Error ? error : new Error(String(error)));
  const { code = "", message, syscall } = plain as Fault;
  if (code === "53100") return new DiskFull();
  if (code === "ENOSPC") return new DiskFull("The temporary folder's disk");
  const isOutage = OUTAGE_CODES.test(code) || NETWORK_CODES.test(code) || syscall === "connect" ||
    DRIVER_MESSAGES.test(message) || isOverloaded(plain);
  return isOutage ? new Unavailable(`The database is out of reach: ${message || code}`) : plain;
}

/** Whether the same call may work later, when the database is back or there is room. */
export function isUnavailable(error: unknown): boolean {
  return ["Unavailable", "DiskFull"].includes(plainError(error).name);
}
