/**
 * `deno run -A tests/bench/load.ts [SECONDS] [embedded|server]`: small requests beside each kind of
 * huge one, and then 64 connections of mixed load while a job trains. It fails on any error but a
 * 503 with Retry-After.
 */
import { setTimeout } from "node:timers/promises";
import { IeumError } from "../../library/client.ts";
import { madeUpGraph, madeUpGraphs } from "../support/made-up-graphs.ts";
import { memoryOf, spawnServer } from "../support/process.ts";
import { jsonLines, uploadRows } from "../support/server.ts";
import { table } from "./support/measure.ts";
import { newDatabase, quantile, timed } from "./support/servers.ts";

const [seconds = 30, engine = "embedded"] = Deno.args;
await using database = await newDatabase(engine);
await using server = await spawnServer(
  { ...database.environment, IEUM_WORKER: "on" },
  { script: "functions/main.ts" },
);
// A call that hangs fails the run.
const client = server.client.until(AbortSignal.timeout(1_000 * (Number(seconds) + 300)));

// No input is sent twice.
let number = 0;
const graph = () => ({ triples: madeUpGraph(number++).triples });
const sentence = () => madeUpGraph(number++).text;
const many = (length, make) => Array.from({ length }, make);
const texts = (count) => jsonLines(many(count, () => ({ text: sentence() })));
const [bigFile, longText] = [texts(50_000), many(3_000, sentence).join(" ").slice(0, 100_000)];

const small = {
  "graph-to-text": () => client.predict("graph-to-text", graph()),
  "classify": () => client.predict("classify", { text: sentence() }),
  "extract-relations": () => client.predict("extract-relations", { text: sentence() }),
  "generate": () => client.predict("generate", { label: "positive", seed: number++ }),
  "list models": () => client.models(),
  "upload 10 examples": () => client.upload("trickle", texts(10), { kind: "text" }),
};
const huge = {
  "a batch of 1,000 graphs": () => client.predictAll("graph-to-text", many(1_000, graph)),
  "a graph of 2,000 triples": () =>
    client.predict("graph-to-text", { triples: many(2_000, () => graph().triples[0]) }),
  "extraction from 100,000 characters": () =>
    client.predict("extract-relations", { text: longText }),
  "classifying 100,000 characters": () => client.predict("classify", { text: longText }),
  "1,000 generated texts": () => client.predict("generate", { label: "positive", count: 1_000 }),
  "an upload of 50,000 examples": () => client.upload("big", bigFile, { kind: "text" }),
  "a backup": async () => await (await client.backup()).body.pipeTo(new WritableStream()),
  "deleting that corpus": () => client.delete("corpora", "big"),
};
for (const send of Object.values(small)) await send();
await client.predictAll("graph-to-text", many(200, graph));

async function latencies(send, goOn) {
  const times = [];
  do times.push((await timed(send)).ms); while (goOn());
  return times;
}
const spread = (times) => [quantile(times, 0.5), quantile(times, 0.99), quantile(times, 1)];

const alone = [];
for (const [name, send] of Object.entries({ nothing: () => setTimeout(2_000), ...huge })) {
  let running = true;
  const [{ ms }, inference, store] = await Promise.all([
    timed(send).finally(() => running = false),
    latencies(small["graph-to-text"], () => running),
    latencies(() => small["list models"](), () => running),
  ]);
  alone.push([name, ms, ...spread(inference), ...spread(store)]);
}
const columns = (kind) => ["p50", "p99", "worst"].map((each) => `${kind} ${each}`);
table(["beside", "which takes, ms", ...columns("graph"), ...columns("store")], alone);

await uploadRows(client, "people", madeUpGraphs(3_000));
const options = { epochs: 1_000, patience: 1_000 };
const { id } = await client.train({
  task: "graph-to-text",
  model: "m",
  corpora: ["people"],
  options,
});

const endsAt = performance.now() + 1_000 * Number(seconds);
const results = new Map(Object.keys({ ...small, ...huge }).map((name) => [name, []]));
let refused = 0;
async function connection(kinds, turn = 0) {
  while (performance.now() < endsAt) {
    const [name, send] = kinds[turn % kinds.length];
    try {
      results.get(name).push((await timed(send)).ms);
      turn++;
    } catch (error) {
      if (!(error instanceof IeumError && error.problem.status === 503 && error.retryAfter)) {
        throw error;
      }
      refused++;
      await setTimeout(1_000 * error.retryAfter);
    }
  }
}
const memory = [];
const sampler = setInterval(() => memory.push(memoryOf(server).now), 10 * Number(seconds));
const [smallKinds, hugeKinds] = [Object.entries(small), Object.entries(huge)];
await Promise.all([
  ...many(56, (_, at) => connection(smallKinds.slice(0, 4), at)),
  ...many(6, (_, at) => connection(smallKinds.slice(4), at)),
  connection(hugeKinds.slice(0, 5)),
  connection(hugeKinds.slice(5)),
]);
clearInterval(sampler);

table(
  ["64 connections", "answered", "p50, ms", "p99, ms", "worst, ms"],
  [...results].filter(([, times]) => times.length)
    .map(([name, times]) => [name, `${times.length}`, ...spread(times)]),
);
const tenths = many(10, (_, at) => quantile(memory.slice(10 * at, 10 * at + 10), 0.5) ?? "");
table(["tenth of the run", ...many(10, (_, at) => at + 1)], [["memory, MB", ...tenths]]);
const { status, step } = await client.job(id);
console.log(`${refused} refused with Retry-After. The job is ${status}, at step ${step}.`);
if (status !== "running") Deno.exitCode = 1;
