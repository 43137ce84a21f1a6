/**
 * The Korean starter's CNN: training through jobs against PyTorch, and serving through HTTP. Run it
 * under `taskset -c 0`, so that the server, its database and the client share one core.
 */
import { readModelFile } from "../../core/formats/model-file.ts";
import { piecesOf } from "../../core/models/classifier/model.ts";
import { configOf } from "../../core/models/stored.ts";
import { examplesOf, train, uploadExamples } from "../../fixtures/recipes/sentiment/corpora.ts";
import { testServer } from "../support/server.ts";
import { fastest, table } from "./support/measure.ts";
import { needsPython, pythonPeer } from "./support/peers.ts";

await using server = await testServer();
const { client } = server;
const reviews = (await examplesOf("nsmc")).slice(0, 20_000);
const inputs = reviews.map(({ text }) => ({ text }));

async function median(runs, work) {
  const times = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work(run);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[runs >> 1];
}

const batch = (run) => client.predictAll("classify", inputs.slice(1_000 * run, 1_000 * (run + 1)));
const joined = (characters) => inputs.map(({ text }) => text).join(" ").slice(0, characters);
const [page, book] = [joined(10_000), joined(100_000)];
const generate = (input) => (seed) =>
  client.predict("generate", { label: "positive", seed, ...input });
table(["request", "ms"], [
  ["1,000 reviews", await median(15, batch)],
  ["one review", await median(3_000, (run) => client.predict("classify", inputs[run]))],
  ["10,000 characters", await fastest(() => client.predict("classify", { text: page }))],
  ["100,000 characters", await fastest(() => client.predict("classify", { text: book }))],
  ["generate one", await median(100, generate({}))],
  ["generate 100", await median(5, generate({ count: 100 }))],
  ["rewrite one", await median(30, generate({ text: "배우들 연기가 어색해서 보기 힘들었다" }))],
]);

needsPython();
await uploadExamples(client, "reviews", reviews);
const options = { epochs: 2, ngrams: false, patience: 100 };
const job = await train(client, { model: "timed", corpora: ["reviews"], options });
// From the end of the phase before to this one's last event: reads, validation and checkpoints too.
const events = await Array.fromAsync(client.follow(job.id));
const timeOf = (phase) => Date.parse(events.findLast((event) => event.phase === phase).created_at);
// One review in twenty is held out.
const trained = 0.95 * reviews.length;
const ours = 1_000 * options.epochs * trained / (timeOf("train") - timeOf("build"));

const config = configOf(await readModelFile(await (await client.exportModel("timed")).bytes()));
const pieces = piecesOf(config);
const peer = await pythonPeer("text_cnn.py", {
  config: config.cnn,
  batchSize: 64,
  examples: reviews.slice(0, 6_400).map((
    { text, label },
  ) => [pieces.encode(text), config.labels.indexOf(label)]),
});
table(["training", "reviews/s", "ratio"], [
  ["Ieum, through a job", ours, ours / peer.perSecond],
  [`PyTorch ${peer.version}`, peer.perSecond, 1],
]);
