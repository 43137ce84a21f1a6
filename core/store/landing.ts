/**
 * Moves staged examples into a corpus. Readers see only the examples that the corpus's counters
 * cover, so rows can be added in steps, and then appear all at once.
 */
import { and, eq, gt, type SQL, sql } from "drizzle-orm";
import type { CorpusKind } from "../formats/examples.ts";
import { type Corpus, findCorpus, totalOf } from "./corpora.ts";
import { type Database, ROWS_PER_STEP, type Sql } from "./database.ts";
import { Conflict } from "./errors.ts";
import { HELD_OUT_BELOW } from "./examples.ts";
import { dropOutdated, relabel } from "./replacing.ts";
import { corpora, examples, stagedExamples, uploads } from "./schema.ts";

export interface Target {
  name: string;
  kind: CorpusKind;
  synthetic?: boolean;
  /** The file's name or the method's, for the list of uploads. */
  source?: string;
  /** Examples that were deleted one by one are added again. */
  restore?: boolean;
  /** A text's new label replaces those that it had. */
  relabel?: boolean;
  /** A hash that marks the rows. Those with the same mark that do not come again are dropped. */
  derivation?: string;
}

/** The positions from 0 up to `count` that were staged under an id. */
export interface Staged {
  upload: string;
  count: number;
}

type Size = Pick<Corpus, "id" | "train" | "heldOut">;

/** A corpus's size during a landing, and how many rows were left out as deleted. */
type Progress = Size & { deletedBefore?: number };

/** After adding more, the planner needs fresh statistics to choose well for the jobs' queries. */
const LARGE_UPLOAD = 1_000;

const lastId = ({ train, heldOut }: Size) => train + heldOut;

export function checkKind(corpus: Corpus | undefined, kind: CorpusKind): void {
  if (corpus && corpus.kind !== kind) {
    throw new Conflict(`Corpus ${corpus.name} is of kind ${corpus.kind}, not ${kind}.`);
  }
}

/** In the caller's one transaction. */
export async function land(tx: Sql, staged: Staged, target: Target) {
  // The update changes nothing. It locks the row, so that uploads to one corpus land in turn.
  let [corpus] = await tx.insert(corpora).values({ name: target.name, kind: target.kind })
    .onConflictDoUpdate({ target: corpora.name, set: { kind: corpora.kind } }).returning();
  checkKind(corpus, target.kind);
  await dropUnseen(tx, corpus);
  if (target.derivation) corpus = await dropOutdated(tx, corpus, staged.upload, target.derivation);
  const size = await addRange(tx, staged, target, corpus, { from: 0, to: staged.count });
  return await reveal(tx, staged, target, corpus, size);
}

/**
 * For the embedded database, whose one session no transaction should keep for long. Returns nothing
 * if the corpus was changed meanwhile, as by a job that derives it.
 */
export async function landInSteps(database: Database, staged: Staged, target: Target) {
  const before = await findCorpus(database.sql, target.name);
  checkKind(before, target.kind);
  const start = before ?? { id: await reserveId(database.sql), train: 0, heldOut: 0 };
  let size: Progress | undefined = start;
  const isUntouched = async (tx: Sql) => {
    const now = await findCorpus(tx, target.name);
    if (now) return now.id === start.id && lastId(now) === lastId(start);
    return !before && !await tx.$count(corpora, eq(corpora.id, start.id));
  };
  const isIntact = async (tx: Sql, size: Size) => {
    const last = and(eq(examples.corpusId, size.id), eq(examples.id, lastId(size)));
    return await isUntouched(tx) && (!lastId(size) || await tx.$count(examples, last) > 0);
  };

  // How often each example has come in the steps so far.
  const tally = sql`${sql.identifier(`tally ${staged.upload}`)}`;
  await database.sql.execute(
    sql`create temporary table ${tally} (hash uuid primary key, copies integer)`,
  );
  try {
    for (let from = 0; size && from < staged.count; from += ROWS_PER_STEP) {
      const soFar: Progress = size;
      const to = Math.min(staged.count, from + ROWS_PER_STEP);
      size = await database.transaction(async (tx) => {
        if (!await isIntact(tx, soFar)) return;
        if (!from) await dropUnseen(tx, start);
        // The commit that reveals the rows flushes them too.
        await tx.execute(sql`set local synchronous_commit = off`);
        return await addRange(tx, staged, target, soFar, { from, to, tally });
      });
    }
  } finally {
    await database.sql.execute(sql`drop table ${tally}`);
  }
  return await database.transaction(async (tx) => {
    if (!size || !await isIntact(tx, size)) return;
    await tx.insert(corpora).values({ id: start.id, name: target.name, kind: target.kind })
      .onConflictDoNothing();
    await tx.execute(sql`set local default_statistics_target = 10`);
    await keepToIndexes(tx);
    return await reveal(tx, staged, target, start, size);
  });
}

