/** One driver and one set of queries serve a Postgres server and the embedded database alike. */
import { fileURLToPath } from "node:url";
import { type SQL, sql } from "drizzle-orm";
import { drizzle, type NodePgDatabase } from "drizzle-orm/node-postgres";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type pg from "pg";
import { type Address, Connections } from "./connections.ts";
import { DiskFull, isUnavailable, Unavailable } from "./errors.ts";

export type { Address };

/** The database or a transaction in it. */
export type Sql = Omit<NodePgDatabase, "transaction">;

/** The embedded database does one thing at a time, so long work there goes in steps of this size. */
export const ROWS_PER_STEP = 1_000;

const UPKEEP_AFTER_LOG_BYTES = 128 * 2 ** 20;
const CHANNEL = "ieum_work";
/** The embedded database's thread sets it. */
const IS_FULL = sql`current_setting('ieum.disk_full', true) = 'true'`;

export class Database {
  readonly embedded: boolean;
  readonly pool: Connections;
  readonly sql: Sql;

  constructor(address: Address) {
    this.embedded = typeof address !== "string";
    this.pool = new Connections(address);
    // Outside transactions, Drizzle calls only `query`.
    this.sql = drizzle({ client: this.pool as unknown as pg.Pool, casing: "snake_case" });
  }

  /** `work` must use only `tx`: the embedded database has one connection, which this holds. */
  transaction<Result>(work: (tx: Sql) => Promise<Result>): Promise<Result> {
    // A host that freezes here must not keep its locks from the one that takes over.
    const limit = this.embedded ? "" : "; set local idle_in_transaction_session_timeout = '30s'";
    return this.pool.use(async (client) => {
      const tx = drizzle({ client, casing: "snake_case" });
      try {
        await tx.execute(sql.raw(`begin${limit}`));
        const result = await work(tx);
        await tx.execute(sql`commit`);
        return result;
      } catch (error) {
        await tx.execute(sql`rollback`).catch(() => {});
        throw error;
      }
    }, isUnavailable);
  }

  /** Tells the hosts that `listen` that there is work, once the transaction commits. */
  async announce(db: Sql = this.sql): Promise<void> {
    if (!this.embedded) await db.execute(sql.raw(`notify ${CHANNEL}`));
  }

  /** Does nothing behind a pooler, which would hand the listening session to other clients. */
  async listen(heard: () => void): Promise<Disposable | undefined> {
    if (this.embedded) return;
    const client = await this.pool.connect();
    using stack = new DisposableStack();
    stack.defer(() => client.release(true));
    // A pooler gives its clients process ids of its own making.
    const { rows: [{ pid }] } = await client.query("select pg_backend_pid() as pid");
    if (pid !== (client as { processID?: number }).processID) return;
    await client.on("notification", heard).query(`listen ${CHANNEL}`);
    return stack.move();
  }

  /** Safe to call from many hosts at once. */
  async migrate(): Promise<void> {
    const { migrate } = await import("drizzle-orm/node-postgres/migrator");
    // The lock is a transaction's, since a pooler keeps no session. The migrator's commit ends it.
    await this.transaction(async (tx) => {
      await tx.execute(sql`select pg_advisory_xact_lock(hashtext('ieum migrations'))`);
      await migrate(tx as NodePgDatabase, {
        migrationsFolder: fileURLToPath(new URL("../../migrations", import.meta.url)),
        migrationsSchema: "ieum_migrations",
      });
    });
  }

  /** For rows that nothing reads. An index must lead with the columns of `where`, and then `key`. */
  async deleteInSteps(table: PgTable, where: SQL, key: PgColumn): Promise<void> {
    const step = this.embedded ? 5 * ROWS_PER_STEP : 2 ** 31;
    const { rows: [{ last }] } = await this.sql.execute<{ last: number | null }>(
      sql`select max(${key}) as last from ${table} where ${where}`,
    );
    for (let from = 0; from <= (last ?? -1); from += step) {
      await this.sql.delete(table).where(
        sql`${where} and ${key} between ${from} and ${from + step - 1}`,
      );
    }
    await this.upkeep();
  }

  /** Throws if the database cannot be reached, or cannot be written to. */
  async check(): Promise<void> {
    const { rows: [{ full, read_only }] } = await this.sql.execute(
      sql`select ${IS_FULL} as full, current_setting('transaction_read_only') as read_only`,
    );
    if (full) throw new DiskFull();
    if (read_only === "on") throw new Unavailable("The database is read-only.");
  }

  /** The embedded database has no background processes, so its files would only ever grow. */
  async upkeep(): Promise<void> {
    if (!this.embedded) return;
    const { rows: [{ due }] } = await this.sql.execute(sql`
      select pg_current_wal_lsn() - redo_lsn > ${UPKEEP_AFTER_LOG_BYTES} or ${IS_FULL} as due
      from pg_control_checkpoint()`);
    if (!due) return;
    // A table at a time, so that other calls get in between.
    const { rows } = await this.sql.execute<{ name: string }>(sql`
      select oid::regclass::text as name from pg_class where relkind = 'r' and relpersistence = 'p'`);
    for (const { name } of rows) await this.sql.execute(sql.raw(`vacuum ${name}`));
    await this.sql.execute(sql`checkpoint`);
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}
