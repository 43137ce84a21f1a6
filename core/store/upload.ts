/**
 * Adds examples to a corpus. They are staged in short transactions as they arrive, so a slow sender
 * blocks nobody, and then join the corpus in one.
 */
import { createHash } from "node:crypto";
import { eq, lt, sql } from "drizzle-orm";
import { type CorpusKind, type ExampleOf, inputOf } from "../formats/examples.ts";
import { type Corpus, findCorpus, totalOf } from "./corpora.ts";
import type { Database, Sql } from "./database.ts";
import { Conflict } from "./errors.ts";
import { HELD_OUT_BELOW } from "./examples.ts";
import { corpora, examples, stagedExamples } from "./schema.ts";

const BATCH_CHARACTERS = 500_000;
/** Above this many rows, the planner needs fresh statistics to choose well. */
const LARGE_UPLOAD = 1_000;

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

export async function addExamples<Kind extends CorpusKind>(
  database: Database,
  name: string,
  kind: Kind,
  batches: AsyncIterable<ExampleOf<Kind>[]> | Iterable<ExampleOf<Kind>[]>,
): Promise<{ added: number; total: number; ids: { from: number; to: number } | null }> {
  checkKind(await findCorpus(database.sql, name), kind);
  const upload = crypto.randomUUID();
  try {
    const count = await stage(database, upload, kind, batches);
    if (count > LARGE_UPLOAD) {
      await database.sql.execute(sql`analyze ${stagedExamples}, ${examples}`);
    }
    const result = await database.transaction((tx) => land(tx, upload, count, name, kind));
    if (result.added > LARGE_UPLOAD) await database.sql.execute(sql`analyze ${examples}`);
    return result;
  } finally {
    await database.sql.delete(stagedExamples).where(eq(stagedExamples.upload, upload));
    await database.upkeep();
  }
}

function checkKind(corpus: Corpus | undefined, kind: CorpusKind): void {
  if (corpus && corpus.kind !== kind) {
    throw new Conflict(`Corpus ${corpus.name} is of kind ${corpus.kind}, not ${kind}.`);
  }
}

async function stage<Kind extends CorpusKind>(
  database: Database,
  upload: string,
  kind: Kind,
  batches: AsyncIterable<ExampleOf<Kind>[]> | Iterable<ExampleOf<Kind>[]>,
): Promise<number> {
  let count = 0;
  let characters = 0;
  let lines: string[] = [];
  let writing: Promise<unknown> = Promise.resolve();
  const flush = async () => {
    await writing;
    // One batch is written while the next is parsed. JSON holds no raw tab or line break.
    writing = database.sql.execute(sql`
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
        const inputHash = parseInt(sha256(inputOf(kind, example)).slice(0, 12), 16);
        lines.push(`${count++}\t${inputHash}\t${sha256(body.normalize()).slice(0, 32)}\t${body}`);
        if ((characters += body.length) > BATCH_CHARACTERS) await flush();
      }
    }
    await flush();
  } finally {
    await writing;
  }
  return count;
}

async function land(tx: Sql, upload: string, count: number, name: string, kind: CorpusKind) {
  // The update changes nothing. It locks the row, so that uploads to one corpus land in turn.
  const [corpus] = await tx.insert(corpora).values({ name, kind })
    .onConflictDoUpdate({ target: corpora.name, set: { name } }).returning();
  checkKind(corpus, kind);
  if (await tx.$count(stagedExamples, eq(stagedExamples.upload, upload)) !== count) {
    throw new Conflict("The upload took over a day, the limit, and was dropped.");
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
  const [grown] = await tx.update(corpora)
    .set({ train: corpus.train + added.train, heldOut: corpus.heldOut + added.held_out })
    .where(eq(corpora.id, corpus.id)).returning();
  const [from, to] = [corpus.train + corpus.heldOut + 1, grown.train + grown.heldOut];
  return { added: to - from + 1, total: totalOf(grown), ids: from <= to ? { from, to } : null };
}

/** Clears what killed uploads left. */
export async function dropAbandonedUploads(db: Sql): Promise<void> {
  await db.delete(stagedExamples).where(
    lt(stagedExamples.createdAt, sql`now() - interval '1 day'`),
  );
}
