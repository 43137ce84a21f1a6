// RevRE blended in against WebNLG alone, for the same number of updates. Three training categories
// are held out to stand for unseen ones, and no test data is used.
//   deno run -A tests/recipes/graph-to-text/blending.ts [SEED [alone|trimmed|plain ...]]
import { testServer } from "../../support/server.ts";
import { entriesOf, rowsOf, train, upload } from "./corpora.ts";
import { score } from "./scores.ts";

const HELD_OUT = ["Astronaut", "Building", "SportsTeam"];
const isKept = ({ category }) => !HELD_OUT.includes(category);
const blend = [{ name: "webnlg", weight: 3 }, { name: "relations-en", weight: 1 }];
const RUNS = {
  alone: { corpora: ["webnlg"] },
  trimmed: { corpora: blend, revre: "trimmed" },
  plain: { corpora: blend, revre: "plain" },
};

await using server = await testServer({}, { starters: null });
const { client } = server;
await upload(client, "webnlg", isKept);
await upload(client, "webnlg-dev", isKept);
await upload(client, "relations-en");
const dev = entriesOf(await rowsOf("webnlg-dev"));
for (const model of Deno.args.length > 1 ? Deno.args.slice(1) : Object.keys(RUNS)) {
  const { corpora, revre } = RUNS[model];
  const options = { revre, epochs: 100, max_steps: 1_500 };
  const seed = Number(Deno.args[0] ?? 1);
  await train(client, { model, corpora, validation: ["webnlg-dev"], options, seed });
  const seen = await score(client, model, dev.filter(isKept));
  const unseen = await score(client, model, dev.filter((entry) => !isKept(entry)));
  console.log(JSON.stringify({ model, seed, seen, unseen }));
}
