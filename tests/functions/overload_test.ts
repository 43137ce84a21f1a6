import assert from "node:assert/strict";
import { pacer, Share, takeTurn, TURN_MS } from "../../core/nn/pacer.ts";
import { MAX_UNDER_WAY } from "../../functions/_shared/lane.ts";
import { Client } from "../../library/client.ts";
import { madeUpGraph } from "../support/made-up-graphs.ts";
import { assertProblem, eventually, testServer } from "../support/server.ts";

function spin(ms) {
  for (const end = performance.now() + ms; performance.now() < end;);
}

async function begin(account) {
  const { signal } = new AbortController();
  await takeTurn(signal, account);
  return pacer(signal);
}

Deno.test("computations take turns, and a new one waits for one turn of each", async () => {
  const order = [];
  const share = new Share();
  const started = ["a", "b", "!"].map(async (name) => {
    const pace = await begin({ share });
    if (name === "!") return order.push(name);
    for (let step = 0; step < 3; step++) {
      spin(TURN_MS + 1);
      order.push(name);
      await pace();
    }
  });
  await Promise.all(started);
  assert.equal(order.join(""), "ab!abab");
});

Deno.test("a share of one computation gets as much time as a share of twenty", async () => {
  const worked = [0, 0];
  const accounts = worked.map((_, at) => ({
    share: new Share(),
    charge: (ms) => worked[at] += ms,
  }));
  let [steps, longest] = [0, 0];
  await Promise.all(
    [...Array(20).fill(accounts[0]), accounts[1]].map(async ({ share, charge }) => {
      const pace = await begin({
        share,
        charge: (ms) => (longest = Math.max(longest, ms), charge(ms)),
      });
      for (; steps++ < 40; await pace()) spin(TURN_MS + 1);
    }),
  );
  assert(worked[0] + worked[1] >= 40 * TURN_MS);
  assert(Math.abs(worked[0] - worked[1]) <= 2 * longest, `${worked}`);
});

Deno.test("keys under load", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" });
  const { client } = server;
  const ask = (as = client) => as.predict("toy", { predicate: "p1" });
  async function newKey(name, rules = {}) {
    const { key } = await client.createKey({ name, scope: "inference", ...rules });
    const lane = server.runtime.keyring.laneOf({ name });
    return { lane, client: new Client(server.url, key) };
  }

  await t.step("a key that floods is refused, and no other", async () => {
    for (const [inputs_per_minute, status] of [[600, 429], [null, 503]]) {
      const { lane, client: flooder } = await newKey(`flood-${status}`, { inputs_per_minute });
      const { signal } = new AbortController();
      const crowd = Array.from({ length: MAX_UNDER_WAY }, () => lane.enter(signal, false));
      const refused = await ask(flooder).catch((error) => error);
      assert.deepEqual([refused.problem.status, refused.retryAfter], [status, 1]);
      assert.match(refused.message, /256 of its requests/);
      await ask();
      for (const place of crowd) (await place)[Symbol.dispose]();
      await ask(flooder);
    }
  });

  await t.step("a key is charged for the work of a single input", async () => {
    const { client: heavy } = await newKey("heavy", { inputs_per_minute: 3 });
    await heavy.predict("generate", { label: "positive", count: 1_000 });
    await assertProblem(ask(heavy), 429, /limit of 3/);
  });

  const many = (length, make) => Array.from({ length }, (_, index) => make(index));
  const triples = many(2_000, (index) => madeUpGraph(index).triples[0]);
  const text = many(20_000, (index) => madeUpGraph(index).text).join(" ").slice(0, 1_000_000);
  const long = {
    "generate/batch": { inputs: many(1_000, () => ({ label: "positive", count: 1_000 })) },
    "extract-relations/batch": { inputs: many(3, () => ({ text })) },
    "graph-to-text/batch": { inputs: many(20, () => ({ triples })) },
    "graph-to-text": { triples, stream: true },
    "mcp": {
      ...{ jsonrpc: "2.0", id: 1, method: "tools/call" },
      params: { name: "extract-relations", arguments: { text } },
    },
  };
  for (const [path, body] of Object.entries(long)) {
    await t.step(`work stops when the client of ${path} leaves`, async () => {
      const lane = server.runtime.keyring.laneOf({ name: "admin" });
      const left = new AbortController();
      const { promise: ended, resolve } = Promise.withResolvers();
      let isWorking = false;
      lane.enter = (signal) => {
        isWorking = true;
        return Promise.resolve({ [Symbol.dispose]: () => resolve(signal.aborted) });
      };
      const before = lane.share.usedMs;
      server.fetch(`/v1/${path}`, {
        ...{ method: "POST", body: JSON.stringify(body), signal: left.signal },
        headers: {
          Accept: "application/json, text/event-stream",
          "Content-Type": "application/json",
        },
      }).then((response) => response.bytes()).catch(() => {});
      await eventually(() => isWorking && lane.share.usedMs > before + TURN_MS);
      left.abort();
      assert(await ended, "it ran to its end");
      delete lane.enter;
    });
  }

  await t.step("large bodies that fill the room are a 503, and small ones still pass", async () => {
    const { promise: released, resolve: release } = Promise.withResolvers();
    async function* unfinished() {
      yield new Uint8Array(4 * 2 ** 20 - 2 ** 16).fill(32);
      await released;
    }
    const stalled = Array.from(
      { length: 12 },
      () =>
        server.fetch("/v1/toy", { method: "POST", body: ReadableStream.from(unfinished()) })
          .then((response) => response.body.cancel()),
    );
    const large = () => client.predict("toy", { predicate: "p1", padding: "x".repeat(2 ** 20) });
    // Asked without a body, which would compete with theirs while they arrive.
    await eventually(() => {
      using holding = server.app.room.enter();
      try {
        holding.add(12 * 2 ** 16 + 1);
      } catch {
        return true;
      }
    });
    await assertProblem(large(), 503, /memory/);
    await ask();
    release();
    await Promise.all(stalled);
    await assertProblem(large(), 422, /padding/);
  });
});
