/** Connections to a Postgres server or to the embedded database, behind one interface. */
import pg from "pg";
import { EmbeddedSocket } from "./embedded/socket.ts";
import { isUnavailable } from "./errors.ts";
import { serverPools } from "./server/pools.ts";

/** A server's URL, or a port to the embedded database's thread. */
export type Address = string | MessagePort;

const WRONG_PASSWORD = "28P01";

function embeddedPool(address: MessagePort): pg.Pool {
  const stream = () => new EmbeddedSocket(address);
  const login = { user: "postgres", database: "postgres", ssl: false };
  return new pg.Pool({ stream, ...login, max: 1, idleTimeoutMillis: 0 });
}

export class Connections {
  /** By host, and then by encryption. */
  readonly #pools: pg.Pool[][];
  #working?: pg.Pool;

  constructor(address: Address) {
    this.#pools = typeof address === "string" ? serverPools(address) : [[embeddedPool(address)]];
    for (const pool of this.#pools.flat()) {
      // A lost connection also fails its query, which is where it is handled.
      pool.on("error", () => {});
      pool.on("connect", (client) => client.on("error", () => {}));
    }
  }

  /** Lends one connection, and closes it after an error that `spoils` it. */
  async use<Result>(
    work: (client: pg.PoolClient) => Promise<Result>,
    spoils: (error: unknown) => boolean = () => true,
  ): Promise<Result> {
    const client = await this.connect();
    let isSpoilt = false;
    try {
      return await work(client);
    } catch (error) {
      isSpoilt = spoils(error);
      // After a failover, another host may be the one to use.
      if (isUnavailable(error)) this.#working = undefined;
      throw error;
    } finally {
      client.release(isSpoilt);
    }
  }

  query(query: string | pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
    return this.use((client) => client.query(query, values));
  }

  async end(): Promise<void> {
    await Promise.all(this.#pools.flat().map((pool) => pool.end()));
  }

  /** Keeps to a way that works while it has connections, and otherwise tries each in order. */
  async connect(): Promise<pg.PoolClient> {
    if (this.#working?.totalCount) {
      return await this.#working.connect().catch((error) => {
        this.#working = undefined;
        throw error;
      });
    }
    const failures: Error[] = [];
    for (const ways of this.#pools) {
      for (const pool of ways) {
        try {
          const client = await pool.connect();
          this.#working = pool;
          return client;
        } catch (error) {
          if ((error as pg.DatabaseError).code === WRONG_PASSWORD) throw error;
          failures.push(error as Error);
          // A host that is out of reach is no reason to try it without encryption.
          if (isUnavailable(error)) break;
        }
      }
    }
    const last = failures.at(-1)!;
    if (isUnavailable(last)) throw last;
    // A refusal of plain text says little without the reason why TLS failed.
    const message = [...new Set(failures.map(({ message }) => message))].join("; ");
    throw Object.assign(last, { message });
  }
}
