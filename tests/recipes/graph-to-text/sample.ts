// Prints outputs beside their triples, to be read and judged.
//   deno run -A tests/recipes/graph-to-text/sample.ts seen|unseen|fields-en|fields-ko
import { mixSeed } from "../../../core/compute/random.ts";
import { testServer } from "../../support/server.ts";
import { webnlgTest } from "./scores.ts";

async function graphsOf(set) {
  if (!set.startsWith("fields")) {
    const entries = (await webnlgTest())[set].map(({ triples }, i) => ({
      triples,
      at: mixSeed(i, 3),
    }));
    return entries.sort((a, b) => a.at - b.at).slice(0, 100).map(({ triples }) => triples);
  }
  const lines = (await Deno.readTextFile(new URL(`${set}.txt`, import.meta.url))).trim().split(
    "\n",
  );
  return lines.filter((line) => !line.startsWith("#")).map((line) =>
    line.split("; ").map((triple) => {
      const [subject, predicate, object] = triple.split(" | ");
      return { subject, predicate, object };
    })
  );
}

await using server = await testServer({ IEUM_WORKER: "off" });
const graphs = await graphsOf(Deno.args[0]);
const results = await server.client.predictAll(
  "graph-to-text",
  graphs.map((triples) => ({ triples })),
);
graphs.forEach((triples, index) => {
  console.log(
    `${index + 1}. ${triples.map((triple) => Object.values(triple).join("|")).join("; ")}`,
  );
  console.log(`   ${results[index].text}`);
});
console.log(`${graphs.length} graphs, ${graphs.flat().length} triples`);
