/**
 * Adds examples to a corpus. They are staged in short transactions as they arrive, so a slow sender
 * blocks nobody, and then join the corpus all at once.
 */
import { createHash } from "node:crypto";
import { and, eq, lt, notInArray, sql } from "drizzle-orm";
import { type CorpusKind, type ExampleOf, inputOf } from "../formats/examples.ts";
import { findCorpus } from "./corpora.ts";
import { type Database, ROWS_PER_STEP, type Sql } from "./database.ts";
import { HELD_OUT_BELOW } from "./examples.ts";
import { checkKind, land, landInSteps, type Staged, type Target } from "./landing.ts";
import { jobs, stagedExamples } from "./schema.ts";

export { checkKind };

const BATCH_CHARACTERS = 250_000;

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

type Batches = AsyncIterable<unknown[]> | Iterable<unknown[]>;

/** The examples must already fit their kind's schema. */
export async function addExamples(database: Database, target: Target, batches: Batches) {
  checkKind(await findCorpus(database.sql, target.name), target.kind);
  const upload = crypto.randomUUID();
  try {
    const staged = { upload, count: await stage(database.sql, upload, target, batches, 0) };
    const atOnce = () => database.transaction((tx) => land(tx, staged, target));
    if (!database.embedded) return await atOnce();
    return await inTurn(
      target.name,
      async () =>
        staged.count > ROWS_PER_STEP && await landInSteps(database, staged, target) ||
        await atOnce(),
    );
  } finally {
    await database.deleteInSteps(
      stagedExamples,
      eq(stagedExamples.upload, upload),
      stagedExamples.position,
    );
    await database.upkeep();
  }
}

const landings = new Map<string, Promise<unknown>>();

/** So that one upload does not make another, to the same corpus, start again. */
async function inTurn<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const mine = (landings.get(name) ?? Promise.resolve()).then(work, work);
  landings.set(name, mine);
  try {
    return await mine;
  } finally {
    if (landings.get(name) === mine) landings.delete(name);
  }
}

const countStaged = (db: Sql, upload: string) =>
  db.$count(stagedExamples, eq(stagedExamples.upload, upload));

export async function appendStaged(tx: Sql, jobId: string, target: Target, examples: unknown[]) {
  await stage(tx, jobId, target, [examples], await countStaged(tx, jobId));
}

export async function landStaged(tx: Sql, jobId: string, target: Target) {
  const staged: Staged = { upload: jobId, count: await countStaged(tx, jobId) };
  const { added, total } = await land(tx, staged, target);
  return { added, total };
}

export const hashOf = (json: string): string => sha256(json.normalize()).slice(0, 32);

export function inputHashOf({ kind, synthetic }: Target, example: unknown): number {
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
        const hash = hashOf(body);
        lines.push([position++, inputHashOf(target, example), hash, body].join("\t"));
        characters += body.length;
        if (characters > BATCH_CHARACTERS || lines.length >= ROWS_PER_STEP) await flush();
      }
    }
    await flush();
  } finally {
    await writing;
  }
  return position;
}

/** Clears what killed uploads left. */
export async function dropAbandonedUploads(db: Sql): Promise<void> {
  await db.delete(stagedExamples).where(and(
    lt(stagedExamples.createdAt, sql`now() - interval '1 day'`),
    notInArray(stagedExamples.upload, db.select({ id: jobs.id }).from(jobs)),
  ));
}
