// The paper's table: the CNN alone against the CNN trained with the VAE, on SIZE reviews of NSMC.
//   deno run -A tests/recipes/sentiment/comparison.ts SIZE SEED,SEED... [ARM...]
import { testServer } from "../../support/server.ts";
import { evaluate, examplesOf, percent, train, upload, uploadExamples } from "./corpora.ts";

const [size, seeds, ...chosen] = Deno.args;
const isWhole = Number(size) >= 150_000;
const ARMS = {
  cnn: { ngrams: false },
  "cnn-vae": { ngrams: false, vae: true, ...isWhole && { vae_epochs: 0.6 } },
  default: {},
};

await using server = await testServer({}, { starters: null });
const { client } = server;
const reviews = await examplesOf("nsmc");
await upload(client, "nsmc-test");
// What is held out of one corpus is held out of every other, so no arm trains on these.
await upload(client, "nsmc");
for (const seed of seeds.split(",").map(Number)) {
  const corpus = isWhole ? "nsmc" : `part-${seed}`;
  if (!isWhole) await uploadExamples(client, corpus, reviews.slice((seed - 1) * size, seed * size));
  for (const arm of chosen.length ? chosen : Object.keys(ARMS)) {
    const model = `${arm}-${seed}`;
    const job = await train(client, { model, seed, corpora: [corpus], options: ARMS[arm] });
    const heldOut = await evaluate(client, model, "nsmc", "validation");
    const test = await evaluate(client, model, "nsmc-test");
    console.log(
      `${size} reviews, seed ${seed}, ${arm}: held out ${percent(heldOut.accuracy)}, ` +
        `test ${percent(test.accuracy)}, ${job.seconds_worked.toFixed(0)} s`,
    );
  }
}
