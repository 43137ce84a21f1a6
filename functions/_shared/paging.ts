import { z } from "zod";
import { nameSchema } from "../../core/formats/names.ts";
import type { Page } from "../../core/store/types.ts";
import { MAX_PAGE_ITEMS } from "./limits.ts";

export const byName = z.object({ name: nameSchema });
/** An id or a version number in a URL. */
export const serialSchema = z.coerce.number().int().min(0).max(2e9);

export function pageQuery<Key extends z.ZodType>(key: Key) {
  return z.strictObject({
    after: key.optional(),
    limit: z.coerce.number().int().min(1).max(MAX_PAGE_ITEMS).default(100),
  });
}

export function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({ data: z.array(item), has_more: z.boolean() });
}

export async function paged<Key, Row, Item>(
  { after, limit }: Page<Key>,
  list: (page: Page<Key>) => Promise<Row[]>,
  present: (row: Row) => Item,
): Promise<{ data: Item[]; has_more: boolean }> {
  const rows = await list({ after, limit: limit + 1 });
  return { data: rows.slice(0, limit).map(present), has_more: rows.length > limit };
}
