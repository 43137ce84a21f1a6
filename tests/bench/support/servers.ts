import type { Client } from "../../../library/client.ts";
import { type Engine, scratchDatabase } from "../../support/databases.ts";
import { startPostgres } from "../../support/postgres.ts";
import { DATASETS } from "../../../fixtures/recipes/common.ts";

export const ENGINES: Engine[] = ["embedded", "server"];

/** A new embedded database, or a new Postgres server with its default settings. */
export async function newDatabase(engine: Engine) {
  if (engine === "embedded") return await scratchDatabase(engine);
  const postgres = await startPostgres();
  return { ...postgres, environment: { DATABASE_URL: postgres.url } };
}

/** Uploads WebNLG 2017's train split, and starts a job at the starter's size. */
export async function trainOnWebNlg(client: Client, options: Record<string, unknown>) {
  const file = await Deno.open(`${DATASETS}/en/webnlg2017/train.tar.gz`);
  await client.upload("webnlg", file.readable, { kind: "graph-to-text" });
  return await client.train({ task: "graph-to-text", model: "m", corpora: ["webnlg"], options });
}

export async function timed<Result>(work: () => Promise<Result>) {
  const start = performance.now();
  const result = await work();
  return { ...result, ms: performance.now() - start };
}

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
