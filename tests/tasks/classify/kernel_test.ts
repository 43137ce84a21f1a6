import assert from "node:assert/strict";
import { memory } from "@tensorflow/tfjs-core";
import { normalValues } from "../../../core/compute/random.ts";
import { rowsOf } from "../../../core/models/inference.ts";
import { classify } from "../../../core/tasks/classify/index.ts";
import { GAIN, viewer } from "../../../core/tasks/classify/kernel/head.ts";
import { mergeClosest, readPrototypes } from "../../../core/tasks/classify/kernel/prototypes.ts";
import { solve } from "../../../core/tasks/classify/kernel/solve.ts";
import { hasTunedHead, tunedHeadOf } from "../../../core/tasks/classify/kernel/tuned-head.ts";
import { tinyModel } from "../../pretrained/tiny.ts";
import { madeUpReviews, TINY_CNN } from "../../support/made-up-reviews.ts";
import { scoreInMemory, trainInMemory } from "../../support/phases.ts";

const encoder = await tinyModel("bert");
const train = (examples, options = {}, more = {}) =>
  trainInMemory(classify, examples, { options, base: encoder, ...more });
/** The tiny encoder is random and eight wide, so it is given only the telling word. */
const words = (count, labels?) =>
  madeUpReviews(count, labels).map(({ text, label }) => ({ text: text.split(" ").at(-1), label }));

const randomPrototypes = (count, labelOf) =>
  rowsOf(normalValues(count * 12, 1, 7), count)
    .map((vector, index) => ({ vector, count: 1, labels: { [labelOf(index)]: 1 } }));

/** Gauss-Jordan elimination, in doubles. */
function solved(matrix, values) {
  const rows = matrix.map((row, index) => [...row, values[index]]);
  rows.forEach((pivot, at) => {
    for (const row of rows.filter((row) => row !== pivot)) {
      const factor = row[at] / pivot[at];
      pivot.forEach((value, column) => row[column] -= factor * value);
    }
  });
  return rows.map((row, at) => row.at(-1) / row[at]);
}

Deno.test("each prototype's left-out score is that of a regression solved without it", async () => {
  const kernel = [1, 2, 3].map((sharpness) => ({ weight: 1 / 3, sharpness }));
  const prototypes = randomPrototypes(21, (index) => index % 3);
  const vectors = prototypes.map(({ vector }) => vector);
  const views = viewer(vectors)(vectors);
  const cosine = (view, a, b) => view[a].reduce((sum, value, i) => sum + value * view[b][i], 0);
  const likeness = (a, b) =>
    kernel.reduce(
      (sum, { weight, sharpness }, depth) =>
        sum + weight * Math.exp(sharpness * (cosine(views[depth], a, b) - 1)),
      a === b ? 0.05 : 0,
    );
  for (const [out, { leftOut, nearest }] of (await solve(kernel, prototypes, 3)).solved.entries()) {
    const rest = [...vectors.keys()].filter((index) => index !== out);
    const matrix = rest.map((a) => rest.map((b) => likeness(a, b)));
    const expected = solved(matrix, rest.map((index) => Number(index % 3 === 1)))
      .reduce((sum, weight, at) => sum + weight * likeness(out, rest[at]), 0);
    assert(Math.abs(leftOut[1] / GAIN - expected) < 1e-4, `${leftOut[1] / GAIN} ${expected}`);
    assert(Math.abs(nearest - Math.max(...rest.map((b) => cosine(views[3], out, b)))) < 1e-5);
  }
});

Deno.test("merging keeps every example's weight, and a label that has one example", async () => {
  const all = randomPrototypes(200, (index) => index ? index % 2 : 2)
    .map((each) => ({ ...each, vector: each.vector.map((value) => value / 4) }));
  const few = await mergeClosest(all, 3, 40);
  const sum = (list) => list.reduce((sum, { vector, count }) => sum + count * vector[0], 0);
  assert.equal(few.length, 40);
  assert(Math.abs(sum(few) - sum(all)) < 1e-4);
  assert(few.every(({ labels }) => Object.keys(labels).length === 1));
  assert(few.includes(all[0]));
});

Deno.test("a kernel head cut after every step is the same, and leaks no tensor", async () => {
  const rows = madeUpReviews(150);
  const options = { max_steps: 3 };
  const whole = await train(rows, options);
  const tensors = memory().numTensors;
  const cut = await train(rows, options, { reopen: true });
  assert.deepEqual(cut.config, whole.config);
  const names = ["head.prototypes", "head.coefficients", "head.tuned/head.coefficients", "ngrams"];
  for (const name of names) {
    assert.deepEqual(await cut.tensors[name].read(), await whole.tensors[name].read());
  }
  await scoreInMemory(classify, cut, rows);
  assert.equal(memory().numTensors, tensors);
});

