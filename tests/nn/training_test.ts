import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { writeSafetensors } from "../../core/formats/safetensors.ts";
import { AdamW, gradients } from "../../core/nn/optimiser.ts";
import { sparseRows } from "../../core/nn/sparse.ts";
import { initWeights } from "../../core/nn/transformer/config.ts";
import { sequenceLoss } from "../../core/nn/transformer/model.ts";
import { loadWeights } from "../../core/nn/weights.ts";
import { assertClose, checkOp } from "../compute/oracle.ts";
import { configs, copyBatch, scratch, trainCopier } from "./tiny.ts";

for (const [name, config] of Object.entries(configs)) {
  Deno.test(`the ${name} model's loss and gradients match those of the plain ops`, async () => {
    const options = { dropoutSeed: 5, labelSmoothing: 0.1 };
    await checkOp(
      await loadWeights(initWeights(config, 1)),
      (weights) => sequenceLoss(config, weights, copyBatch(1, 3), options),
      { tolerance: 2e-4 },
    );
  });
}

Deno.test("packed sequences do not see each other", async () => {
  const weights = await loadWeights(initWeights(scratch, 1));
  const loss = async (batch: ReturnType<typeof copyBatch>) =>
    (await readValues(sequenceLoss(scratch, weights, batch)))[0];
  const [one, two] = [copyBatch(3, 1), copyBatch(3, 2)];
  two.labels.fill(-1, one.labels.length);
  assertClose([await loss(two)], [await loss(one)], 1e-6);
});

Deno.test("training learns, leaks nothing, and gives the same bits when cut and resumed", async () => {
  const start = { weights: initWeights(scratch, 1), moments: {} };
  const tensorsBefore = tf.memory().numTensors;
  const uncut = await trainCopier(start, 0, 20);
  // Shifts every address, and leaves rubbish in the memory that is reused.
  const clutter = [3, 1001, 77_777].map((size) => tf.fill([size], NaN));
  clutter.pop()!.dispose();
  const resumed = await trainCopier(await trainCopier(start, 0, 7), 7, 20);
  tf.dispose(clutter);
  assert.deepEqual(await writeSafetensors(resumed.weights), await writeSafetensors(uncut.weights));
  assert.ok(uncut.losses[19] < 0.75 * uncut.losses[0], `${uncut.losses}`);
  assert.equal(tf.memory().numTensors, tensorsBefore);
});

Deno.test("AdamW follows its formula, over accumulated and clipped gradients", async () => {
  const expected = [0.5, -1, 2, 0, 3];
  const weights = { w: tf.tensor([expected]) };
  const options = { beta1: 0.8, beta2: 0.9, epsilon: 1e-3, weightDecay: 0.1, clipNorm: 5 };
  const optimiser = await AdamW.open(weights, {}, options);
  const [mean, square] = [Array(5).fill(0), Array(5).fill(0)];
  for (let step = 0; step < 6; step++) {
    await optimiser.accumulate(({ w }) => tf.sum(tf.square(w)));
    await optimiser.accumulate(({ w }) => tf.sum(w));
    const gradient = expected.map((w) => 0.75 * (2 * w + 1));
    const norm = Math.hypot(...gradient);
    assertClose(
      [await optimiser.update({ step, learningRate: 0.3, gradientScale: 0.75 })],
      [norm],
      1e-5,
    );
    gradient.map((g) => g * Math.min(1, 5 / norm)).forEach((g, i) => {
      mean[i] = 0.8 * mean[i] + 0.2 * g;
      square[i] = 0.9 * square[i] + 0.1 * g * g;
      const spread = Math.sqrt(square[i] / (1 - 0.9 ** (step + 1))) + 1e-3;
      expected[i] -= 0.3 * (0.1 * expected[i] + mean[i] / (1 - 0.8 ** (step + 1)) / spread);
    });
  }
  assertClose(await readValues(weights.w), expected, 1e-5);
});

Deno.test("a NaN gradient is an error that changes no weight", async () => {
  const weights = { w: tf.tensor([1, 2]) };
  const optimiser = await AdamW.open(weights);
  await optimiser.accumulate(({ w }) => tf.sum(tf.mul(w, [1, NaN])));
  await assert.rejects(optimiser.update({ step: 0, learningRate: 1 }), /diverged.*NaN/);
  assert.deepEqual([...await readValues(weights.w)], [1, 2]);
});

Deno.test("a loss that throws leaks no tensor", async () => {
  const weights = await loadWeights(initWeights(scratch, 1));
  const tensorsBefore = tf.memory().numTensors;
  const batch = { ...copyBatch(1, 2), labels: Int32Array.of(99) };
  assert.throws(() => gradients(weights, (w) => sequenceLoss(scratch, w, batch)), /labels/);
  assert.equal(tf.memory().numTensors, tensorsBefore);
});

Deno.test("an optimiser saved between two micro-batches makes the same update", async () => {
  async function update(reopen: boolean) {
    const weights = { dense: tf.tensor([1, -2]), table: tf.tensor([[1], [2], [3], [4]]) };
    let optimiser = await AdamW.open(weights);
    for (const ids of [[2, 0], [3, 2]]) {
      await optimiser.accumulate(({ dense, table }) =>
        tf.sum(tf.mul(sparseRows(table, new Int32Array(ids)), dense))
      );
      if (reopen) optimiser = await AdamW.open(weights, await optimiser.save());
    }
    await optimiser.update({ step: 0, learningRate: 0.1 });
    return [await readValues(weights.table), await writeSafetensors(await optimiser.save())];
  }
  assert.deepEqual(await update(true), await update(false));
});
