import { asc, eq, gt, sql } from "drizzle-orm";
import type { Database, Sql } from "./database.ts";
import { NotFound } from "./errors.ts";
import { deleteUnlessNeeded } from "./needs.ts";
import { requireUnscheduled } from "./schedules.ts";
import { corpora, examples, jobNeeds } from "./schema.ts";
import type { FrozenCorpus, Page } from "./types.ts";

export type Corpus = typeof corpora.$inferSelect;

export const totalOf = (corpus: Corpus) => corpus.train + corpus.heldOut - corpus.deleted;

export function freeze({ id, name, train, heldOut }: FrozenCorpus): FrozenCorpus {
  return { id, name, train, heldOut };
}

export async function findCorpus(db: Sql, name: string): Promise<Corpus | undefined> {
  return (await db.select().from(corpora).where(eq(corpora.name, name)))[0];
}

export async function getCorpus(db: Sql, name: string): Promise<Corpus> {
  const corpus = await findCorpus(db, name);
  if (!corpus) throw new NotFound(`There is no corpus named ${name}.`);
  return corpus;
}

export function listCorpora(db: Sql, { after = "", limit }: Page<string>): Promise<Corpus[]> {
  return db.select().from(corpora).where(gt(corpora.name, after))
    .orderBy(asc(corpora.name)).limit(limit);
}

export async function deleteCorpus(database: Database, name: string): Promise<void> {
  const { id } = await getCorpus(database.sql, name);
  await requireUnscheduled(database.sql, `Corpus ${name}`, ({ corpora }) => corpora.includes(name));
  await deleteUnlessNeeded(database, `Corpus ${name}`, eq(jobNeeds.corpusId, id), async (tx) => {
    await tx.delete(corpora).where(eq(corpora.id, id));
    // No foreign key does this, because checking one would double the cost of an upload.
    if (!database.embedded) await tx.delete(examples).where(eq(examples.corpusId, id));
  });
  if (database.embedded) await dropExamples(database, id);
}

const dropExamples = (database: Database, corpusId: number) =>
  database.deleteInSteps(examples, eq(examples.corpusId, corpusId), examples.id);

/**
 * Erases what a kill left of a corpus that was being deleted or made in steps. Only for the
 * embedded database, as it starts.
 */
export async function dropOrphanedExamples(database: Database): Promise<void> {
  const { rows } = await database.sql.execute<{ id: number }>(sql`
    with recursive used (id) as (
      select min(corpus_id) from ${examples}
      union select (select min(corpus_id) from ${examples} where corpus_id > used.id) from used
    )
    select id from used where id is not null except select id from ${corpora}`);
  for (const { id } of rows) await dropExamples(database, id);
}
