/**
 * The whole store as lines of text, for either kind of database to read back. A header line is
 * followed by lines of a table's name, a tab, and some of its rows as a JSON array.
 */
import { getTableName, ne, sql } from "drizzle-orm";
import { UnreadableFile } from "../formats/errors.ts";
import { linesOf } from "../formats/lines.ts";
import type { Sql } from "./database.ts";
import { Conflict, driverError } from "./errors.ts";
import * as schema from "./schema.ts";

const HEADER = "ieum backup 1";
const TRAILER = "end";
const MAX_LINE_CHARACTERS = 500_000_000;

/** Each after those that it refers to. Keys stay with the deployment that made them. */
const tables = [
  schema.settings,
  schema.corpora,
  schema.examples,
  schema.stagedExamples,
  schema.chunks,
  schema.snapshots,
  schema.snapshotChunks,
  schema.models,
  schema.versions,
  schema.jobs,
  schema.jobNeeds,
  schema.checkpoints,
  schema.events,
  schema.schedules,
];

/** `tx` must be a transaction in which nothing has been read yet. */
export async function* writeBackup(tx: Sql): AsyncGenerator<string> {
  await tx.execute(sql`set transaction isolation level repeatable read, read only`);
  yield `${HEADER}\n`;
  for (const table of tables) {
    await tx.execute(
      sql`declare dump cursor for select row_to_json(t)::text as row from ${table} t`,
    );
    for (;;) {
      const { rows } = await tx.execute(sql.raw(`fetch ${table === schema.chunks ? 4 : 400} dump`));
      if (!rows.length) break;
      yield `${getTableName(table)}\t[${rows.map(({ row }) => row).join()}]\n`;
    }
    await tx.execute(sql`close dump`);
  }
  yield `${TRAILER}\n`;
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
  let last = "";
  for await (const lines of linesOf(text, MAX_LINE_CHARACTERS)) {
    for (last of lines) {
      if (++number === 1 && last !== HEADER) {
        throw new UnreadableFile(`The file does not start with "${HEADER}", as a backup does.`);
      }
      if (number > 1 && last !== TRAILER) await restoreRows(tx, last, number);
    }
  }
  if (last !== TRAILER) throw new UnreadableFile(`The backup is cut short, at line ${number}.`);
  for (const table of [schema.corpora, schema.snapshots, schema.models, schema.versions]) {
    const name = `${schema.ieum.schemaName}.${getTableName(table)}`;
    await tx.execute(
      sql`select setval(pg_get_serial_sequence(${name}, 'id'), max(id)) from ${table}`,
    );
  }
}

async function restoreRows(tx: Sql, line: string, number: number): Promise<void> {
  const [name, rows] = line.split("\t");
  try {
    const table = tables.find((each) => getTableName(each) === name);
    if (!table) throw new Error("it names no table");
    // Only the columns that it has, so that those added since take their defaults.
    const columns = sql.join(Object.keys(JSON.parse(rows)[0]).map(sql.identifier), sql`, `);
    await tx.execute(sql`
      insert into ${table} (${columns})
      select ${columns} from json_populate_recordset(null::${table}, ${rows})`);
  } catch (error) {
    const { message } = driverError(error) ?? error as Error;
    throw new UnreadableFile(`Line ${number} of the backup cannot be restored: ${message}`);
  }
}
