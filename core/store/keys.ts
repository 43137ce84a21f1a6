/** Keys are stored only as hashes. */
import { eq } from "drizzle-orm";
import type { Sql } from "./database.ts";
import { keys } from "./schema.ts";

/** Returns the hash that stands: `sha256` only if no host stored one before. */
export async function adminKeyHashOr(db: Sql, sha256: string): Promise<string> {
  await db.insert(keys).values({ name: "admin", sha256 }).onConflictDoNothing();
  const [key] = await db.select().from(keys).where(eq(keys.name, "admin"));
  return key.sha256;
}
