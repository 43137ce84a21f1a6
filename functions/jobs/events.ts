import { streamSSE } from "hono/streaming";
import { getJob, isUnfinished, listEvents } from "../../core/store/jobs.ts";
import { MAX_PAGE_ITEMS } from "../_shared/limits.ts";
import { paged, pageOf, pageQuery, serialSchema } from "../_shared/paging.ts";
import { problemOf } from "../_shared/problem.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { byId, eventSchema, presentEvent } from "./resources.ts";

const POLL_MS = 250;
/** Proxies drop a connection that is silent for long. */
const POLLS_PER_KEEP_ALIVE = 60;

export function eventRoute(app: App, { database: { sql }, recent }: Runtime): void {
  route(app, {
    on: "GET /v1/jobs/{id}/events",
    summary: "A job's events: a page, or a stream until it ends on Accept: text/event-stream",
    params: byId,
    query: pageQuery(serialSchema),
    result: pageOf(eventSchema),
    streams: "text/event-stream",
  }, async ({ params: { id }, query }, c) => {
    const readJob = async () => {
      const job = await getJob(sql, id);
      if (job.outcome?.promoted) recent.forget();
      return job;
    };
    let job = await readJob();
    if (!c.req.header("Accept")?.includes("text/event-stream")) {
      return await paged(query, (page) => listEvents(sql, id, page), presentEvent);
    }

    let after = serialSchema.safeParse(c.req.header("Last-Event-ID")).data ?? query.after ?? 0;
    return streamSSE(c, async (stream) => {
      try {
        for (let polls = 0; !stream.aborted; job = await readJob()) {
          const limit = Math.min(MAX_PAGE_ITEMS, job.eventCount - after);
          if (limit > 0) {
            for (const event of await listEvents(sql, id, { after, limit })) {
              const data = JSON.stringify(presentEvent(event));
              await stream.writeSSE({ id: String(after = event.id), data });
            }
            continue;
          }
          if (!isUnfinished(job.status)) return;
          if (polls++ % POLLS_PER_KEEP_ALIVE === 0) await stream.write(":\n\n");
          await stream.sleep(POLL_MS);
        }
      } catch (error) {
        if (stream.aborted) return;
        const data = JSON.stringify(problemOf(error, c.req.raw.signal));
        await stream.writeSSE({ event: "error", data });
      }
    });
  });
}
