/**
 * A connection that cannot wait for ever. In a failover one may go silent without closing, and a
 * fixed time-out would also end a long upload or migration. So when an answer is late, another
 * connection asks the server whether it is still working on the statement.
 */
import pg from "pg";
import { isOverloaded, Unavailable } from "../errors.ts";

/** How long a connection may take to open, or stay silent before the server is asked about it. */
export const PATIENCE_MS = 1_000 * (Number(Deno.env.get("IEUM_DATABASE_PATIENCE")) || 10);
/** When the server cannot say, a statement is given up after this many such times. */
const DOUBTFUL_CHECKS = 6;

type Verdict = "working" | "doubtful" | "lost";

export class WatchedClient extends pg.Client {
  /** Begins each statement, because behind a pooler nothing else tells whose it is. */
  readonly #tag = `/* ieum ${crypto.randomUUID().slice(-12)} */ `;
  #heardAt = 0;

  constructor(private readonly config: pg.ClientConfig = {}) {
    super(config);
    this.once("connect", () => {
      this.connection.stream.on("data", () => this.#heardAt = performance.now());
    });
  }

  /** Only in the form that returns a promise. */
  // deno-lint-ignore no-explicit-any
  override query(query: any, values?: any): any {
    const config = typeof query === "string" ? { text: query } : query;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let doubts = 0;
    const check = async () => {
      const heardAt = this.#heardAt;
      const isQuiet = performance.now() - heardAt >= PATIENCE_MS;
      const verdict = isQuiet ? await this.#askServer() : "working";
      if (timer === undefined) return;
      doubts = verdict === "working" || heardAt !== this.#heardAt ? 0 : doubts + 1;
      if (doubts < (verdict === "lost" ? 1 : DOUBTFUL_CHECKS)) {
        timer = setTimeout(check, PATIENCE_MS);
        return;
      }
      const silence = new Unavailable("The database is out of reach: its connection went silent.");
      this.connection.emit("error", silence);
      this.connection.stream.destroy();
    };
    timer = setTimeout(check, PATIENCE_MS);
    return super.query({ ...config, text: this.#tag + config.text }, values).finally(() => {
      clearTimeout(timer);
      timer = undefined;
    });
  }

  async #askServer(): Promise<Verdict> {
    const client = new pg.Client({ ...this.config, query_timeout: PATIENCE_MS });
    client.on("error", () => {});
    try {
      await client.connect();
    } catch (error) {
      return isOverloaded(error) ? "doubtful" : "lost";
    }
    try {
      const { rows: [found] } = await client.query(
        `select state = 'active' and wait_event_type is distinct from 'Client' as working
        from pg_stat_activity
        where state = 'active' and starts_with(query, $1) or state = 'disabled'
        order by 1 desc limit 1`,
        [this.#tag],
      );
      // A server that waits for us may only be on a slow link.
      return !found ? "lost" : found.working ? "working" : "doubtful";
    } catch {
      return "doubtful";
    } finally {
      void client.end();
    }
  }
}
