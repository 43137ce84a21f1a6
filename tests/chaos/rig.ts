/** Hosts on a database that can fail, and each fault that befalls them. */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import pg from "pg";
import type { Environment } from "../../functions/_shared/settings.ts";
import { STOP_MS } from "../../functions/_shared/signals.ts";
import { type Engine, scratchDatabase } from "../support/databases.ts";
import { startPostgres } from "../support/postgres.ts";
import { type ServerProcess, spawnServer } from "../support/process.ts";
import { startProxy } from "../support/proxy.ts";
import { hasSmallDisk, smallDisk } from "../support/small-disk.ts";

export type Fault = "kill" | "SIGTERM" | "crash" | "silence" | "refusal" | "full disk";

/** A fifth of the default, so that a silence is found sooner. */
const PATIENCE_SECONDS = 2;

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

export async function openRig(engine: Engine, random: () => number) {
  await using stack = new AsyncDisposableStack();
  const postgres = engine === "server" ? stack.use(await startPostgres()) : undefined;
  const proxy = postgres && stack.use(await startProxy(postgres.url));
  const disk = !postgres && hasSmallDisk ? stack.use(await smallDisk(1_500)) : undefined;
  // With `cron` a host trains on its request thread, as a hosted function does, and only when ticked.
  const environment: Environment = proxy
    ? {
      DATABASE_URL: proxy.url,
      IEUM_WORKER: "cron",
      IEUM_DATABASE_PATIENCE: `${PATIENCE_SECONDS}`,
    }
    : stack.use(await scratchDatabase("embedded")).environment;
  if (disk) {
    cpSync(environment.IEUM_DATA_DIR!, `${disk.path}/data`, { recursive: true });
    environment.IEUM_DATA_DIR = `${disk.path}/data`;
  }

  let started = 0;
  const start = () => {
    const IEUM_THREADS = `${1 + started++ % 3}`;
    // Outages are expected, and only warnings.
    const own = { IEUM_THREADS, IEUM_LOG: "error" };
    return spawnServer({ ...environment, ...own }, { script: "tests/chaos/host.ts" });
  };
  // As a supervisor would, for a start that times out on a stalled machine.
  const spawn = () => start().catch(start);
  const hosts = await Promise.all(Array.from({ length: postgres ? 3 : 1 }, spawn));
  stack.defer(async () => void await Promise.all(hosts.map((host) => host[Symbol.asyncDispose]())));

  const dead = new Set<ServerProcess>();
  const stopMs: number[] = [];
  async function terminate(host: ServerProcess): Promise<void> {
    const startedAt = performance.now();
    host.process.kill("SIGTERM");
    const late = setTimeout(STOP_MS + 10_000, undefined, { ref: false });
    assert(await Promise.race([host.process.status, late]), "SIGTERM did not end the process");
    stopMs.push(performance.now() - startedAt);
    dead.add(host);
  }
  /** Every second outage also has a host told to stop in the midst of it. */
  const outages: Partial<Record<Fault, number>> = {};
  async function last(fault: Fault, ms: number, victim: ServerProcess): Promise<void> {
    await setTimeout(ms * (0.5 + random()));
    if ((outages[fault] = (outages[fault] ?? 0) + 1) % 2 === 0) await terminate(victim);
  }

  const faults: Record<Fault, (victim: ServerProcess) => Promise<unknown>> = {
    kill: async (victim) => void (await victim[Symbol.asyncDispose](), dead.add(victim)),
    SIGTERM: terminate,
    crash: () => postgres!.crashAndRestart(),
    async silence(victim) {
      proxy!.silenceOpen();
      proxy!.state = "silent";
      await last("silence", 1_000 * PATIENCE_SECONDS, victim);
      proxy!.state = "open";
    },
    async refusal(victim) {
      proxy!.state = "refusing";
      await last("refusal", 500, victim);
      proxy!.state = "open";
    },
    async "full disk"(victim) {
      disk!.leave(random() < 0.5 ? 0 : 14);
      await last("full disk", 1_500, victim);
      disk!.free();
    },
  };

  const open = stack.move();
  return {
    hosts,
    stopMs,
    /** Resolves when the fault is over, and each host that it ended has been replaced. */
    async strike(fault: Fault, victim: ServerProcess): Promise<void> {
      await faults[fault](victim);
      if (dead.delete(victim)) hosts[hosts.indexOf(victim)] = await spawn();
      if (postgres) await expireLeases(postgres.url);
    },
    [Symbol.asyncDispose]: () => open.disposeAsync(),
  };
}
