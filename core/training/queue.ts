/** The queue of slices. An entry's id is the ticket of the checkpoint that it continues. */
import { sql } from "drizzle-orm";
import { fromDrizzle, type Job as Entry, PgBoss } from "pg-boss";
import { listQueuedCheckpoints, type NewCheckpoint, putCheckpoint } from "../store/checkpoints.ts";
import type { Database, Sql } from "../store/database.ts";

export type { Entry };

const NAME = "slices";
/** An entry whose holder is silent for this long goes to another. */
const LEASE_SECONDS = 15;
const DAY_SECONDS = 86_400;

export class Queue {
  private constructor(private readonly boss: PgBoss, private readonly database: Database) {}

  static async open(database: Database): Promise<Queue> {
    const boss = new PgBoss({
      db: {
        async executeSql(text, values) {
          const results = [await database.pool.query(text, values)].flat();
          return { rows: results.flatMap(({ rows }) => rows) };
        },
      },
      backend: database.embedded ? "pglite" : "postgres",
      schema: "ieum_queue",
      // Ticks do this work, because an invocation cannot count on timers.
      supervise: false,
      schedule: false,
      registerInstance: false,
      reindex: false,
      monitorVacuum: false,
      monitorIntervalSeconds: 1,
      // Its own timers would keep a hosted database from sleeping.
      queueCacheIntervalSeconds: DAY_SECONDS,
      bamIntervalSeconds: DAY_SECONDS,
    });
    // These come from its cache refreshes, which it tries again.
    boss.on("error", () => {});
    // Hosts that start together on a new database race to install its tables.
    await boss.start({ attempts: 3 });
    await boss.createQueue(NAME, {
      heartbeatSeconds: LEASE_SECONDS,
      expireInSeconds: 3_600,
      // An entry must never lapse while its job stands: the runner decides when to give up.
      retryLimit: 1_000_000,
      retentionSeconds: 10 * 365 * DAY_SECONDS,
    });
    // Fills its cache now. A miss inside a transaction would wait for a second connection.
    await boss.touch(NAME, crypto.randomUUID());
    return new Queue(boss, database);
  }

  /** Stores the checkpoint under a new ticket, and queues the slice that continues it. */
  async add(tx: Sql, checkpoint: NewCheckpoint): Promise<string> {
    const ticket = crypto.randomUUID();
    await putCheckpoint(tx, { ...checkpoint, ticket, waiting: false });
    await this.boss.send(NAME, {}, { id: ticket, db: fromDrizzle(tx, sql) });
    await this.database.announce(tx);
    return ticket;
  }

  /** The oldest entry, so that jobs take turns. */
  async claim(): Promise<Entry | undefined> {
    return (await this.boss.fetch<object>(NAME))[0];
  }

  async renew(entry: Entry): Promise<void> {
    await this.boss.touch(NAME, entry);
  }

  /** Whoever holds it now: its ticket is spent. */
  async remove(db: Sql, entry: Entry): Promise<void> {
    await this.boss.deleteJob(NAME, entry.id, { db: fromDrizzle(db, sql) });
  }

  async giveBack(entry: Entry): Promise<void> {
    await this.boss.fail(NAME, entry);
  }

  async reclaimExpired(): Promise<void> {
    await this.boss.supervise(NAME);
  }

  /** For when no holder can be alive, so that none is waited for. */
  async reclaimAll(): Promise<void> {
    const queued = await listQueuedCheckpoints(this.database.sql);
    if (queued.length) await this.boss.fail(NAME, queued.map(({ ticket }) => ticket!));
  }

  /** For checkpoints that came from a backup, without their entries. */
  async refill(tx: Sql): Promise<void> {
    for (const checkpoint of await listQueuedCheckpoints(tx)) await this.add(tx, checkpoint);
  }

  close(): Promise<void> {
    return this.boss.stop({ close: false });
  }
}
