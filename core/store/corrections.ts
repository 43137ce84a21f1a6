/** Deleting and editing a corpus's examples. Deleting erases at once, also for running jobs. */
import { and, eq, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Corpus } from "./corpora.ts";
import type { Database, Sql } from "./database.ts";
import { NotFound } from "./errors.ts";
import { HELD_OUT_BELOW } from "./examples.ts";
import { dropUnseen } from "./landing.ts";
import { corpora, examples, uploads } from "./schema.ts";
import { idAt } from "./stretches.ts";
import type { IdRange } from "./types.ts";
import { hashOf, inputHashOf } from "./upload.ts";

/** Gives `work` the corpus as it is now, locked so that changes to it happen in turn. */
function changing<Result>(
  database: Database,
  { id, name }: Corpus,
  work: (tx: Sql, corpus: Corpus) => Promise<Result>,
): Promise<Result> {
  return database.transaction(async (tx) => {
    const [corpus] = await tx.select().from(corpora).where(eq(corpora.id, id)).for("no key update");
    if (!corpus) throw new NotFound(`There is no corpus named ${name}.`);
    return await work(tx, corpus);
  });
}

const rowOf = (corpus: Corpus, id: number) =>
  and(eq(examples.corpusId, corpus.id), eq(examples.id, id));

async function getExample(tx: Sql, corpus: Corpus, id: number) {
  const [row] = await tx.select().from(examples)
    .where(and(rowOf(corpus, id), isNotNull(examples.body)));
  if (row && id <= idAt(corpus)) return row;
  throw new NotFound(`Corpus ${corpus.name} has no example ${id}.`);
}

/** Its hash stays, so that uploads leave it out. What it replaced is erased with it. */
export function deleteExample(database: Database, corpus: Corpus, id: number): Promise<void> {
  return changing(database, corpus, async (tx, corpus) => {
    await getExample(tx, corpus, id);
    for (let ids = [id]; ids.length;) {
      const { rows } = await tx.execute<{ id: number }>(sql`
        update ${examples} set former = null, copy = abs(copy)
        where corpus_id = ${corpus.id} and replaced_by = any(${sql.param(ids)}) returning id`);
      ids = rows.map(({ id }) => id);
    }
    await tx.update(examples).set({ body: null }).where(rowOf(corpus, id));
    await tx.update(corpora).set({ deleted: corpus.deleted + 1 }).where(eq(corpora.id, corpus.id));
  });
}

/**
 * As if the examples had never come: they can be uploaded again, and what they replaced is back.
 * Returns how many there were.
 */
export function undoExamples(database: Database, corpus: Corpus, ids: IdRange): Promise<number> {
  return changing(database, corpus, async (tx, corpus) => {
    const inRange = sql`between ${ids.from} and ${Math.min(ids.to, idAt(corpus))}`;
    const update = async (change: SQL) =>
      (await tx.execute(sql`update ${examples} own set ${change} and corpus_id = ${corpus.id}`))
        .rowCount ?? 0;

    // A correction that was itself corrected hands what it replaced on to its successor.
    const successor = sql`(
      select replaced_by from ${examples} where corpus_id = ${corpus.id} and id = own.replaced_by)`;
    const handOn = sql`replaced_by = ${successor}
      where replaced_by ${inRange} and ${successor} is not null`;
    while (await update(handOn));

    await update(sql`former = null, copy = 0 where id ${inRange} and former is not null`);
    const erased = await update(
      sql`body = null, copy = 0 where id ${inRange} and body is not null`,
    );
    const back = await update(sql`body = former, former = null, replaced_by = null, copy = abs(copy)
      where replaced_by ${inRange} and former is not null and copy <> 0`);
    await tx.update(corpora)
      .set({ deleted: corpus.deleted + erased - back, reinstated: corpus.reinstated + back })
      .where(eq(corpora.id, corpus.id));
    await tx.delete(uploads)
      .where(sql`corpus_id = ${corpus.id} and first_id ${inRange} and last_id ${inRange}`);
    return erased;
  });
}

/**
 * The new example, which must fit the kind's schema, takes the next id, so that it is new to
 * models. Uploads leave the old one out.
 */
export function editExample(database: Database, corpus: Corpus, id: number, body: unknown) {
  return changing(database, corpus, async (tx, corpus) => {
    const old = await getExample(tx, corpus, id);
    const [inputHash, hash] = [inputHashOf(corpus, body), hashOf(JSON.stringify(body))];
    if (old.hash.replaceAll("-", "") === hash) return old;
    const heldOut = inputHash < HELD_OUT_BELOW;
    const split = heldOut ? "heldOut" : "train";
    const copy = sql`(
      select greatest(max(copy), 0) + 1 from ${examples} where corpus_id = ${corpus.id}
        and input_hash = ${inputHash} and hash = ${hash} and body is not null)`;
    await dropUnseen(tx, corpus);
    const place = { corpusId: corpus.id, id: idAt(corpus) + 1, heldOut, ordinal: corpus[split] };
    const [edited] = await tx.insert(examples).values({ ...place, inputHash, hash, copy, body })
      .returning();
    await tx.update(examples).set({ body: null, former: sql`body`, replacedBy: edited.id })
      .where(rowOf(corpus, id));
    await tx.update(corpora).set({ [split]: corpus[split] + 1, deleted: corpus.deleted + 1 })
      .where(eq(corpora.id, corpus.id));
    return edited;
  });
}
