// Trains a starter through Ieum's own jobs and writes it to fixtures/models.
//   deno run -A tests/recipes/graph-to-text/starter.ts en|ko
import { testServer } from "../../support/server.ts";
import { train, upload } from "./corpora.ts";

const RECIPES = {
  en: { corpora: ["webnlg"], validation: "webnlg-dev", options: { epochs: 12 } },
  ko: {
    corpora: [{ name: "k2nlg", weight: 1 }, { name: "relations-ko", weight: 1 }],
    validation: "k2nlg-dev",
    options: { max_steps: 1_500 },
  },
};

const model = `starter-${Deno.args[0]}`;
const { corpora, validation, options } = RECIPES[Deno.args[0]];
await using server = await testServer({}, { starters: null });
const { client } = server;
for (const corpus of [...corpora, validation]) await upload(client, corpus.name ?? corpus);
const job = await train(client, { model, corpora, validation: [validation], options });
console.log(`${model}: ${job.seconds_worked.toFixed(0)} s of slices`, job.metrics);
const file = new URL(`../../../fixtures/models/${model}.safetensors`, import.meta.url);
await Deno.writeFile(file, (await client.exportModel(model)).body);
