/**
 * `deno run -A tests/bench/flood.ts [SECONDS]`: one default inference key floods the server from 300
 * connections, while another sends small requests. Then the flood is killed in mid-work.
 */
import { setTimeout } from "node:timers/promises";
import { Client } from "../../library/client.ts";
import { madeUpGraph } from "../support/made-up-graphs.ts";
import { memoryOf, spawnServer } from "../support/process.ts";
import { table } from "./support/measure.ts";
import { newDatabase, quantile, timed } from "./support/servers.ts";

const heavy = { label: "positive", count: 1_000 };
const floods = {
  "none": () => setTimeout(3_600_000),
  "300 at once": (client) => client.predict("generate", heavy).catch(() => {}),
  "300 that retry without pause": async (client) => {
    for (;;) await client.predict("generate", heavy).catch(() => {});
  },
  "batches of 100": async (client) => {
    await client.predictAll("generate", Array(100).fill(heavy)).catch(() => {});
  },
};

if (Deno.args[0] === "flood") {
  const [, name, url, key] = Deno.args;
  const client = new Client(url, key);
  await Promise.all([
    setTimeout(3_600_000),
    ...Array.from({ length: 300 }, () => floods[name](client)),
  ]);
}

const [seconds = 30] = Deno.args;
await using database = await newDatabase("embedded");
await using server = await spawnServer(database.environment, { script: "functions/main.ts" });
const newKey = async (name, rules) =>
  (await server.client.createKey({ name, scope: "inference", ...rules })).key;
const other = new Client(server.url, await newKey("other", { inputs_per_minute: 10_000 }));
let number = 0;
const small = () => other.predict("graph-to-text", { triples: madeUpGraph(number++).triples });
for (let count = 0; count < 100; count++) await small();
await other.predict("generate", heavy);

function cpuMs() {
  const fields = Deno.readTextFileSync(`/proc/${server.process.pid}/stat`).split(") ")[1].split(
    " ",
  );
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

const rows = [];
for (const [index, name] of Object.keys(floods).entries()) {
  const args = [
    "run",
    "-A",
    import.meta.filename,
    "flood",
    name,
    server.url,
    await newKey(`f${index}`),
  ];
  const flood = new Deno.Command(Deno.execPath(), { args }).spawn();
  const [times, memory] = [[], []];
  let refused = 0;
  for (const part of [1, 2, 3]) {
    for (const end = performance.now() + seconds * 1_000 / 3; performance.now() < end;) {
      times.push((await timed(() => small().catch(() => refused++))).ms);
      await setTimeout(20);
    }
    memory[part - 1] = memoryOf(server).now;
  }
  flood.kill("SIGKILL");
  await flood.status;
  await setTimeout(1_000);
  const before = cpuMs();
  await setTimeout(1_000);
  const spread = [0.5, 0.99, 1].map((share) => quantile(times, share));
  rows.push([name, times.length, refused, ...spread, memory.join(", "), cpuMs() - before]);
}
table([
  ...["flood", "small requests", "refused", "p50, ms", "p99, ms", "worst, ms"],
  ...["memory by thirds, MB", "CPU in the second second after, ms"],
], rows);
