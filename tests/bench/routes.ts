/**
 * Every route through HTTP, the client and the command line, at its usual size and at ten times
 * that. `deno run -A tests/bench/routes.ts PATTERN` times only the routes that match.
 */
import assert from "node:assert/strict";
import { join } from "node:path";
import { Client } from "../../library/client.ts";
import { streamModelFile } from "../../core/formats/model-file.ts";
import { SHARED_ENCODER } from "../../core/formats/names.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { operationsOf } from "../../functions/console/page/schema.ts";
import { mockHub } from "../pretrained/mock-hub.ts";
import { newFolder, tinyFolder } from "../pretrained/tiny.ts";
import { madeUpGraph } from "../support/made-up-graphs.ts";
import { pathOf, spawnServer } from "../support/process.ts";
import { KEY } from "../support/server.ts";
import { table } from "./support/measure.ts";
import { download, sharedEncoderFile, T5 } from "./support/pretrained.ts";
import { requestCases } from "./support/request-cases.ts";
import { routeCases } from "./support/route-cases.ts";
import { quantile, timed } from "./support/servers.ts";

const wanted = new RegExp(Deno.args[0] ?? "");
await using _hub = await mockHub(await tinyFolder("t5"));

const newServer = async () =>
  await spawnServer({ IEUM_DATA_DIR: await newFolder() }, {
    script: "functions/main.ts",
    stderr: "null",
  });

/** Each gives the milliseconds of one call to the server at `url`. */
const interfaces = {
  /** The client's request, from sending it to the last byte of the answer. */
  async HTTP({ call }, given, url) {
    let ms;
    async function send(...request) {
      const start = performance.now();
      const response = await fetch(...request);
      const body = await response.arrayBuffer();
      ms = performance.now() - start;
      return new Response(body.byteLength ? body : null, response);
    }
    await call(new Client(url, KEY, { fetch: send }), given);
    return ms;
  },
  client: async ({ call }, given, url) =>
    (await timed(async () => void await call(new Client(url, KEY), given))).ms,
  async CLI({ words }, given, url) {
    const line = words(given);
    const args = [
      "run",
      "-A",
      pathOf("cli/main.ts"),
      ...Array.isArray(line) ? line : line.split(" "),
    ];
    const command = new Deno.Command(Deno.execPath(), {
      args,
      env: { IEUM_URL: url, IEUM_KEY: KEY },
    });
    const { success, stderr, ms } = await timed(() => command.output());
    assert(success, `${line}: ${new TextDecoder().decode(stderr)}`);
    return ms;
  },
};

const rows = new Map();

/** The median of up to five calls, after one that warms up. A slow call is made once. */
async function measure(on, own, url) {
  if (!wanted.test(on)) return;
  const row = rows.getOrInsert(on, [own.size]);
  const once = async (time) => {
    const given = await own.ready();
    await using other = await own.server?.();
    return await time(own, given, other?.url ?? url);
  };
  if (!own.isLong) await once(interfaces.client);
  for (const [name, time] of Object.entries(interfaces)) {
    if (name === "CLI" && !own.words) continue;
    const [times, deadline] = [[], performance.now() + 200];
    do times.push(await once(time)); while (times.length < 5 && performance.now() < deadline);
    row.push(quantile(times, 0.5));
  }
  if (!own.words) row.push("");
}

for (const scale of [1, 10]) {
  await using server = await newServer();
  const { url, client } = server;
  const folder = await newFolder();
  const cases = {
    ...await requestCases(client, scale, folder),
    ...await routeCases(client, scale, folder),
  };
  const size = "starters, 3,000 examples";
  const backup = join(folder, "backup");
  await Deno.writeFile(backup, (await client.backup()).body);
  await measure("GET /v1/backup", {
    ...{ size, isLong: true, ready() {}, words: () => `backup ${backup}` },
    call: async (c) => await (await c.backup()).arrayBuffer(),
  }, url);
  await measure("POST /v1/restore", {
    ...{ size, isLong: true, server: newServer, words: () => `restore ${backup}` },
    ready: () => Deno.readFile(backup),
    call: (c, file) => c.restore(file),
  }, url);

  // The client has no method for these, so they go through the `fetch` that it was given.
  const post = async ({ options }, path, body, expected) => {
    const response = await (options.fetch ?? fetch)(url + path, {
      method: "POST",
      headers: {
        Authorization: `Bearer ${KEY}`,
        Accept: "application/json, text/event-stream",
        "Content-Type": "application/json",
      },
      body: JSON.stringify(body),
    });
    assert.match(await response.text(), expected);
  };
  const graphs = (length) => Array.from({ length }, () => madeUpGraph(Math.random() * 1e9 | 0));
  cases["POST /v1/mcp"] = {
    size: "3 triples",
    ready: () => ({ triples: graphs(3 * scale).map(({ triples }) => triples[0]) }),
    call(c, input) {
      const params = { name: "graph-to-text", arguments: input };
      const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params };
      return post(c, "/v1/mcp", message, /structuredContent/);
    },
  };
  cases["POST /v1/embeddings"] = {
    size: "2 sentences",
    ready: () => graphs(2 * scale).map(({ text }) => text),
    call: (c, input) => post(c, "/v1/embeddings", { input }, /embedding/),
  };

  const isWanted = (pattern) =>
    Object.keys(cases).some((on) => wanted.test(on) && pattern.test(on));
  if (isWanted(/embed|classify\b|question/)) {
    await client.uploadModel(SHARED_ENCODER, (await Deno.open(await sharedEncoderFile())).readable);
  }
  if (isWanted(/complete|translate/)) {
    const model = await importFolder(await download(T5), {});
    const file = streamModelFile({ ...model, task: "complete", metrics: {} });
    await client.uploadModel("complete", ReadableStream.from(file));
  }
  for (const [on, own] of Object.entries(cases)) await measure(on, own, url);

  const routes = operationsOf(await (await fetch(`${url}/openapi.json`)).json());
  assert.deepEqual(routes.map(({ on }) => on).filter((on) => wanted.test(on) && !rows.has(on)), []);
}

const names = Object.keys(interfaces);
table(
  ["route", "usual size", ...names, ...names.map((name) => `${name} × 10`)],
  [...rows].map(([on, cells]) => [`\`${on.replace("/v1/", "")}\``, ...cells]),
);
