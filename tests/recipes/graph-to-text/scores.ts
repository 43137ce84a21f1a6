// The test figures of a served model.
import { sumTallies } from "../../../core/metrics/tally.ts";
import { evaluation } from "../../../core/tasks/graph-to-text/evaluation.ts";
import { entriesOf, rowsOf } from "./corpora.ts";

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

/** The test items whose triples, stated or not, are no training item's. */
export async function k2nlgScores(client, model) {
  const keyOf = ({ triples }) => JSON.stringify(triples.map(Object.values).sort());
  const trained = new Set((await rowsOf("k2nlg")).map(({ example }) => keyOf(example)));
  const fresh = (await rowsOf("k2nlg-test")).filter(({ example }) => !trained.has(keyOf(example)));
  const entries = fresh.map(({ example }) => ({ ...example, references: [example.text] }));
  return { "not in train": await score(client, model, entries) };
}
