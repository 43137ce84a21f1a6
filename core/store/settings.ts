import { and, asc, eq, gt } from "drizzle-orm";
import type { Sql } from "./database.ts";
import { Conflict, NotFound } from "./errors.ts";
import { settings } from "./schema.ts";
import type { Page } from "./types.ts";

export const MAX_SETTINGS = 10_000;
/** What an index entry can hold. */
const MAX_KEY_BYTES = 2_000;

const entryAt = (collection: string, key: string) =>
  and(eq(settings.collection, collection), eq(settings.key, key));

export function listSettings(db: Sql, collection: string, { after = "", limit }: Page<string>) {
  return db.select({ key: settings.key, entry: settings.entry }).from(settings)
    .where(and(eq(settings.collection, collection), gt(settings.key, after)))
    .orderBy(asc(settings.key)).limit(limit);
}

/** `tx` must be a transaction: an entry past the limit is undone by throwing. */
export async function putSetting(tx: Sql, collection: string, key: string, entry: unknown) {
  if (new TextEncoder().encode(key).length > MAX_KEY_BYTES) {
    throw new Conflict(`The entry's key is over ${MAX_KEY_BYTES} bytes, the limit.`);
  }
  await tx.insert(settings).values({ collection, key, entry })
    .onConflictDoUpdate({ target: [settings.collection, settings.key], set: { entry } });
  if (await tx.$count(settings, eq(settings.collection, collection)) > MAX_SETTINGS) {
    throw new Conflict(`There are already ${MAX_SETTINGS} ${collection}, the limit.`);
  }
}

export async function deleteSetting(db: Sql, collection: string, key: string): Promise<void> {
  const { rowCount } = await db.delete(settings).where(entryAt(collection, key));
  if (!rowCount) throw new NotFound(`None of the ${collection} has the key ${key}.`);
}
