// Tunes a pretrained encoder on SST-2 for 100 updates. FILE is what `ieum models export` gives for an
// import of sentence-transformers/all-MiniLM-L6-v2.
//   deno run -A tests/recipes/sentiment/encoder.ts FILE
import { testServer } from "../../support/server.ts";
import { evaluate, percent, train, upload } from "./corpora.ts";

await using server = await testServer({}, { starters: null });
const { client } = server;
await client.uploadModel("encoder", (await Deno.open(Deno.args[0])).readable);
for (const name of ["sst2", "sst2-dev", "sst2-test"]) await upload(client, name);
const job = await train(client, {
  model: "tuned",
  base: "encoder",
  corpora: ["sst2"],
  validation: ["sst2-dev"],
  options: { max_steps: 100, batch_size: 32 },
});
const { accuracy } = await evaluate(client, "tuned", "sst2-test");
console.log(`test ${percent(accuracy)}, ${job.seconds_worked.toFixed(0)} s`);
