/** The older rows that a landing replaces: outdated labels, and a derivation's last results. */
import { eq, sql } from "drizzle-orm";
import type { Corpus } from "./corpora.ts";
import type { Sql } from "./database.ts";
import { corpora, examples, jobNeeds, stagedExamples } from "./schema.ts";
import { idAt } from "./stretches.ts";
import type { IdRange } from "./types.ts";

/**
 * Replaces the older rows that share a text with the new `ids`, unless the file has them too.
 * Returns how many new rows did so, and how many old ones went.
 */
export async function relabel(tx: Sql, corpusId: number, upload: string, { from, to }: IdRange) {
  type Rival = { id: number; hash: string; successor: number; copies: number };
  // `order by` keeps each lookup on the index. Texts are compared because their hashes may collide.
  const { rows: rivals } = await tx.execute<Rival>(sql`
    select earlier.id, earlier.hash, successor, copies from (
      select input_hash, min(id) as successor, count(*)::integer as copies from ${examples}
      where corpus_id = ${corpusId} and id between ${from} and ${to} group by input_hash
    ) fresh, lateral (
      select id, hash, body from ${examples}
      where corpus_id = ${corpusId} and input_hash = fresh.input_hash order by hash, copy
    ) earlier
    where earlier.id < ${from} and normalize(earlier.body->>'text') = (
      select normalize(body->>'text') from ${examples}
      where corpus_id = ${corpusId} and id >= successor order by id limit 1)`);
  if (!rivals.length) return { relabelled: 0, replaced: 0 };

  const { rows: absent } = await tx.execute<{ hash: string }>(sql`
    select unnest(${sql.param(rivals.map(({ hash }) => hash))}::uuid[]) as hash
    except select hash from ${stagedExamples} where upload = ${upload}`);
  const outdated = new Set(absent.map(({ hash }) => hash));
  const replaced = rivals.filter(({ hash }) => outdated.has(hash));
  const successors = Object.fromEntries(replaced.map(({ id, successor }) => [id, successor]));
  // A negative copy lets a later upload bring the old label back.
  await tx.execute(sql`
    update ${examples} set former = body, body = null, copy = -copy,
      replaced_by = (${JSON.stringify(successors)}::jsonb ->> id::text)::integer
    where corpus_id = ${corpusId} and id = any(${sql.param(replaced.map(({ id }) => id))})`);
  const copies = new Map(replaced.map(({ successor, copies }) => [successor, copies]));
  return { relabelled: copies.values().reduce((a, b) => a + b, 0), replaced: replaced.length };
}

/** Drops what the derivation made before and has not staged again. Returns the corpus after that. */
export async function dropOutdated(tx: Sql, corpus: Corpus, upload: string, derivation: string) {
  const made = sql`corpus_id = ${corpus.id} and derivation = ${derivation} and body is not null`;
  const { rows } = await tx.execute<{ hash: string }>(sql`
    select hash from ${examples} where ${made}
    except select hash from ${stagedExamples} where upload = ${upload}`);
  if (!rows.length) return corpus;

  // An empty row stands as their successor, so that jobs can tell before from after.
  const [id, hash] = [idAt(corpus) + 1, derivation];
  const place = { corpusId: corpus.id, id, heldOut: false, ordinal: corpus.train };
  await tx.insert(examples).values({ ...place, inputHash: -1, hash, copy: 0 });
  const isRead = await tx.$count(jobNeeds, eq(jobNeeds.corpusId, corpus.id)) > 0;
  const { rowCount } = await tx.execute(sql`
    update ${examples}
    set former = ${isRead ? sql`body` : sql`null`}, body = null, copy = 0, replaced_by = ${id}
    where ${made} and hash = any(${sql.param(rows.map(({ hash }) => hash))})`);
  const [changed] = await tx.update(corpora)
    .set({ train: corpus.train + 1, deleted: corpus.deleted + 1 + (rowCount ?? 0) })
    .where(eq(corpora.id, corpus.id)).returning();
  return changed;
}
