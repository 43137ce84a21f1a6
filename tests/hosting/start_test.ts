import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { Client } from "../../library/client.ts";
import { faultOf } from "../../core/telemetry.ts";
import { scratchDatabase } from "../support/databases.ts";
import { listening, output } from "../support/hosts.ts";
import { madeUpReviews, TINY_CNN } from "../support/made-up-reviews.ts";
import { pathOf } from "../support/process.ts";
import { assertProblem, eventually, jsonLines, KEY, LOOPBACK } from "../support/server.ts";

const SECRET = "hunter2";
/** Deno itself puts a request's URL on its span, so this is kept out of the logs alone. */
const IN_URL = "swordfish";

Deno.test("deno task start", async (t) => {
  await using stack = new AsyncDisposableStack();
  const folder = await Deno.makeTempDir();
  stack.defer(() => Deno.remove(folder, { recursive: true }));
  const [data, temporary] = [`${folder}/my data/a,b`, `${folder}/tmp`];
  const scratch = stack.use(await scratchDatabase("embedded"));
  cpSync(scratch.environment.IEUM_DATA_DIR, data, { recursive: true });
  await Deno.mkdir(temporary);

  let exported = "";
  const collector = stack.use(
    Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
      const text = await request.text();
      exported += text;
      return Response.json({}, { status: request.method === "POST" ? 200 : 404 });
    }),
  );
  const env = {
    ...LOOPBACK,
    DATABASE_URL: "",
    IEUM_DATA_DIR: data,
    TMPDIR: temporary,
    IEUM_LOG: "info",
    HF_ENDPOINT: `http://127.0.0.1:${collector.addr.port}`,
    HF_HUB_OFFLINE: "",
    OTEL_DENO: "true",
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.addr.port}`,
    OTEL_BSP_SCHEDULE_DELAY: "100",
  };
  const cwd = pathOf(".");
  const server = await listening(Deno.execPath(), { args: ["task", "-q", "start"], env, cwd });
  // The task passes this signal on to the server, which it cannot do with SIGKILL.
  const stop = () => (server.process.kill("SIGTERM"), server.ended);
  let stopped;
  stack.defer(() => stopped ?? stop());
  const client = new Client(server.url, KEY);

  await t.step("allows nothing that its settings do not call for", async () => {
    const part = (name) => output(Deno.execPath(), ["task", "-q", "allow", name], { env, cwd });
    assert.equal(await part("write"), `${folder}/my data/,${temporary}`);
    assert(!(await part("read")).split(",").includes(cwd.replace(/\/$/, "")));
    assert.match(
      await part("flags"),
      /^--no-prompt --allow-sys=statfs --allow-net=127.0.0.1:0,127.0.0.1 --allow-env=\S+ --ignore-env$/,
    );
  });

  await t.step("can do all that the server does", async () => {
    const { data: tasks } = await client.tasks();
    for (const { name, sample } of tasks) {
      // Some tasks have no starter.
      await client.predict(name, sample).catch(({ problem }) => assert(problem.status < 500, name));
    }
    const rows = jsonLines([...madeUpReviews(60), { text: SECRET, label: "good" }]);
    await client.upload("reviews", rows, { kind: "labelled-text", filename: `${IN_URL}.jsonl` });
    const options = { ...TINY_CNN, max_steps: 3 };
    const job = await client.train({ task: "classify", model: "m", corpora: ["reviews"], options });
    assert.equal((await client.finished(job.id)).status, "succeeded");
    await client.uploadModel("copy", await (await client.exportModel("m")).bytes());
    await client.predict("classify", { text: SECRET, model: "copy" });
    await assertProblem(client.delete("phrasings", IN_URL), 404, /swordfish/);
    await assertProblem(client.importModel("x", { source: "no/model" }), 422, /no\/model/);
    for (const path of ["/", "/client.js"]) {
      const response = await fetch(server.url + path);
      assert(response.ok, await response.text());
    }
  });

  await t.step("logs and traces requests and slices, without users' text", async () => {
    await eventually(() => /"name": *"slice"/.test(exported), 20_000);
    await eventually(() => exported.includes("DELETE /v1/phrasings/:key"), 20_000);
    assert.equal((await (stopped = stop())).code, 0);
    const lines = server.printed.text.match(/^\{.*/gm).map((line) => JSON.parse(line));
    assert(lines.some(({ route, key }) => route === "/v1/classify" && key === "admin"));
    assert(lines.some(({ event, model }) => event === "slice" && model === "m"));
    assert.deepEqual(lines.filter(({ level }) => level !== "info"), []);
    assert(!server.printed.text.includes(IN_URL));
    for (const text of [server.printed.text, exported]) {
      assert.equal(text.match(new RegExp(`.{0,80}(${SECRET}|${KEY})`))?.[0], undefined);
    }
  });
});

Deno.test("a fault is logged by its kind and place, never by its message", () => {
  const fault = faultOf(new SyntaxError(`${SECRET}\n    at ${SECRET}`));
  assert.equal(fault.error, "SyntaxError");
  assert.match(fault.frames[0], /start_test\.ts/);
  assert(!JSON.stringify(fault).includes(SECRET));
});
