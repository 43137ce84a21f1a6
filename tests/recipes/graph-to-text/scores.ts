// The test figures of a served model.
import { gunzipSync } from "node:zlib";
import { sumTallies } from "../../../core/metrics/tally.ts";
import { evaluation } from "../../../core/tasks/graph-to-text/evaluation.ts";
import { DATASETS, entriesOf, rowsOf } from "./corpora.ts";

const SEEN_ENTRIES = 971;

const served = (client, model) => ({
  predict: (inputs) => client.predictAll("graph-to-text", inputs, model),
});

/** One tally for each entry. */
export async function tallies(predictor, entries) {
  const found = [];
  for (const { triples, references } of entries) {
    found.push(await evaluation.tally(predictor, references.map((text) => ({ triples, text }))));
  }
  return found;
}

export function scoreOf(parts) {
  const scores = Object.entries(evaluation.score(sumTallies(parts)));
  return Object.fromEntries(scores.map(([name, value]) => [name, Number(value.toFixed(3))]));
}

export const score = async (client, model, entries) =>
  scoreOf(await tallies(served(client, model), entries));

export async function webnlgTest() {
  const all = entriesOf(await rowsOf("webnlg-test"));
  return { seen: all.slice(0, SEEN_ENTRIES), unseen: all.slice(SEEN_ENTRIES) };
}

export async function webnlgScores(client, model) {
  const test = await webnlgTest();
  const [seen, unseen] = [
    await tallies(served(client, model), test.seen),
    await tallies(served(client, model), test.unseen),
  ];
  return { seen: scoreOf(seen), unseen: scoreOf(unseen), all: scoreOf([...seen, ...unseen]) };
}

/** Each K2NLG item's whole graph, stated or not, in file order. */
async function k2nlgGraphs(file) {
  const bytes = await Deno.readFile(`${DATASETS}/ko/k2nlg/${file}`);
  const lines = new TextDecoder().decode(file.endsWith(".gz") ? gunzipSync(bytes) : bytes);
  return lines.trim().split("\n").map((line) =>
    JSON.parse(line).triple.map(({ s, p, o }) => [s, p, o].join()).sort().join()
  );
}

/** Over half of the test items have a graph that a training item has too, and are left out. */
export async function k2nlgScores(client, model) {
  const trained = new Set(await k2nlgGraphs("train.jsonl.gz"));
  const graphs = await k2nlgGraphs("test.jsonl");
  const entries = (await rowsOf("k2nlg-test")).filter(({ line }) => !trained.has(graphs[line - 1]))
    .map(({ example }) => ({ ...example, references: [example.text] }));
  return { "not in train": await score(client, model, entries) };
}
