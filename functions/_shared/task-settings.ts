/** The routes of a task's stored settings, such as `/v1/phrasings`. */
import { z } from "zod";
import { readableText } from "../../core/formats/examples.ts";
import {
  deleteSetting,
  listSettings,
  MAX_SETTINGS,
  putSetting,
} from "../../core/store/settings.ts";
import type { StoredSettings } from "../../core/tasks/task.ts";
import { paged, pageOf, pageQuery } from "./paging.ts";
import { type App, route } from "./route.ts";
import type { Runtime } from "./runtime.ts";

const keySchema = readableText(2_000);

export function settingRoutes(
  app: App,
  { database, recent }: Runtime,
  settings: StoredSettings<unknown>,
): void {
  const { name, schema } = settings;
  const stored = schema.safeExtend({ key: z.string() });
  const present = ({ key, entry }: { key: string; entry: unknown }) => ({
    key,
    ...entry as object,
  });

  route(app, {
    on: `GET /v1/${name}`,
    summary: `List the stored ${name}`,
    query: pageQuery(keySchema),
    result: pageOf(stored),
  }, ({ query }) => paged(query, (page) => listSettings(database.sql, name, page), present));

  route(app, {
    on: `PUT /v1/${name}`,
    summary: `Add one of the ${name}, or replace the one with its key`,
    body: schema,
    result: stored,
  }, async ({ body: entry }) => {
    const key = settings.key(entry);
    await database.transaction((tx) => putSetting(tx, name, key, entry));
    recent.forget();
    return present({ key, entry });
  });

  route(app, {
    on: `DELETE /v1/${name}/{key}`,
    summary: `Delete one of the ${name}`,
    params: z.object({ key: keySchema }),
  }, async ({ params }) => {
    await deleteSetting(database.sql, name, params.key);
    recent.forget();
  });
}

/** A function that applies the stored entries to an input. */
export async function currentSettings(
  { database, recent }: Pick<Runtime, "database" | "recent">,
  settings?: StoredSettings<unknown>,
): Promise<(input: unknown) => unknown> {
  if (!settings) return (input) => input;
  const entries = await recent.get(`settings ${settings.name}`, async () => {
    const rows = await listSettings(database.sql, settings.name, { limit: MAX_SETTINGS });
    return rows.map(({ entry }) => entry);
  });
  return (input) => entries.length ? settings.apply(input, entries) : input;
}
