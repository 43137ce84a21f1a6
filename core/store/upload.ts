/**
 * Adds examples to a corpus. They are staged in short transactions as they arrive, so a slow sender
 * blocks nobody, and then join the corpus in one.
 */
import { createHash } from "node:crypto";
import { and, eq, lt, notInArray, sql } from "drizzle-orm";
import { type CorpusKind, type ExampleOf, inputOf } from "../formats/examples.ts";
import { type Corpus, findCorpus, totalOf } from "./corpora.ts";
import type { Database, Sql } from "./database.ts";
import { Conflict } from "./errors.ts";
import { HELD_OUT_BELOW } from "./examples.ts";
import { corpora, examples, jobs, stagedExamples } from "./schema.ts";

const BATCH_CHARACTERS = 500_000;
/** Above this many rows, the planner needs fresh statistics to choose well. */
const LARGE_UPLOAD = 1_000;

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

export interface Target {
  name: string;
  kind: CorpusKind;
  synthetic?: boolean;
}

type Batches = AsyncIterable<unknown[]> | Iterable<unknown[]>;

/** The examples must already fit their kind's schema. */
export async function addExamples(database: Database, target: Target, batches: Batches) {
  checkKind(await findCorpus(database.sql, target.name), target.kind);
  const upload = crypto.randomUUID();
  try {
    const count = await stage(database.sql, upload, target, batches, 0);
    return await database.transaction((tx) => land(tx, upload, target, count));
  } finally {
    await database.sql.delete(stagedExamples).where(eq(stagedExamples.upload, upload));
    await database.upkeep();
  }
}

const countStaged = (db: Sql, upload: string) =>
  db.$count(stagedExamples, eq(stagedExamples.upload, upload));

export async function appendStaged(tx: Sql, jobId: string, target: Target, examples: unknown[]) {
  await stage(tx, jobId, target, [examples], await countStaged(tx, jobId));
}

export async function landStaged(tx: Sql, jobId: string, target: Target) {
  const { added, total } = await land(tx, jobId, target, await countStaged(tx, jobId));
  return { added, total };
}

export function checkKind(corpus: Corpus | undefined, kind: CorpusKind): void {
  if (corpus && corpus.kind !== kind) {
    throw new Conflict(`Corpus ${corpus.name} is of kind ${corpus.kind}, not ${kind}.`);
  }
}

function inputHashOf({ kind, synthetic }: Target, example: unknown): number {
  const hash = parseInt(sha256(inputOf(kind, example as ExampleOf<CorpusKind>)).slice(0, 12), 16);
  return synthetic && hash < HELD_OUT_BELOW ? hash + HELD_OUT_BELOW : hash;
}

/** Returns the position after the last. */
async function stage(db: Sql, upload: string, target: Target, batches: Batches, position: number) {
  let characters = 0;
  let lines: string[] = [];
  let writing: Promise<unknown> = Promise.resolve();
  const flush = async () => {
    await writing;
    // One batch is written while the next is parsed. JSON holds no raw tab or line break.
    writing = db.execute(sql`
      insert into ${stagedExamples} (upload, position, input_hash, hash, body)
      select ${upload}::uuid, field[1]::integer, field[2]::bigint, field[3]::uuid, field[4]::json
      from string_to_table(${lines.join("\n")}, chr(10)) line, string_to_array(line, chr(9)) field
    `).execute();
    writing.catch(() => {});
    lines = [];
    characters = 0;
  };
  try {
    for await (const batch of batches) {
      for (const example of batch) {
        const body = JSON.stringify(example);
        const hash = sha256(body.normalize()).slice(0, 32);
        lines.push([position++, inputHashOf(target, example), hash, body].join("\t"));
        if ((characters += body.length) > BATCH_CHARACTERS) await flush();
      }
    }
    await flush();
  } finally {
    await writing;
  }
  return position;
}

async function land(tx: Sql, upload: string, { name, kind, synthetic }: Target, count: number) {
  // The update changes nothing. It locks the row, so that uploads to one corpus land in turn.
  const [corpus] = await tx.insert(corpora).values({ name, kind })
    .onConflictDoUpdate({ target: corpora.name, set: { kind: corpora.kind } }).returning();
  checkKind(corpus, kind);
  if (await countStaged(tx, upload) !== count) {
    throw new Conflict("The upload took over a day, the limit, and was dropped.");
  }
  if (count > LARGE_UPLOAD) {
    await tx.execute(sql`analyze (skip_locked) ${stagedExamples}, ${examples}`);
  }
  const { rows: [added] } = await tx.execute<{ train: number; held_out: number }>(sql`
    with arrived as (
      select *, input_hash < ${HELD_OUT_BELOW} as held_out,
        row_number() over (partition by hash order by position) as copy
      from ${stagedExamples} where upload = ${upload}
    ), added as (
      insert into ${examples} (corpus_id, id, held_out, ordinal, input_hash, hash, copy, body)
      select ${corpus.id}, ${corpus.train + corpus.heldOut} + count(*) over so_far, held_out,
        case when held_out
          then ${corpus.heldOut - 1} + count(*) filter (where held_out) over so_far
          else ${corpus.train - 1} + count(*) filter (where not held_out) over so_far end,
        input_hash, hash, copy, body
      from arrived
      where not exists (
        select from ${examples} old where old.corpus_id = ${corpus.id}
          and (old.input_hash, old.hash, old.copy) = (arrived.input_hash, arrived.hash, arrived.copy))
      window so_far as (order by position rows unbounded preceding)
      returning held_out
    )
    select count(*) filter (where not held_out)::integer as train,
      count(*) filter (where held_out)::integer as held_out
    from added`);
  if (added.train > LARGE_UPLOAD) await tx.execute(sql`analyze (skip_locked) ${examples}`);
  const [grown] = await tx.update(corpora).set({
    train: corpus.train + added.train,
    heldOut: corpus.heldOut + added.held_out,
    synthetic: corpus.synthetic || synthetic,
  }).where(eq(corpora.id, corpus.id)).returning();
  const [from, to] = [corpus.train + corpus.heldOut + 1, grown.train + grown.heldOut];
  return { added: to - from + 1, total: totalOf(grown), ids: from <= to ? { from, to } : null };
}

/** Clears what killed uploads left. */
export async function dropAbandonedUploads(db: Sql): Promise<void> {
  await db.delete(stagedExamples).where(and(
    lt(stagedExamples.createdAt, sql`now() - interval '1 day'`),
    notInArray(stagedExamples.upload, db.select({ id: jobs.id }).from(jobs)),
  ));
}
