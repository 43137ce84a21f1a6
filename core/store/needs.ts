import type { SQL } from "drizzle-orm";
import type { Database, Sql } from "./database.ts";
import { Conflict, isStillReferenced } from "./errors.ts";
import { jobNeeds } from "./schema.ts";

/** Runs a deletion, and names the job that stands in its way if the foreign keys refuse it. */
export async function deleteUnlessNeeded(
  database: Database,
  subject: string,
  need: SQL | undefined,
  deletion: (tx: Sql) => Promise<unknown>,
): Promise<void> {
  try {
    await database.transaction(deletion);
  } catch (error) {
    if (!isStillReferenced(error)) throw error;
    const [row] = await database.sql.select().from(jobNeeds).where(need).limit(1);
    const job = row ? `job ${row.jobId}` : "a job";
    throw new Conflict(`${subject} is needed by ${job}. Cancel it or let it finish first.`);
  }
}