Deno.test("contrastive tuning adds a second head, which a continued model keeps", async () => {
  const rows = madeUpReviews(100);
  const tuning = { tuning: "contrastive", ngrams: false, epochs: 60, learning_rate: 0.02 };
  const losses = [];
  const watch = (_, { metrics }) => metrics?.loss && losses.push(metrics.loss);
  const frozen = await train(rows, { ngrams: false });
  const tuned = await train(rows, tuning, { watch });
  assert.deepEqual([frozen, tuned].map(hasTunedHead), [false, true]);
  const [first, last] = [losses.slice(0, 20), losses.slice(-20)].map((some) =>
    some.reduce((a, b) => a + b)
  );
  assert(last < 0.8 * first, `${first}, ${last}`);
  const unseen = madeUpReviews(200, undefined, 9);
  const [before, after] = [
    await scoreInMemory(classify, frozen, unseen),
    await scoreInMemory(classify, tuned, unseen),
  ];
  assert.notEqual(after.accuracy, before.accuracy);
  // The bar was set on the frozen encoder, so that one must be held to it.
  assert.equal(after.unsure, before.unsure);

  const added = ["plot", "cast", "story"].map((text) => ({ text, label: "topic" }));
  const [old, grown] = [tuned, await train(added, {}, { base: tuned })].map(tunedHeadOf);
  assert.equal((await readPrototypes(grown)).length, 100 + 3 + 3);
  const adapter = Object.keys(old.tensors).find((name) => name.endsWith("lora_up"));
  assert.deepEqual(await grown.tensors[adapter].read(), await old.tensors[adapter].read());
  assert((await old.tensors[adapter].read()).some(Boolean));
  assert(!hasTunedHead(await train(added, { tuning: "none" }, { base: tuned })));
});

Deno.test("without its corpus, a kernel head gains a label and keeps its examples", async () => {
  const [old, added] = [
    words(40),
    ["plot", "cast", "story"].map((text) => ({ text, label: "topic" })),
  ];
  const base = await train(old, { ngrams: false });
  const grown = await train(added, {}, { base });
  assert.equal((await readPrototypes(grown)).length, 40 + 3 + 3);
  const accuracyOf = async (model, rows) => (await scoreInMemory(classify, model, rows)).accuracy;
  assert(await accuracyOf(grown, old) >= Math.max(0.8, await accuracyOf(base, old)));
  assert.equal(await accuracyOf(grown, added), 1);
  const tuned = await train(old, { epochs: 1, max_steps: 1 });
  assert(!tuned.config.kernel);
  await assert.rejects(train(added, { tuning: "none" }, { base: tuned }), /options.tuning/);
});

Deno.test("every kind of model learns texts that have several labels, or none", async () => {
  const parts = { bill: "invoice", bug: "crash", late: "slow" };
  const rows = Array.from({ length: 160 }, (_, index) => {
    const labels = Object.keys(parts).filter((_, bit) => index >> bit & 1);
    const text = labels.map((label) => parts[label]).join(" ") || "hello";
    return labels.length === 1 ? { text, label: labels[0] } : { text, labels };
  });
  const lora = { batch_size: 16, learning_rate: 0.02, epochs: 3 };
  for (const [options, base] of [[{}, encoder], [lora, encoder], [TINY_CNN, undefined]]) {
    const model = await train(rows, { ...options, max_steps: 100 }, { base });
    const scores = await scoreInMemory(classify, model, rows.slice(0, 8));
    assert.deepEqual([scores.micro_f1, scores.unsure, scores["support:bug"]], [1, 1 / 8, 4]);
  }
  await assert.rejects(train(rows, { vae: true }, { base: undefined }), /options.vae/);
});

Deno.test("beside a tuned encoder, n-grams that are sure answer alone", async () => {
  const model = await train(madeUpReviews(100), { tuning: "lora", max_steps: 1 });
  const scoresAt = async (probability) => {
    const config = { ...model.config, mix: [1, 0], shortcut: { mix: [0, 1], probability } };
    const classifier = await classify.load({ ...model, config });
    const texts = ["The plot was dreadful.", "zzz", "The cast was superb."];
    const results = await classifier.predict(texts.map((text) => ({ text })));
    classifier.close();
    return results.map(({ labels }) => labels[0].score > 0.7);
  };
  assert.deepEqual([await scoresAt(0.7), await scoresAt(1)], [[true, false, true], [
    false,
    false,
    false,
  ]]);
});
