import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

// Read as the modules load, on each thread.
Deno.env.set("IEUM_DATABASE_PATIENCE", "0.5");
const { Database } = await import("../../core/store/database.ts");
const { isUnavailable } = await import("../../core/store/errors.ts");
const { Client } = await import("../../library/client.ts");
const { scratchDatabase, testOnServer } = await import("../support/databases.ts");
const { hasPooler, startPooler } = await import("../support/hosts.ts");
const { startProxy } = await import("../support/proxy.ts");
const { assertProblem, eventually, testServer, uploadRows } = await import("../support/server.ts");
const { toyExamples } = await import("../support/toy-task.ts");

Deno.test("a name that does not resolve and a host with no route are outages", () => {
  for (const code of ["ENOTFOUND", "EAI_AGAIN", "EHOSTUNREACH"]) {
    assert(isUnavailable(Object.assign(new Error("getaddrinfo"), { code })), code);
  }
  const internal = { severity: "ERROR", code: "XX000", routine: "heap_update" };
  assert(!isUnavailable(Object.assign(new Error("a fault of Postgres's own"), internal)));
});

Deno.test("a server that has no TLS, and then hangs up, is an outage", async () => {
  const server = createServer((socket) => socket.on("error", () => {}).end("N").resume());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const database = new Database(`postgres://me@127.0.0.1:${server.address().port}/db`);
  await assert.rejects(database.pool.query("select 1"), isUnavailable);
  await database.close();
  await once(server.close(), "close");
});

testOnServer("a slow statement is waited for, and a silent one is not", async () => {
  await using scratch = await scratchDatabase("server");
  const direct = scratch.environment.DATABASE_URL;
  await using pooler = hasPooler ? await startPooler(direct) : undefined;
  await Promise.all(
    [direct, pooler?.url].filter(Boolean).map(async (url) => {
      using proxy = await startProxy(url);
      const database = new Database(proxy.url);
      await database.pool.query("select pg_sleep(2)");
      proxy.silenceOpen();
      await assert.rejects(database.pool.query("select 1"), /went silent/);
      await database.pool.query("select 1");
      proxy.silenceOpen();
      proxy.state = "silent";
      await assert.rejects(database.pool.query("select 1"), /went silent/);
      await assert.rejects(database.pool.query("select 1"), isUnavailable);
      await database.close();
    }),
  );
});

testOnServer("a server whose database comes and goes", async (t) => {
  await using scratch = await scratchDatabase("server");
  using proxy = await startProxy(scratch.environment.DATABASE_URL);
  await using server = await testServer({ DATABASE_URL: proxy.url }, { starters: null });
  await using other = await testServer(
    { ...scratch.environment, IEUM_WORKER: "off" },
    { starters: null },
  );
  const { client } = server;
  await uploadRows(client, "colours", toyExamples(0, 50));
  const job = { task: "toy", model: "m", corpora: ["colours"], options: { max_steps: 5 } };
  async function settle() {
    await eventually(async () => {
      const before = proxy.statements;
      await setTimeout(500);
      return proxy.statements === before;
    });
  }

  await t.step("idle, it sends nothing, yet hears of another host's job", async () => {
    await client.finished((await client.train(job)).id);
    await settle();
    const before = proxy.statements;
    await setTimeout(2_500);
    assert.equal(proxy.statements, before);
    const { id } = await other.client.train({ ...job, model: "heard" });
    assert.equal((await other.client.finished(id)).status, "succeeded");
  });

  await t.step("idle, it wakes for another host's schedule", async () => {
    await settle();
    await other.client.schedule("soon", { ...job, model: "timed", cron: "*/2 * * * * *" });
    await eventually(() => other.client.model("timed").then(({ live }) => live, () => false));
    await other.client.delete("schedules", "soon");
  });

  const { key } = await client.createKey({
    name: "page",
    scope: "inference",
    inputs_per_minute: 30,
  });
  const ask = () => new Client(server.url, key).predict("toy", { predicate: "p1", model: "m" });
  for (const state of ["refusing", "silent"]) {
    await t.step(`while it is ${state}, loaded models serve, and /health tells`, async () => {
      await ask();
      proxy.state = state;
      if (state === "silent") proxy.silenceOpen();
      await assertProblem(client.models(), 503, /out of reach/);
      await assertProblem(client.health(), 503, /database/);
      assert((await (await server.fetch("/health?check=backend")).json()).backend);
      for (let count = 0; count < 10; count++) assert.equal((await ask()).model, "m@1");
      if (state === "silent") {
        await assertProblem(Promise.all(Array.from({ length: 30 }, ask)), 429, /limit of 30/);
      }
      proxy.state = "open";
      await eventually(() => client.health().catch(() => {}));
    });
  }

  await t.step("a job goes on after its worker's connections go silent", async () => {
    await client.finished((await client.train({ ...job, model: "before" })).id);
    proxy.silenceOpen();
    let started;
    await eventually(async () => started = await client.train(job).catch(() => {}));
    assert.equal((await other.client.finished(started.id)).status, "succeeded");
  });
});
