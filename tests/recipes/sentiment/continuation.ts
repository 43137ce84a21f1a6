// Continues the Korean starter, without its corpus, on 400 everyday sentences of one new label.
//   deno run -A tests/recipes/sentiment/continuation.ts
import { testServer } from "../../support/server.ts";
import { DATASETS } from "../graph-to-text/corpora.ts";
import { evaluate, examplesOf, percent, train, uploadExamples } from "./corpora.ts";

const sentences = (await Deno.readTextFile(`${DATASETS}/ko/koen-parallel/jhe-koen-dev.ko`))
  .trim().split("\n").map((text) => ({ text, label: "other" }));

await using server = await testServer();
const { client } = server;
await uploadExamples(client, "new", sentences.slice(0, 400));
await uploadExamples(client, "new-test", sentences.slice(400));
await uploadExamples(client, "reviews", (await examplesOf("nsmc-test")).slice(0, 5_000));
const job = await train(client, { model: "grown", base: "classify-ko", corpora: ["new"] });
console.log(`${job.seconds_worked.toFixed(0)} s`);
for (const model of ["classify-ko", "grown"]) {
  for (const corpus of ["reviews", "new-test"]) {
    console.log(model, corpus, percent((await evaluate(client, model, corpus)).accuracy));
  }
}
