import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Client } from "../../library/client.ts";
import { startEmbedded } from "../../core/store/embedded/start.ts";
import { scratchDatabase, testOnServer } from "../support/databases.ts";
import { madeUpGraphs, TINY } from "../support/made-up-graphs.ts";
import { freePort } from "../support/postgres.ts";
import { pathOf, spawnServer } from "../support/process.ts";
import { eventually, KEY, testServer, uploadRows } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";

const main = { script: "functions/main.ts" };

Deno.test("the first start shows its key once, with a request that works", async () => {
  const folder = await Deno.makeTempDir();
  const environment = { IEUM_DATA_DIR: `${folder}/new`, IEUM_ADMIN_KEY: "" };
  await using first = await spawnServer(environment, main);
  const [, url, key, body] = first.greeting.match(/curl (\S+) .*Bearer (\w+)".* -d '(.*)'/)!;
  const headers = { Authorization: `Bearer ${key}` };
  const { text } = await (await fetch(url, { method: "POST", headers, body })).json();
  assert.match(text, new RegExp(`Order ${JSON.parse(body).record.order_id} `));
  await assert.rejects(startEmbedded(environment.IEUM_DATA_DIR), /Another process is using/);
  first.process.kill("SIGTERM");
  assert.equal((await first.process.status).code, 0);

  {
    await using second = await spawnServer(environment, main);
    assert(!second.greeting.includes(key));
    assert.equal((await new Client(second.url, key).model("starter-en")).versions.length, 1);
  }
  await Deno.remove(folder, { recursive: true });
});

Deno.test("on SIGTERM the slice under way commits, whoever is still connected", async () => {
  await using scratch = await scratchDatabase("embedded", true);
  const environment = { ...scratch.environment, IEUM_WORKER: "cron" };
  await using first = await spawnServer(environment, main);
  await uploadRows(first.client, "people", madeUpGraphs(100));
  const options = { ...TINY, epochs: 1_000, batch_size: 1, patience: 1_000 };
  const job = { task: "graph-to-text", model: "m", corpora: ["people"], options };
  const { id } = await first.client.train(job);
  while ((await first.client.job(id)).phase !== "train") await first.client.tick({ chain: false });
  const { step } = await first.client.job(id);
  const watching = Array.fromAsync(first.client.follow(id)).catch(() => {});
  const ticking = first.client.tick({ budget_ms: 600_000 }).catch(() => {});
  await setTimeout(1_500);
  first.process.kill("SIGTERM");
  assert.equal((await first.process.status).code, 0);
  await Promise.all([watching, ticking]);

  await using second = await testServer({ ...environment, IEUM_WORKER: "off" });
  const after = await second.client.job(id);
  assert(after.step > step && after.phase === "train");
});

const hasStrace = existsSync("/usr/bin/strace");

Deno.test({
  name: `a commit to the embedded database is flushed${
    hasStrace ? "" : " (skipped: needs strace)"
  }`,
  ignore: !hasStrace,
  async fn() {
    await using scratch = await scratchDatabase("embedded");
    const script = `
      import { openDurably } from "${import.meta.resolve("../../core/store/embedded/pglite.ts")}";
      const database = await openDurably("${scratch.environment.IEUM_DATA_DIR}/postgres");
      console.error("sending");
      await database.exec("insert into ieum.keys values ('a', 'b')");
      console.error("acknowledged");
      Deno.exit();`;
    const { stderr } = await new Deno.Command("strace", {
      args: ["-fy", "--seccomp-bpf", "--trace=fsync", Deno.execPath(), "eval", script],
      cwd: pathOf("."),
    }).output();
    assert.match(
      new TextDecoder().decode(stderr),
      /sending.*fsync\(\d+<[^>]*pg_wal.*acknowledged/s,
    );
  },
});

Deno.test("with IEUM_TICK_URL, each slice asks for the next over HTTP", async () => {
  let links = 0;
  await using host = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    async (request) => {
      links++;
      const { method, headers } = request;
      return await fetch(`${server.url}/v1/tick`, { method, headers, body: await request.text() });
    },
  );
  const IEUM_TICK_URL = `http://127.0.0.1:${host.addr.port}/v1/tick`;
  await using server = await testServer({ IEUM_WORKER: "off", IEUM_TICK_URL }, { starters: null });
  await uploadRows(server.client, "colours", toyExamples(0, 50));
  const job = { task: "toy", model: "m", corpora: ["colours"], options: { max_steps: 5 } };
  const { id } = await server.client.train(job);
  await server.client.tick({ budget_ms: 1 });
  const { step } = await server.client.finished(id);
  assert.equal(links, step - 1);
});

testOnServer("functions deployed alone share one database", async () => {
  await using scratch = await scratchDatabase("server");
  await (await testServer(scratch.environment, { starters: null }))[Symbol.asyncDispose]();
  await using stack = new AsyncDisposableStack();
  const [corpora, jobs, models, inference] = await Promise.all(
    ["corpora", "jobs", "models", "graph-to-text"].map(async (name) => {
      const port = freePort();
      const process = new Deno.Command(Deno.execPath(), {
        args: [
          "serve",
          "-qA",
          "--host=127.0.0.1",
          `--port=${port}`,
          pathOf(`functions/${name}/index.ts`),
        ],
        env: { ...scratch.environment, IEUM_ADMIN_KEY: KEY },
      }).spawn();
      stack.defer(async () => void await (process.kill("SIGKILL"), process.status));
      const url = `http://127.0.0.1:${port}`;
      await eventually(() =>
        fetch(`${url}/health`).then((response) => response.json(), () => false)
      );
      return new Client(url, KEY);
    }),
  );
  await uploadRows(corpora, "facts", toyExamples(0, 10));
  const { id } = await models.evaluate("rules", { corpus: "facts" });
  await jobs.tick({ budget_ms: 1 });
  assert.equal((await jobs.finished(id)).metrics.inputs, 10);
  const { triples } = toyExamples(0, 1)[0];
  assert.equal(
    (await inference.predict("graph-to-text", { triples, model: "rules" })).model,
    "rules",
  );
});
