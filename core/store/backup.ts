/**
 * The whole store as lines of text, for either kind of database to read back. A header line is
 * followed by lines of a table's name, a tab, and some of its rows as a JSON array. The last line
 * gives the number of lines before it, and their SHA-256.
 */
import { createHash } from "node:crypto";
import { and, eq, getTableName, ne, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { UnreadableFile } from "../formats/errors.ts";
import { linesOf } from "../formats/lines.ts";
import { checkExamples, checkRestored, damaged } from "./backup-checks.ts";
import type { Database, Sql } from "./database.ts";
import { Conflict, driverError } from "./errors.ts";
import * as schema from "./schema.ts";
import { discardSnapshot, pinChunks } from "./snapshots.ts";

const HEADER = "ieum backup 2";
const TRAILER = /^end\t(\d+)\t([0-9a-f]{64})$/;
/** Releases 0.1 and 0.2 wrote format 1, whose last line is a bare `end`. */
const FIRST_HEADER = "ieum backup 1";
const MAX_LINE_CHARACTERS = 500_000_000;
const ROWS_PER_LINE = 400;

/** Each after those that it refers to. Keys stay with the deployment that made them. */
const tables = [
  schema.settings,
  schema.corpora,
  schema.uploads,
  schema.examples,
  schema.stagedExamples,
  schema.chunks,
  schema.snapshots,
  schema.snapshotChunks,
  schema.models,
  schema.versions,
  schema.starters,
  schema.jobs,
  schema.jobNeeds,
  schema.checkpoints,
  schema.events,
  schema.schedules,
];

/** Passes the backup to `save`, perhaps twice: it must keep nothing of a stream that fails. */
export async function backUp<Saved>(
  database: Database,
  save: (lines: AsyncIterable<string>) => Promise<Saved>,
): Promise<Saved> {
  try {
    if (database.embedded) return await save(sealed(inSteps(database)));
  } catch (error) {
    if (!(error instanceof Overtaken)) throw error;
  }
  return await database.transaction((tx) => save(sealed(atOnce(tx))));
}

async function* sealed(lines: AsyncIterable<string>): AsyncGenerator<string> {
  const hash = createHash("sha256");
  let count = 0;
  for await (const line of lines) {
    hash.update(line);
    count++;
    yield line;
  }
  yield `end\t${count}\t${hash.digest("hex")}\n`;
}

const lineOf = (table: PgTable, rows: Record<string, unknown>[]) =>
  `${getTableName(table)}\t[${rows.map(({ row }) => row).join()}]\n`;

async function* allOf(tx: Sql, table: PgTable): AsyncGenerator<string> {
  await tx.execute(sql`declare dump cursor for select row_to_json(t)::text as row from ${table} t`);
  for (;;) {
    const count = table === schema.chunks ? 4 : ROWS_PER_LINE;
    const { rows } = await tx.execute(sql.raw(`fetch ${count} dump`));
    if (!rows.length) break;
    yield lineOf(table, rows);
  }
  await tx.execute(sql`close dump`);
}

async function* atOnce(tx: Sql): AsyncGenerator<string> {
  await tx.execute(sql`set transaction isolation level repeatable read, read only`);
  yield `${HEADER}\n`;
  for (const table of tables) yield* allOf(tx, table);
}

/** Something that a backup in steps had yet to read was deleted. */
class Overtaken extends Error {}

/**
 * For the embedded database, whose one session no transaction should keep for long. A short one
 * reads the small tables. The large ones only ever gain or lose rows, so their rows of that moment
 * can be read afterwards, unless a user deletes some first.
 */
async function* inSteps(database: Database): AsyncGenerator<string> {
  const { chunks, corpora, events, examples, jobs, stagedExamples } = schema;
  const large: PgTable[] = [chunks, events, examples, stagedExamples];
  const moment = await database.transaction(async (tx) => {
    const lines = [];
    for (const table of tables) {
      if (!large.includes(table)) lines.push(...await Array.fromAsync(allOf(tx, table)));
    }
    const emitted = tx.$count(stagedExamples, sql`upload = ${jobs}.id`);
    return {
      lines,
      corpora: await tx.select().from(corpora),
      jobs: await tx.select({ id: jobs.id, events: jobs.eventCount, emitted }).from(jobs),
      pinned: await pinChunks(tx),
    };
  });

  async function line(table: PgTable, where: SQL, count: number): Promise<string> {
    const { rows } = await database.sql
      .execute(sql`select row_to_json(t)::text as row from ${table} t where ${where}`);
    if (rows.length !== count) throw new Overtaken();
    return lineOf(table, rows);
  }
  async function* range(table: PgTable, key: SQL, first: number, count: number) {
    for (let done = 0; done < count; done += ROWS_PER_LINE) {
      const size = Math.min(ROWS_PER_LINE, count - done);
      const from = first + done;
      yield await line(table, sql`${key} between ${from} and ${from + size - 1}`, size);
    }
  }

  yield `${HEADER}\n`;
  try {
    for (const hash of moment.pinned.hashes) yield await line(chunks, sql`sha256 = ${hash}`, 1);
  } finally {
    await discardSnapshot(database.sql, moment.pinned);
  }
  yield* moment.lines;
  for (const { id, train, heldOut, deleted, reinstated } of moment.corpora) {
    yield* range(examples, sql`corpus_id = ${id} and id`, 1, train + heldOut);
    const isWhole = and(
      eq(corpora.id, id),
      eq(corpora.deleted, deleted),
      eq(corpora.reinstated, reinstated),
    );
    if (!await database.sql.$count(corpora, isWhole)) throw new Overtaken();
  }
  for (const job of moment.jobs) {
    yield* range(events, sql`job_id = ${job.id} and id`, 1, job.events);
    yield* range(stagedExamples, sql`upload = ${job.id} and position`, 0, job.emitted);
  }
}

/** Replaces the starter models, and refuses a store that holds anything else. */
export async function readBackup(tx: Sql, text: AsyncIterable<string>): Promise<void> {
  await tx.execute(sql`lock table ${sql.join(tables, sql`, `)} in exclusive mode`);
  const inUse = await tx.$count(schema.corpora) + await tx.$count(schema.jobs) +
    await tx.$count(schema.schedules) + await tx.$count(schema.settings) +
    await tx.$count(schema.versions, ne(schema.versions.origin, "starter"));
  if (inUse) throw new Conflict("This database already holds data. Restore into a new one.");
  for (const table of tables.toReversed()) await tx.delete(table);

  let number = 0;
  let [isSealed, trailer] = [true, ""];
  const hash = createHash("sha256");
  for await (const lines of linesOf(text, MAX_LINE_CHARACTERS)) {
    for (const line of lines) {
      if (trailer) throw damaged(`it goes on after its end, at line ${number}`);
      if (++number === 1) isSealed = hasSeal(line);
      else if (/^end\b/.test(line)) trailer = line;
      else await restoreRows(tx, line, number, isSealed);
      if (isSealed && !trailer) hash.update(`${line}\n`);
    }
  }
  const [, count, sha256] = TRAILER.exec(trailer) ?? [];
  if (isSealed ? !count : trailer !== "end") {
    throw new UnreadableFile(`The backup is cut short, at line ${number}.`);
  }
  if (!isSealed) await checkRestored(tx);
  else if (number !== +count + 1) throw damaged(`it has ${number} lines, not ${+count + 1}`);
  else if (hash.digest("hex") !== sha256) throw damaged("its contents do not match its checksum");

  for (const table of [schema.corpora, schema.snapshots, schema.models, schema.versions]) {
    const name = `${schema.ieum.schemaName}.${getTableName(table)}`;
    await tx.execute(
      sql`select setval(pg_get_serial_sequence(${name}, 'id'), max(id)) from ${table}`,
    );
  }
}

function hasSeal(header: string): boolean {
  if (header === HEADER || header === FIRST_HEADER) return header === HEADER;
  throw new UnreadableFile(
    /^ieum backup \d+$/.test(header)
      ? "The backup is of a later release. Upgrade Ieum to restore it."
      : `The file does not start with "${HEADER}", as a backup does.`,
  );
}

async function restoreRows(tx: Sql, line: string, number: number, isSealed: boolean) {
  const [name, rows] = line.split("\t");
  try {
    const table = tables.find((each) => getTableName(each) === name);
    if (!table) throw new Error("it names no table");
    const parsed = JSON.parse(rows);
    const holdsExamples = table === schema.examples || table === schema.stagedExamples;
    if (!isSealed && holdsExamples) checkExamples(parsed, number);
    // Only the columns that it has, so that those added since take their defaults.
    const columns = sql.join(Object.keys(parsed[0]).map(sql.identifier), sql`, `);
    await tx.execute(sql`
      insert into ${table} (${columns})
      select ${columns} from json_populate_recordset(null::${table}, ${rows})`);
  } catch (error) {
    if (error instanceof UnreadableFile) throw error;
    const { message } = driverError(error) ?? error as Error;
    throw new UnreadableFile(`Line ${number} of the backup cannot be restored: ${message}`);
  }
}
