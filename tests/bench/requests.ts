/** Requests a second from 16 connections, on one thread and on two. The client shares the cores. */
import { importFolder } from "../../core/models/pretrained/import.ts";
import { rowsOf } from "../../fixtures/recipes/graph-to-text/corpora.ts";
import { memoryOf } from "../support/process.ts";
import { requestsPerSecond } from "./support/connections.ts";
import { table } from "./support/measure.ts";
import { download, evenly, MINILM, sentences, serverWith } from "./support/pretrained.ts";

const graphs = evenly(await rowsOf("webnlg-dev"), 800).map(({ example }) => example.triples);
const cases = {
  // The corpus is sorted by size, and a prime stride mixes it.
  "graph-to-text": graphs.map((_, i) => ({ triples: graphs[i * 7_919 % graphs.length] })),
  embed: sentences("en", 800).map((text) => ({ text, model: "minilm" })),
};
const minilm = await importFolder(await download(MINILM));

const rows = [];
for (const [task, bodies] of Object.entries(cases)) {
  let alone;
  for (const threads of [1, 2]) {
    await using server = await serverWith({ minilm }, { IEUM_THREADS: `${threads}` });
    const rates = [];
    // V8 compiles until each thread has answered some 20,000 graphs.
    while (rates.length < (task === "embed" ? 5 : 15)) {
      rates.push(
        await requestsPerSecond(new URL(`/v1/${task}`, server.url), bodies, { seconds: 2 }),
      );
    }
    const best = Math.max(...rates);
    rows.push([task, threads, best, best / (alone ??= best), memoryOf(server).now]);
  }
}
table(["16 connections", "threads", "requests a second", "÷ one thread", "memory, MB"], rows);
