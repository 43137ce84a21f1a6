/**
 * Runs one graph-to-text job undisturbed, and again while its workers are killed and its database
 * crashes at random moments. Each new worker has another number of threads. Both runs must give
 * the same weights and the same events.
 */
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import type { Client } from "../../library/client.ts";
import { randomStream } from "../../core/compute/random.ts";
import type { Environment } from "../../functions/_shared/settings.ts";
import { type Engine, scratchDatabase } from "../support/databases.ts";
import { madeUpGraphs, TINY } from "../support/made-up-graphs.ts";
import { startPostgres } from "../support/postgres.ts";
import { type ServerProcess, spawnServer } from "../support/process.ts";
import { testServer, tickUntilIdle, uploadRows } from "../support/server.ts";

export interface Chaos {
  engine: Engine;
  kills: number;
  /** Of the Postgres server. */
  restarts: number;
  updates: number;
  /** The job's `options.workers`. */
  workers: number;
}

const MAX_MINUTES = 90;

async function submit(client: Client, { updates, workers }: Chaos): Promise<string> {
  await uploadRows(client, "people", madeUpGraphs(400));
  const options = { ...TINY, epochs: 1_000, max_steps: updates, patience: 1_000, workers };
  return (await client.train({ task: "graph-to-text", model: "m", corpora: ["people"], options }))
    .id;
}

async function outcome(client: Client, id: string) {
  const { status, error } = await client.job(id);
  assert.deepEqual([status, error], ["succeeded", null]);
  const events = (await Array.fromAsync(client.follow(id)))
    .map(({ id, type, phase, step, metrics }) => ({ id, type, phase, step, metrics }));
  return { hashes: (await client.model("m")).versions.map(({ sha256 }) => sha256), events };
}

async function undisturbed(chaos: Chaos) {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  const id = await submit(server.client, chaos);
  await tickUntilIdle(server.client, 600_000);
  return await outcome(server.client, id);
}

/**
 * Stands in for waiting out a dead worker's lease. It also takes slices from workers that are still
 * alive, which then race their successors to commit.
 */
async function expireLeases(url: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query("update ieum_queue.job set heartbeat_on = 'epoch' where state = 'active'");
  await client.end();
}

/** Ticks each host until `stop`. The host whose tick began longest ago is the one in a slice. */
function keepTicking(hosts: ServerProcess[], budget_ms: number) {
  const since = new Map<ServerProcess, number>();
  let stopped = false;
  const state = { slices: 0, sliceMs: 0, pending: true };
  const loops = hosts.map(async (host) => {
    while (!stopped) {
      since.set(host, performance.now());
      const result = await host.client.tick({ budget_ms, chain: false }).catch(() => undefined);
      if (result?.slice) {
        state.slices++;
        state.sliceMs = performance.now() - since.get(host)!;
      }
      state.pending = result?.pending ?? true;
      since.delete(host);
      if (!result?.worked) await setTimeout(50);
    }
  });
  return {
    state,
    longestBusy: () => [...since].sort(([, a], [, b]) => a - b).map(([host]) => host),
    stop: () => (stopped = true, Promise.all(loops)),
  };
}

export async function runChaos(chaos: Chaos, log: (line: string) => void = () => {}) {
  const expected = await undisturbed(chaos);
  const deadline = performance.now() + MAX_MINUTES * 60_000;
  await using stack = new AsyncDisposableStack();
  const postgres = chaos.engine === "server" ? stack.use(await startPostgres()) : undefined;
  // With `cron` a host trains on its request thread, as a hosted function does, and only when ticked.
  const environment: Environment = postgres
    ? { DATABASE_URL: postgres.url, IEUM_WORKER: "cron" }
    : stack.use(await scratchDatabase("embedded")).environment;
  let started = 0;
  const start = () => {
    const IEUM_THREADS = `${1 + started++ % 3}`;
    return spawnServer({ ...environment, IEUM_THREADS }, { script: "tests/chaos/host.ts" });
  };
  // As a supervisor would, for a start that times out on a stalled machine.
  const spawn = () => start().catch(start);
  const hosts = await Promise.all(Array.from({ length: postgres ? 3 : 1 }, spawn));
  stack.defer(async () => void await Promise.all(hosts.map((host) => host[Symbol.asyncDispose]())));
  const id = await submit(hosts[0].client, chaos);

  const random = randomStream(chaos.kills);
  const blows = chaos.kills + chaos.restarts;
  let restarts = 0;
  let step = 0;
  for (let blow = 0; blow < blows; blow++) {
    // One-step slices when ahead and long ones when behind spread the blows over the whole job.
    const job = await hosts[0].client.job(id).catch(() => hosts[0].client.job(id));
    assert.match(job.status, /queued|running/, `after ${blow} blows: ${job.error ?? "too short"}`);
    const ticking = keepTicking(hosts, job.progress < blow / blows ? 500 : 1);
    while (!ticking.state.slices) {
      assert(ticking.state.pending && performance.now() < deadline, "the job ended or is stuck");
      await setTimeout(5);
    }
    await setTimeout(random() * Math.min(ticking.state.sliceMs, 500));

    const [victim = hosts[0]] = ticking.longestBusy();
    const stopped = ticking.stop();
    if (restarts < Math.floor((blow + 1) * chaos.restarts / blows)) {
      await postgres!.crashAndRestart();
      restarts++;
    } else {
      await victim[Symbol.asyncDispose]();
      hosts[hosts.indexOf(victim)] = await spawn();
    }
    if (postgres) await expireLeases(postgres.url);
    await stopped;
    log(`blow ${blow + 1} of ${blows}, in phase ${job.phase} after step ${step = job.step}`);
  }
  await Promise.all(hosts.map(({ client }) => tickUntilIdle(client)));

  assert.deepEqual(await outcome(hosts[0].client, id), expected);
  const { hashes: [sha256], events } = expected;
  return { ...chaos, sha256, events: events.length, steps: events.at(-1)!.step, lastBlowAt: step };
}
