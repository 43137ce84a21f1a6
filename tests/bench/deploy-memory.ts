/**
 * The whole server's peak memory on Deno Deploy's Deno, as each starter is loaded and jobs of the
 * default size train. With the argument `embedded`, as a self-hosted server with no DATABASE_URL.
 */
import { Client } from "../../library/client.ts";
import * as hosts from "../support/hosts.ts";
import { madeUpGraphs } from "../support/made-up-graphs.ts";
import { madeUpReviews } from "../support/made-up-reviews.ts";
import { memoryOf } from "../support/process.ts";
import { jsonLines, KEY, LOOPBACK } from "../support/server.ts";
import { table } from "./support/measure.ts";
import { newDatabase } from "./support/servers.ts";

const [engine = "server"] = Deno.args;
await using database = await newDatabase(engine);
const folder = await Deno.makeTempDir();
await using server = await hosts.serveWhole(await hosts.denoOfVersion(hosts.DEPLOY_DENO), folder, {
  ...LOOPBACK,
  DATABASE_URL: "",
  ...database.environment,
  DENO_DEPLOY: engine === "server" ? "true" : "",
  IEUM_WORKER: "cron",
});
const client = new Client(server.url, KEY);
const rows = [["started", memoryOf(server).peak]];

for (const [task, input] of Object.values(await hosts.starterRequests()).flat()) {
  await client.predict(task, input);
}
rows.push(["every starter loaded", memoryOf(server).peak]);

for (
  const [task, kind, examples] of [
    ["graph-to-text", "graph-to-text", madeUpGraphs(2_000)],
    ["classify", "labelled-text", madeUpReviews(2_000)],
  ]
) {
  await client.upload(task, jsonLines(examples), { kind });
  const { id } = await client.train({ task, model: `my-${task}`, corpora: [task] });
  // Through the phases that prepare, to a slice that has learnt.
  while (!("loss" in (await client.job(id)).metrics)) {
    const { pending } = await client.tick({ budget_ms: 3_000, chain: false });
    if (!pending) throw new Error(`The job ended: ${JSON.stringify(await client.job(id))}`);
  }
  await client.control(id, "cancel");
  rows.push([`a slice of ${task} training`, memoryOf(server).peak]);
}
await Deno.remove(folder, { recursive: true });
table(["after", "peak memory, MB"], rows);
