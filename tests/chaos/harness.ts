/**
 * Runs one graph-to-text job undisturbed, and again under faults at random moments from its start
 * to its end. Each new worker has another number of threads. Both runs must give the same weights
 * and the same events, no upload that was acknowledged may be lost, and no call may hang.
 */
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { type Client, IeumError } from "../../library/client.ts";
import { randomStream } from "../../core/compute/random.ts";
import type { Engine } from "../support/databases.ts";
import { madeUpGraphs, TINY } from "../support/made-up-graphs.ts";
import type { ServerProcess } from "../support/process.ts";
import { eventually, jsonLines, testServer, tickUntilIdle, uploadRows } from "../support/server.ts";
import { type Fault, openRig } from "./rig.ts";

export interface Chaos {
  engine: Engine;
  /** How many of each. */
  faults: Partial<Record<Fault, number>>;
  updates: number;
  /** The job's `options.workers`. */
  workers: number;
}

/** The longest wait that docs/operations.md states, at the rig's patience, is under this. */
const HANG_MS = 60_000;
/** The last fault aims this many steps before the end, because the job goes on while it falls. */
const MARGIN_STEPS = 12;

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

/** Makes calls that may fail, but only as a fault explains: with a 503, a 507 or a lost host. */
class Calls {
  longestMs = 0;
  readonly refused: Record<number, number> = {};

  async make<Result>({ client }: ServerProcess, call: (client: Client) => Promise<Result>) {
    const [startedAt, limit] = [performance.now(), AbortSignal.timeout(HANG_MS)];
    try {
      return await call(client.until(limit));
    } catch (error) {
      assert(!limit.aborted, `a call hung: ${call}`);
      if (!(error instanceof IeumError)) return;
      const { status } = error.problem;
      assert([503, 507].includes(status), `${status} from ${call}: ${error.message}`);
      this.refused[status] = (this.refused[status] ?? 0) + 1;
    } finally {
      this.longestMs = Math.max(this.longestMs, performance.now() - startedAt);
    }
  }
}

/** Ticks each host, a step at a time, and uploads to each, until `stop`. */
function keepBusy(hosts: ServerProcess[], calls: Calls, acknowledged: string[]) {
  const since = new Map<ServerProcess, number>();
  let stopped = false;
  const state = { slices: 0, sliceMs: 0 };
  async function tick(host: ServerProcess) {
    // Enough to be in a slice when the fault falls, and few enough to keep the job near its aim.
    while (!stopped && state.slices < 3) {
      since.set(host, performance.now());
      const result = await calls.make(host, (it) => it.tick({ budget_ms: 1, chain: false }));
      if (result?.slice) {
        state.slices++;
        state.sliceMs = performance.now() - since.get(host)!;
      }
      since.delete(host);
      if (!result?.worked) await setTimeout(50);
    }
  }
  async function upload(host: ServerProcess) {
    for (; !stopped; await setTimeout(50)) {
      // Long enough that some uploads need a new page.
      const text = Array.from({ length: 40 }, () => crypto.randomUUID()).join(" ");
      const send = (it: Client) => it.upload("ledger", jsonLines([{ text }]), { kind: "text" });
      if (await calls.make(host, send)) acknowledged.push(text);
    }
  }
  const loops = Promise.all(hosts.flatMap((host) => [tick(host), upload(host)]));
  loops.catch(() => {});
  return {
    state,
    /** The host whose tick began longest ago is the one in a slice. */
    busiest: () => [...since].sort(([, a], [, b]) => a - b)[0]?.[0] ?? hosts[0],
    stop: () => (stopped = true, loops),
  };
}

/** Each kind of fault is spread evenly among the others. */
function scheduleOf({ faults }: Chaos): Fault[] {
  return Object.entries(faults)
    .flatMap(([fault, count]) =>
      Array.from({ length: count }, (_, index) => ({ fault, at: (index + 0.5) / count }))
    )
    .sort((a, b) => a.at - b.at).map(({ fault }) => fault as Fault);
}

export async function runChaos(chaos: Chaos, log: (line: string) => void = () => {}) {
  const expected = await undisturbed(chaos);
  const steps = expected.events.at(-1)!.step;
  const schedule = scheduleOf(chaos);
  const random = randomStream(schedule.length);
  await using rig = await openRig(chaos.engine, random);
  const { hosts } = rig;
  const id = await submit(hosts[0].client, chaos);
  const [calls, acknowledged] = [new Calls(), [] as string[]];

  /** Runs the job up to a step, in slices that shrink as it nears. */
  let budget = 1;
  async function reach(aim: number) {
    for (const deadline = performance.now() + 5 * HANG_MS;;) {
      assert(performance.now() < deadline, "the job is stuck");
      const job = await calls.make(hosts[0], (it) => it.job(id));
      if (job) assert.match(job.status, /queued|running/, job.error ?? "the job is too short");
      if (job && job.step >= aim) return job;
      const tick = (it: Client) => it.tick({ budget_ms: budget, chain: false });
      const slice = job && (await calls.make(hosts[0], tick))?.slice;
      if (!slice) await setTimeout(50);
      else if (slice.steps > (aim - job.step) / 4) budget = Math.ceil(budget / 2);
      else budget = Math.min(2_000, Math.ceil(1.5 * budget));
    }
  }

  const struck = [];
  for (const [index, fault] of schedule.entries()) {
    const job = await reach(index / (schedule.length - 1) * (steps - MARGIN_STEPS));
    const busy = keepBusy([...hosts], calls, acknowledged);
    try {
      await eventually(() => busy.state.slices, HANG_MS);
      await setTimeout(random() * Math.min(busy.state.sliceMs, 500));
      await rig.strike(fault, busy.busiest());
    } finally {
      await busy.stop();
    }
    struck.push(job.step);
    log(
      `${fault}, ${index + 1} of ${schedule.length}, in phase ${job.phase} after step ${job.step}`,
    );
  }
  await Promise.all(hosts.map((host) =>
    eventually(async () => {
      return (await calls.make(host, (it) => it.tick({ chain: false })))?.pending === false;
    }, 5 * HANG_MS)
  ));

  assert.deepEqual(await outcome(hosts[0].client, id), expected);
  const kept = await (await hosts[0].client.exportCorpus("ledger")).text();
  assert.deepEqual(acknowledged.filter((text) => !kept.includes(text)), []);
  const { hashes: [sha256], events } = expected;
  const byTenth = Array<number>(10).fill(0);
  for (const step of struck) byTenth[Math.floor(10 * step / steps)]++;
  return {
    ...{ ...chaos, sha256, events: events.length, steps, byTenth },
    ...{ acknowledged: acknowledged.length, refused: calls.refused },
    longestCallMs: Math.round(calls.longestMs),
    longestStopMs: Math.round(Math.max(0, ...rig.stopMs)),
  };
}