async function reserveId(db: Sql): Promise<number> {
  const next = sql`select nextval(pg_get_serial_sequence('ieum.corpora', 'id'))::integer as id`;
  return (await db.execute<{ id: number }>(next)).rows[0].id;
}

/** What a landing in steps left when it was cut off. */
export function dropUnseen(tx: Sql, corpus: Size) {
  return tx.delete(examples)
    .where(and(eq(examples.corpusId, corpus.id), gt(examples.id, lastId(corpus))));
}

/**
 * Statistics know nothing of rows that are still arriving, and a wrong plan here is quadratic.
 * These settings leave each lookup that has an `order by` just one index to use.
 */
const keepToIndexes = (tx: Sql) =>
  tx.execute(sql`set local enable_seqscan = off; set local enable_sort = off; set local jit = off`);

/**
 * Adds those of the staged positions that the corpus lacks. An example that a file repeats is kept
 * as copies 1, 2, …, so one is new if the corpus has no copy of that number, live or deleted.
 */
async function addRange(
  tx: Sql,
  { upload }: Staged,
  { restore, derivation }: Target,
  size: Progress,
  { from, to, tally }: { from: number; to: number; tally?: SQL },
) {
  await keepToIndexes(tx);
  const copiesBefore = tally && sql`(select copies from ${tally} where hash = numbered.hash)`;
  const tallied = tally && sql`, tallied as (
    insert into ${tally} select hash, count(*) from staged group by hash
    on conflict (hash) do update set copies = ${tally}.copies + excluded.copies)`;
  // Null if the corpus has no such copy.
  const isLive = sql`(
    select bool_or(body is not null) from (
      select body from ${examples}
      where corpus_id = ${size.id} and input_hash = page.input_hash and hash = page.hash
        and copy between page.copy and page.copy order by copy
    ) same)`;

  type Counts = Record<"read" | "deleted" | "train" | "held", number>;
  const { rows: [found] } = await tx.execute<Counts>(sql`
    with staged as materialized (
      select * from ${stagedExamples}
      where upload = ${upload} and position >= ${from} and position < ${to}
    )${tallied}, numbered as (
      select *, row_number() over (partition by hash order by position) as nth from staged
    ), page as (
      select *, (nth + coalesce(${copiesBefore ?? sql`0`}, 0))::integer as copy from numbered
    ), arrived as materialized (
      select *, input_hash < ${HELD_OUT_BELOW} as held_out,
        ${lastId(size) ? isLive : sql`null::boolean`} as is_live
      from page
    ), added as (
      insert into ${examples} (corpus_id, id, held_out, ordinal, input_hash, hash, copy, body,
        derivation)
      select ${size.id}, ${lastId(size)} + count(*) over so_far, held_out,
        case when held_out
          then ${size.heldOut - 1} + count(*) filter (where held_out) over so_far
          else ${size.train - 1} + count(*) filter (where not held_out) over so_far end,
        input_hash, hash, copy, body, ${derivation ?? null}::uuid
      from arrived where ${restore ? sql`is_live is not true` : sql`is_live is null`}
      window so_far as (order by position rows unbounded preceding)
      returning held_out
    )
    select (select count(*) from arrived)::integer as read,
      (select count(*) from arrived where not is_live)::integer as deleted,
      count(*) filter (where not held_out)::integer as train,
      count(*) filter (where held_out)::integer as held
    from added`);
  if (found.read !== to - from) {
    throw new Conflict("The upload took over a day, the limit, and was dropped.");
  }
  return {
    id: size.id,
    train: size.train + found.train,
    heldOut: size.heldOut + found.held,
    deletedBefore: (size.deletedBefore ?? 0) + (restore ? 0 : found.deleted),
  };
}

async function reveal(tx: Sql, staged: Staged, target: Target, before: Size, after: Progress) {
  const { id, train, heldOut, deletedBefore = 0 } = after;
  if (train - before.train > LARGE_UPLOAD) await tx.execute(sql`analyze (skip_locked) ${examples}`);
  const [from, to] = [lastId(before) + 1, lastId(after)];
  const ids = from <= to ? { from, to } : null;
  const { relabelled, replaced } = target.relabel && ids && from > 1
    ? await relabel(tx, id, staged.upload, ids)
    : { relabelled: 0, replaced: 0 };
  const deleted = sql`${corpora.deleted} + ${replaced}`;
  const [grown] = await tx.update(corpora)
    .set({ train, heldOut, deleted, synthetic: target.synthetic || undefined })
    .where(eq(corpora.id, id)).returning();
  if (ids) {
    await tx.insert(uploads)
      .values({ corpusId: id, firstId: from, lastId: to, relabelled, source: target.source });
  }
  const landed = to - from + 1;
  return {
    added: landed - relabelled,
    already_there: staged.count - landed - deletedBefore,
    relabelled,
    deleted_before: deletedBefore,
    total: totalOf(grown),
    ids,
  };
}
