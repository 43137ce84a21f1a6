import {
  deleteSchedule,
  getSchedule,
  listSchedules,
  type Schedule,
} from "../../core/store/schedules.ts";
import { scheduleRequestSchema } from "../../core/training/requests.ts";
import { runSchedule, saveSchedule, setAsideFor } from "../../core/training/schedules.ts";
import { byName, paged, pageOf, pageQuery } from "../_shared/paging.ts";
import { type App, route } from "../_shared/route.ts";
import type { Training } from "../_shared/training.ts";
import { presentSchedule, scheduleSchema } from "./resources.ts";

export function scheduleRoutes(app: App, training: Training): void {
  const { sql } = training.database;
  const describe = async (schedule: Schedule) =>
    presentSchedule(schedule, await setAsideFor(sql, schedule));

  route(app, {
    on: "PUT /v1/schedules/{name}",
    summary: "Create or replace a schedule",
    params: byName,
    body: scheduleRequestSchema,
    result: scheduleSchema,
  }, async ({ params, body }) => {
    const schedule = await saveSchedule(training, params.name, body);
    // Idle workers sleep until the first time that they know of.
    await training.database.announce();
    training.wake();
    return await describe(schedule);
  });

  route(app, {
    on: "GET /v1/schedules",
    summary: "List schedules",
    query: pageQuery(byName.shape.name),
    result: pageOf(scheduleSchema),
  }, async ({ query }) => {
    const { data, has_more } = await paged(query, (page) => listSchedules(sql, page), describe);
    return { data: await Promise.all(data), has_more };
  });

  route(app, {
    on: "POST /v1/schedules/{name}/run",
    summary: "Run a schedule now, if any example is new",
    params: byName,
    result: scheduleSchema,
  }, async ({ params }) => {
    const schedule = await runSchedule(training, params.name);
    training.wake();
    return await describe(schedule);
  });

  route(app, {
    on: "GET /v1/schedules/{name}",
    summary: "Describe a schedule",
    params: byName,
    result: scheduleSchema,
  }, async ({ params }) => describe(await getSchedule(sql, params.name)));

  route(app, {
    on: "DELETE /v1/schedules/{name}",
    summary: "Delete a schedule",
    params: byName,
  }, ({ params }) => deleteSchedule(sql, params.name));
}
