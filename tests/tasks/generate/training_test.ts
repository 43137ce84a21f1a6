import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../../core/compute/backend.ts";
import { configOf, isOwnWeight } from "../../../core/models/stored.ts";
import { tensorsWhere } from "../../../core/models/tensors.ts";
import { controlLoss, vaeLoss } from "../../../core/models/vae/losses.ts";
import type { VaeOptions } from "../../../core/models/vae/options.ts";
import { gradients } from "../../../core/nn/optimiser.ts";
import { loadWeights } from "../../../core/nn/weights.ts";
import { evaluation } from "../../../core/tasks/generate/evaluation.ts";
import { generate } from "../../../core/tasks/generate/index.ts";
import { countPairs, guideBy } from "../../../core/tasks/generate/word-pairs.ts";
import { END, Pieces } from "../../../core/text/pieces/pieces.ts";
import { assertClose, random } from "../../compute/oracle.ts";
import { madeUpReviews, TINY_VAE } from "../../support/made-up-reviews.ts";
import { trainInMemory } from "../../support/phases.ts";

const reviews = madeUpReviews(400);
const model = await trainInMemory(generate, reviews, { options: { ...TINY_VAE, rounds: 10 } });
const GOOD = /(lovely|superb|charming|excellent|delightful)\.$/;

Deno.test("a generator writes new, distinct, spaced texts of the label asked for", async () => {
  const generator = await generate.load(model);
  const [good, bad, again] = await generator.predict(
    ["good", "BAD", "good"].map((label) => ({ label, count: 20, seed: 1 })),
  );
  assert.deepEqual(again, good);
  assert.equal(new Set([...good.texts, ...bad.texts]).size, 40);
  assert(good.texts.filter((text) => GOOD.test(text)).length >= 18, good.texts.join("\n"));
  assert(bad.texts.filter((text) => GOOD.test(text)).length <= 2, bad.texts.join("\n"));
  const trainedOn = new Set(reviews.map(({ text }) => text));
  assert(!good.texts.some((text) => trainedOn.has(text)));
  const { kl } = evaluation.score(
    await evaluation.tally(generator, madeUpReviews(20, undefined, 2)),
  );
  assert(kl > 2, `the posterior collapsed: KL is ${kl}`);
  generator.close();
});

Deno.test("the guide allows only words that followed each other twice", () => {
  const [seen, known] = [new Set(), new Set()];
  const texts = ["a fine film.", "A fine film", "one fine day.", "my fine day.", "a dull film."];
  for (const text of texts) countPairs(text, seen, known);
  const pieces = new Pieces(["", "", " a", " fi", "ne", "lm", " day", " dull", "."]);
  const guide = guideBy(known, pieces);
  const allows = (text) =>
    [...pieces.encode(text), END].every((id, at, ids) => guide(ids.slice(0, at), id));
  assert(allows("a fine day."));
  for (const text of ["a dull film.", "a fine fi.", "a fine", "fine day."]) {
    assert(!allows(text), text);
  }
});

Deno.test("a trained generator keeps to the pairs of words in its corpus", async () => {
  const pairsOf = (text) => text.split(" ").map((word, at, all) => `${all[at - 1]} ${word}`);
  const known = new Set(reviews.flatMap(({ text }) => pairsOf(text)));
  const broken = async (stored) => {
    const generator = await generate.load(stored);
    const [{ texts }] = await generator.predict([{ count: 15, seed: 1, temperature: 1.5 }]);
    generator.close();
    return texts.filter((text) => pairsOf(text).some((pair) => !known.has(pair))).length;
  };
  const tensors = tensorsWhere(model, (name) => name !== "word_pairs");
  const [guided, free] = [await broken(model), await broken({ ...model, tensors })];
  assert(guided === 0 && free >= 3, `${guided} and ${free} of 30`);
});

Deno.test("the losses' gradients agree with finite differences", async () => {
  const { cnn, vae } = configOf(model);
  const all = await loadWeights(tensorsWhere(model, isOwnWeight));
  const options = { attribute_weight: 1, latent_weight: 1, free_nats: 0 } as VaeOptions;
  const batch = { texts: [[5, 40, 41], [42, 7, 43, 44, 45]], labels: Int32Array.of(0, 1) };
  const latents = random([2, vae.latent]);
  const losses = {
    "generator.gru.recurrent": (weights: typeof all) =>
      controlLoss({ cnn: cnn!, vae, weights, options }, latents, batch),
    "encoder.gru.recurrent": (weights: typeof all) => vaeLoss({ vae, weights, options }, batch, 1),
  };
  for (const [name, loss] of Object.entries(losses)) {
    const gradient = gradients({ [name]: all[name] }, () => loss(all)).gradients[name];
    const [norm] = await readValues(tf.sqrt(tf.sum(tf.square(gradient))));
    const [up, down] = await Promise.all(
      [0.003, -0.003].map((size) =>
        readValues(loss({ ...all, [name]: tf.add(all[name], tf.mul(gradient, size / norm)) }))
      ),
    );
    assert(norm > 0.01);
    assertClose([(up[0] - down[0]) / 0.006], [norm], 0.03, name);
  }
});

Deno.test("a generator gains a label, and still writes the old ones", async () => {
  const options = { ...TINY_VAE, rounds: 2 };
  const grown = await trainInMemory(generate, madeUpReviews(120, ["질문"]), {
    options,
    base: model,
  });
  const generator = await generate.load(grown);
  const [{ texts, labels }] = await generator.predict([{ count: 10, seed: 1 }]);
  generator.close();
  const matching = (label: string, pattern: RegExp) =>
    texts.filter((text, i) => labels[i] === label && pattern.test(text)).length;
  assert(matching("질문", /\p{Script=Hangul}/u) >= 8, texts.join("\n"));
  assert(matching("good", GOOD) >= 8, texts.join("\n"));
});
