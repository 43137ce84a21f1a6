import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { SHARED_ENCODER } from "../../core/models/loaders.ts";
import type { Database } from "../../core/store/database.ts";
import { plainError, Unavailable } from "../../core/store/errors.ts";
import { unfinishedJobFor } from "../../core/store/jobs.ts";
import { findVersion } from "../../core/store/models.ts";
import { faultOf, log } from "../../core/telemetry.ts";
import { logOutage, RetryLater } from "./problem.ts";
import { type App, route } from "./route.ts";

/** How long the database has to answer, and how long its answer then stands. */
const PATIENCE_MS = 3_000;
const FRESH_MS = 500;

const healthSchema = z.object({
  status: z.literal("ok"),
  database: z.enum(["embedded", "server"]),
  backend: z.object({ name: z.string(), reason: z.string() }),
  encoder: z.enum(["ready", "fetching", "absent"]).optional(),
});

type EncoderState = z.infer<typeof healthSchema>["encoder"];

/** Those for which this process is about to queue the encoder's job. */
export const aboutToFetch = new WeakSet<Database>();

async function encoderState(database: Database): Promise<EncoderState> {
  // In this order, so that a step that ends in between is not taken for none.
  const isComing = aboutToFetch.has(database) ||
    await unfinishedJobFor(database.sql, SHARED_ENCODER);
  return await findVersion(database.sql, SHARED_ENCODER)
    ? "ready"
    : isComing
    ? "fetching"
    : "absent";
}

/** Anyone may call the route, so the cause, which may name a host, goes only to the log. */
async function checkStore(database: Database): Promise<EncoderState | void> {
  const late = setTimeout(PATIENCE_MS, undefined, { ref: false }).then(() => {
    // The embedded one is then busy with another transaction.
    if (!database.embedded) throw new Unavailable("The database does not answer.");
  });
  const checked = database.check().then(() => encoderState(database));
  return await Promise.race([checked, late]).catch((error) => {
    logOutage(error);
    const { name, message } = plainError(error);
    const detail = "The database is out of reach or read-only; the log has the cause.";
    throw new RetryLater(503, name === "DiskFull" ? message : detail);
  });
}

async function checkBackend() {
  try {
    return await (await import("../../core/compute/check.ts")).checkBackend();
  } catch (error) {
    log("error", "the back end cannot compute", faultOf(error));
    throw new RetryLater(503, "The back end cannot compute; the log has the cause.");
  }
}

export function healthRoute(app: App, database: Database): void {
  let store: Promise<EncoderState | void> | undefined;
  let encoder: EncoderState;
  const forgetSoon = () => setTimeout(FRESH_MS, 0, { ref: false }).then(() => store = undefined);

  route(app, {
    on: "GET /health",
    summary: "Whether the database and the back end work",
    query: z.strictObject({
      check: z.enum(["all", "backend"]).default("all")
        .describe("`backend` leaves the database alone: loaded models serve without it."),
    }),
    result: healthSchema,
  }, async ({ query }) => {
    const backend = await checkBackend();
    if (query.check === "all") {
      encoder = await (store ??= checkStore(database).finally(() => void forgetSoon())) ?? encoder;
    }
    const kind = database.embedded ? "embedded" as const : "server" as const;
    return { status: "ok" as const, database: kind, backend, encoder };
  });
}
