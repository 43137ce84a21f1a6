/**
 * Memory while uploading, and the cost of a slice, as a corpus grows. The task is the tests' toy,
 * whose steps cost next to nothing, so that the store's share is all that is timed.
 */
import { memoryOf, spawnServer } from "../support/process.ts";
import { jsonLines } from "../support/server.ts";
import { toyExamples } from "../support/toy-task.ts";
import { table } from "./support/measure.ts";
import { ENGINES, newDatabase, quantile, timed } from "./support/servers.ts";

const STEPS = 500;

function fileOf(count: number) {
  function* pieces() {
    for (let start = 0; start < count; start += 1_000) {
      yield jsonLines(toyExamples(start, start + 1_000));
    }
  }
  return ReadableStream.from(pieces()).pipeThrough(new TextEncoderStream());
}

const rows = [];
for (const engine of ENGINES.filter((engine) => engine === (Deno.args[0] ?? engine))) {
  for (const count of [10_000, 100_000, 1_000_000]) {
    await using database = await newDatabase(engine);
    await using server = await spawnServer(database.environment);
    const { client } = server;
    const before = memoryOf(server).now;
    const samples = [];
    const watch = setInterval(() => samples.push(memoryOf(server).now), 20);
    const upload = await timed(() => client.upload("c", fileOf(count), { kind: "graph-to-text" }));
    clearInterval(watch);

    const times = [];
    for (let seed = 0; seed < 7; seed++) {
      const options = { max_steps: STEPS };
      const { id } = await client.train({ task: "toy", model: "m", corpora: ["c"], seed, options });
      await client.tick({ chain: false });
      times.push((await timed(() => client.tick({ chain: false }))).ms);
      await client.control(id, "cancel");
    }
    const memory = [before, Math.max(before, ...samples)];
    rows.push([engine, `${count}`, upload.ms / 1_000, ...memory, quantile(times, 0.5)]);
  }
}
table(
  ["database", "examples", "upload, s", "memory before, MB", "peak, MB", `${STEPS} steps, ms`],
  rows,
);
