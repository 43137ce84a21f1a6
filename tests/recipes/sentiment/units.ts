// The CNN over subwords, syllables and garu-ko's morphemes, on 30,000 reviews of NSMC.
//   deno run -A tests/recipes/sentiment/units.ts
import { Garu } from "garu-ko";
import { testServer } from "../../support/server.ts";
import { evaluate, examplesOf, percent, train, uploadExamples } from "./corpora.ts";

await using server = await testServer({}, { starters: null });
const { client } = server;
const reviews = await examplesOf("nsmc");
const garu = await Garu.load();
const morphemes = (text) => garu.analyze(text).tokens.map((token) => token.text).join(" ") || text;

// The analysed texts would be held out by other hashes, so every arm is given the same split.
const [dev, rest] = [reviews.slice(0, 10_000), reviews.slice(10_000, 40_000)];
for (const [name, change] of [["plain", (text) => text], ["analysed", morphemes]]) {
  const changed = (examples) => examples.map(({ text, label }) => ({ text: change(text), label }));
  await uploadExamples(client, name, changed(rest));
  await uploadExamples(client, `${name}-dev`, changed(dev));
}

const ARMS = [
  ["subwords", "plain", {}],
  ["syllables", "plain", { units: "syllables" }],
  ["morphemes", "analysed", {}],
  ["subwords-345", "plain", { filter_widths: [3, 4, 5] }],
];
for (const [model, corpus, options] of ARMS) {
  const job = await train(client, {
    model,
    corpora: [corpus],
    options: { ...options, ngrams: false },
  });
  const { accuracy } = await evaluate(client, model, `${corpus}-dev`);
  console.log(`${model}: ${percent(accuracy)}, ${job.seconds_worked.toFixed(0)} s`);
}
