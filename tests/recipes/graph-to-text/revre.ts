// Small models on the paper's other two settings: Korean from relation data alone, and AGENDA.
//   deno run -A tests/recipes/graph-to-text/revre.ts ko|agenda
import { reversed } from "../../../core/tasks/graph-to-text/learning/pairs.ts";
import { testServer } from "../../support/server.ts";
import { rowsOf, train, upload } from "./corpora.ts";
import { score } from "./scores.ts";

const blend = [{ name: "agenda", weight: 3 }, { name: "relations-en", weight: 1 }];
const SETTINGS = {
  ko: {
    test: "relations-ko-test",
    runs: {
      trimmed: { corpora: [{ name: "relations-ko" }], revre: "trimmed" },
      plain: { corpora: [{ name: "relations-ko" }], revre: "plain" },
    },
  },
  agenda: {
    test: "agenda-test",
    runs: { alone: { corpora: blend.slice(0, 1) }, blended: { corpora: blend } },
  },
};

const { test, runs } = SETTINGS[Deno.args[0]];
await using server = await testServer({}, { starters: null });
const { client } = server;
const entries = (await rowsOf(test)).flatMap(({ example }) => reversed(example))
  .map(({ triples, text }) => ({ triples, references: [text] }));
for (const [model, { corpora, revre }] of Object.entries(runs)) {
  for (const { name } of corpora) await upload(client, name);
  await train(client, { model, corpora, options: { revre, epochs: 100, max_steps: 400 } });
  console.log(model, JSON.stringify(await score(client, model, entries)));
}
