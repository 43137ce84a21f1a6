/** A server on loopback for tests and recipes, with the real tasks and the toy one. */
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { Client, IeumError } from "../../library/client.ts";
import { type Environment, readSettings } from "../../functions/_shared/settings.ts";
import { type Server, type ServerOptions, startServer } from "../../functions/server.ts";
import { type Engine, scratchDatabase } from "./databases.ts";

export const KEY = "test-key";
export const REGISTRY = new URL("./registry.ts", import.meta.url);
export const LOOPBACK: Environment = { HOST: "127.0.0.1", PORT: "0", IEUM_ADMIN_KEY: KEY };

export interface TestServer extends Server {
  client: Client;
  /** Starts another server on the same database. */
  environment: Environment;
  /** A request with the key, for what the client would not send. */
  fetch(path: string, init?: RequestInit): Promise<Response>;
}

/** On a new database, unless the environment names one. */
export async function testServer(
  given: Environment & { engine?: Engine } = {},
  options: ServerOptions = {},
): Promise<TestServer> {
  await using stack = new AsyncDisposableStack();
  const scratch = given.DATABASE_URL || given.IEUM_DATA_DIR
    ? undefined
    : stack.use(await scratchDatabase(given.engine ?? "embedded", options.starters === undefined));
  const environment = { ...LOOPBACK, ...scratch?.environment, ...given };
  const server = stack.use(
    await startServer(readSettings(environment), { registry: REGISTRY, ...options }),
  );
  const open = stack.move();
  return {
    ...server,
    environment,
    client: new Client(server.url, KEY),
    fetch: (path, init) =>
      fetch(server.url + path, {
        ...init,
        headers: { Authorization: `Bearer ${KEY}`, ...init?.headers },
      }),
    [Symbol.asyncDispose]: () => open.disposeAsync(),
  };
}

export const jsonLines = (rows: unknown[]) =>
  rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export function uploadRows(client: Client, corpus: string, rows: unknown[]) {
  return client.upload(corpus, jsonLines(rows), { kind: "graph-to-text" });
}

/** Runs every slice from here, for a server whose worker is off. */
export async function tickUntilIdle(client: Client, budget_ms?: number): Promise<void> {
  while ((await client.tick({ budget_ms, chain: false })).pending);
}

/** Runs a job that has just been asked for to its end, which must be success. */
export async function tickToSuccess(client: Client, started: Promise<{ id: string }>) {
  const { id } = await started;
  await tickUntilIdle(client);
  const job = await client.job(id);
  assert.equal(job.status, "succeeded", job.error ?? undefined);
  return job;
}

export async function eventually(check: () => Promise<unknown> | unknown, ms = 60_000) {
  for (const deadline = performance.now() + ms; !await check(); await setTimeout(20)) {
    assert(performance.now() < deadline, `never came true: ${check}`);
  }
}

export async function assertProblem(call: Promise<unknown>, status: number, detail: RegExp) {
  await assert.rejects(call, (error) => {
    assert(error instanceof IeumError, String(error));
    assert.match(error.problem.detail, detail);
    assert.equal(error.problem.status, status);
    return true;
  });
}
