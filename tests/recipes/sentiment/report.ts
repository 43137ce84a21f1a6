// Scores the shipped starters through HTTP: the classifiers on the test splits, and 1,000 generated
// reviews by the Korean classifier, which was trained apart from the generator's discriminator.
//   deno run -A tests/recipes/sentiment/report.ts
import { testServer } from "../../support/server.ts";
import { evaluate, examplesOf, percent, upload } from "./corpora.ts";

await using server = await testServer();
const { client } = server;
for (const [model, corpus] of [["classify-ko", "nsmc-test"], ["classify-en", "sst2-test"]]) {
  await upload(client, corpus);
  console.log(model, await evaluate(client, model, corpus));
}

const written = [];
// In separate requests, since one request never repeats itself.
for (let seed = 0; seed < 1_000; seed++) {
  const label = seed % 2 ? "positive" : "negative";
  const { texts: [text] } = await client.predict("generate", { label, seed });
  written.push({ text, label });
}
const verdicts = await client.predictAll(
  "classify",
  written.map(({ text }) => ({ text })),
  "classify-ko",
);
const trainedOn = new Set((await examplesOf("nsmc")).map(({ text }) => text));
const long = written.filter(({ text }) => text.split(" ").length > 5);
const share = (all, test) => percent(all.filter(test).length / all.length);
console.log("generate-ko", {
  labelled: share(written, ({ label }, i) => verdicts[i].labels[0].label === label),
  distinct: percent(new Set(written.map(({ text }) => text)).size / written.length),
  overFiveWords: long.length,
  repeated: share(long, ({ text }) => trainedOn.has(text)),
});
