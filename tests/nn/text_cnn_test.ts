import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { crossEntropy } from "../../core/compute/ops/cross-entropy.ts";
import { embed } from "../../core/compute/ops/embed.ts";
import { initialise } from "../../core/nn/initialise.ts";
import { AdamW } from "../../core/nn/optimiser.ts";
import { cnnBlueprint, TextCnn } from "../../core/nn/text-cnn.ts";
import { disposeWeights, loadWeights, readWeight } from "../../core/nn/weights.ts";
import { assertClose, plainly } from "../compute/oracle.ts";

const config = {
  channels: { words: { vocabulary: 9, size: 6 } },
  widths: [1, 3],
  filters: 5,
  classes: 2,
  dropout: 0,
  embeddingDropout: 0,
};
const TABLE = "cnn.words.embedding";
const start = await initialise(cnnBlueprint(config), 1);

/** The table after one update from two micro-batches, which share a word and leave out 6 to 8. */
async function updatedTable(sparse: boolean) {
  const tensors = tf.memory().numTensors;
  const weights = await loadWeights(start);
  const optimiser = await AdamW.open(weights, {}, { weightDecay: 0, epsilon: 0.1 });
  for (const ids of [Int32Array.of(3, 3, 5, 0), Int32Array.of(1, 2, 3, 4)]) {
    await optimiser.accumulate((w) => {
      const cnn = new TextCnn(config, w);
      const words = sparse ? ids : embed(w[TABLE], ids);
      const vectors = cnn.encode({ lengths: [3, 1], channels: { words } });
      return crossEntropy(cnn.logits(vectors), Int32Array.of(0, 1));
    });
  }
  await optimiser.update({ step: 0, learningRate: 0.1 });
  const table = await readValues(weights[TABLE]);
  optimiser.close();
  disposeWeights(weights);
  assert.equal(tf.memory().numTensors, tensors, "tensors leaked");
  return table;
}

Deno.test("a sparse update of the embeddings equals the dense one", async () => {
  const [before, dense] = [await readWeight(start, TABLE), await updatedTable(false)];
  assert.notDeepEqual(dense.slice(0, 36), before.slice(0, 36));
  for (const sparse of [await updatedTable(true), await plainly(() => updatedTable(true))]) {
    assertClose(sparse, dense, 1e-5);
    assert.deepEqual(sparse.slice(36), before.slice(36));
  }
});
