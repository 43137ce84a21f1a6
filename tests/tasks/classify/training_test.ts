import assert from "node:assert/strict";
import { memory } from "@tensorflow/tfjs-core";
import { randomStream } from "../../../core/compute/random.ts";
import type { ModelData } from "../../../core/formats/model.ts";
import type { Example } from "../../../core/models/classifier/model.ts";
import { configOf } from "../../../core/models/stored.ts";
import { fitMix } from "../../../core/tasks/classify/calibration.ts";
import { classify } from "../../../core/tasks/classify/index.ts";
import { tinyModel } from "../../pretrained/tiny.ts";
import { madeUpReviews, TINY_CNN, TINY_VAE } from "../../support/made-up-reviews.ts";
import { scoreInMemory, trainInMemory } from "../../support/phases.ts";

async function accuracyOf(model: ModelData, examples: Example[]) {
  return (await scoreInMemory(classify, model, examples)).accuracy;
}

const train = (examples, options, more = {}) =>
  trainInMemory(classify, examples, { options, ...more });

async function contentsOf({ config, tensors }: ModelData) {
  const entries = Object.entries(tensors).map(async (
    [name, tensor],
  ) => [name, await tensor.read()]);
  return { config, tensors: Object.fromEntries(await Promise.all(entries)) };
}

const [reviews, unseen] = [madeUpReviews(300), madeUpReviews(100, undefined, 2)];

Deno.test("the CNN learns alone, over subwords or syllables", async () => {
  for (const units of ["subwords", "syllables"]) {
    const model = await train(reviews, { ...TINY_CNN, units, ngrams: false });
    assert(await accuracyOf(model, unseen) >= 0.9, units);
  }
});

Deno.test("a job cut after every step gives the same model, and leaks no tensor", async () => {
  const options = { ...TINY_VAE, vae: true, max_steps: 3 };
  const whole = await train(reviews, options);
  const tensors = memory().numTensors;
  const cut = await train(reviews, options, { reopen: true });
  assert.deepEqual(await contentsOf(cut), await contentsOf(whole));
  assert.equal(memory().numTensors, tensors);
  assert(!Object.keys(whole.tensors).some((name) => /generator|rates|rehearsal/.test(name)));
});

Deno.test("a base gains a label and its letters from a corpus of that label alone", async () => {
  const base = await train(reviews, TINY_CNN);
  const grown = await train(madeUpReviews(120, ["질문"]), TINY_CNN, { base });
  const [before, after] = [configOf(base), configOf(grown)];
  assert.deepEqual(after.labels, [...before.labels, "질문"]);
  assert.deepEqual(after.pieces.slice(0, before.pieces.length), before.pieces);
  assert(after.pieces.includes("언"));
  assert(await accuracyOf(grown, madeUpReviews(50, ["질문"], 3)) >= 0.95);
  assert(await accuracyOf(grown, unseen) >= 0.9);
});

Deno.test("a pretrained encoder is tuned, reads long texts in windows, and is continued", async () => {
  const options = { ngrams: false, batch_size: 16, learning_rate: 0.02, epochs: 8 };
  // The tiny encoder is random and eight wide, so it is given only the telling word.
  const words = reviews.map(({ text, label }) => ({ text: text.split(" ").at(-1)!, label }));
  const model = await train(words, options, { base: await tinyModel("bert") });
  assert(await accuracyOf(model, words) >= 0.8);
  const classifier = await classify.load(model);
  const [one, other] = await classifier.predict(
    ["lovely", "dreadful"].map((word) => ({ text: "Fine. ".repeat(200) + word })),
  );
  classifier.close();
  assert.notDeepEqual(one, other);
  const more = madeUpReviews(60, ["good", "질문"]);
  const grown = await train(more, { max_steps: 2, ngrams: false }, { base: model });
  assert.equal(configOf(grown).labels.length, 3);
  assert(await accuracyOf(grown, words) >= 0.7);
});

Deno.test("labels that differ only in how they were typed are one, and a classifier needs two", async () => {
  const shouted = madeUpReviews(40, ["good"]).map((each, i) =>
    i % 3 ? each : { ...each, label: i % 2 ? "GOOD." : "ｇｏｏｄ" }
  );
  await assert.rejects(train(shouted, TINY_CNN), /two labels.*\["good"\]/);
});

Deno.test("a CNN that is sure of its held-out texts declines one that it is fairly sure of", async () => {
  const heldOut = madeUpReviews(70, undefined, 2);
  const model = await trainInMemory(classify, madeUpReviews(200), { options: TINY_CNN, heldOut });
  const classifier = await classify.load(model);
  const others = "A ferry left at noon and nobody saw which way it went after that".split(" ");
  const results = await classifier.predict(others.map((text) => ({ text })));
  classifier.close();
  const fairly = results.filter(({ labels: [{ score }] }) => score > 0.6 && score < 0.9);
  assert(fairly.length > 0 && fairly.every(({ chosen }) => chosen.length === 0));
  assert((await scoreInMemory(classify, model, heldOut)).unsure <= 0.03);
});

Deno.test("calibration recovers the temperature that the labels were drawn at", () => {
  const random = randomStream(1);
  const judged = Array.from({ length: 4_000 }, () => {
    const [telling, idle] = [16 * random() - 8, 16 * random() - 8];
    const label = Number(random() < 1 / (1 + Math.exp(-0.25 * telling)));
    return { opinions: [[0, telling], [0, idle]] as [number[], number[]], label };
  });
  const [telling, idle] = fitMix(judged, [1, 1]);
  assert(Math.abs(telling - 0.25) < 0.03 && idle < 0.06, `${telling} ${idle}`);
  assert.deepEqual(fitMix([], [0.3, 0.6]), [0.3, 0.6]);
});
