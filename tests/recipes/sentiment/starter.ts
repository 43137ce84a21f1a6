// Trains a starter through Ieum's own jobs, and writes it to fixtures/models or to FOLDER.
//   deno run -A tests/recipes/sentiment/starter.ts classify-ko|classify-en|generate-ko [FOLDER]
import { testServer } from "../../support/server.ts";
import { train, upload } from "./corpora.ts";

const RECIPES = {
  "classify-ko": { corpora: ["nsmc"] },
  "classify-en": { corpora: ["sst2"], validation: ["sst2-dev"] },
  "generate-ko": {
    task: "generate",
    corpora: ["nsmc-short"],
    options: { epochs: 1.5, vae_epochs: 1.2, rounds: 150 },
  },
};

const [model, folder = `${import.meta.dirname}/../../../fixtures/models`] = Deno.args;
const recipe = RECIPES[model];
await using server = await testServer({}, { starters: null });
const { client } = server;
for (const name of [...recipe.corpora, ...recipe.validation ?? []]) await upload(client, name);
const job = await train(client, { model, ...recipe });
console.log(`${model}: ${job.seconds_worked.toFixed(0)} s of slices`, job.metrics);
await Deno.writeFile(`${folder}/${model}.safetensors`, (await client.exportModel(model)).body);
