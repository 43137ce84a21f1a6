/** Compares a model with what tests/peers/reference.py saw in transformers. */
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { crossEntropy } from "../../core/compute/ops/cross-entropy.ts";
import type { ModelData } from "../../core/formats/model.ts";
import type { Safetensors } from "../../core/formats/safetensors.ts";
import { mergeAdapters } from "../../core/nn/lora.ts";
import { gradients } from "../../core/nn/optimiser.ts";
import { Transformer } from "../../core/nn/transformer/model.ts";
import { disposeWeights, loadWeights, readWeight, saveWeights } from "../../core/nn/weights.ts";
import { theirWeights } from "../../core/models/pretrained/export.ts";
import { settingsOf, weightsOf, withWeights } from "../../core/models/pretrained/model.ts";
import { byRows } from "../../core/models/pretrained/rows.ts";
import { pack } from "../../core/models/pretrained/sequences.ts";

function largestGap(actual: Float32Array, expected: Float32Array) {
  return actual.length === expected.length
    ? expected.reduce((gap, value, i) => Math.max(gap, Math.abs(value - actual[i])), 0)
    : Infinity;
}

/**
 * The largest error in the outputs, and in any weight's gradient as a share of that gradient's
 * largest value.
 */
export async function compare(model: ModelData, { tensors, metadata }: Safetensors) {
  const { transformer: config } = settingsOf(model);
  const [sources, targets] = [metadata.sources, metadata.targets].map((ids) =>
    pack(JSON.parse(ids))
  );
  const weights = await loadWeights(mergeAdapters(weightsOf(model, "full")));
  let outputs: tf.Tensor;
  const pass = gradients(weights, () => {
    const net = new Transformer(config, weights);
    outputs = tf.keep(
      config.decoderLayers === 0
        ? net.encode(sources)
        : net.logits(config.encoderLayers ? net.decode(targets, sources) : net.decode(sources)),
    );
    return crossEntropy(outputs, new Int32Array(outputs.shape[0]).map((_, i) => i % 8));
  });
  const outputError = largestGap(await readValues(outputs!), await readWeight(tensors, "outputs"));
  const ours = Object.entries(await saveWeights(pass.gradients)).map((
    [name, t],
  ) => [name, byRows(t)]);
  [weights, pass.gradients, { outputs: outputs!, loss: pass.loss }].forEach(disposeWeights);

  const named = theirWeights(withWeights({ ...model, tensors: {} }, Object.fromEntries(ours)));
  let gradientError = 0;
  for (const name of Object.keys(tensors).filter((name) => name !== "outputs")) {
    const expected = await readWeight(tensors, name);
    // The floor is for the keys' biases, whose true gradient is zero.
    const largest = expected.reduce((max, value) => Math.max(max, Math.abs(value)), 0.05);
    gradientError = Math.max(
      gradientError,
      largestGap(await readWeight(named, name), expected) / largest,
    );
  }
  return { outputError, gradientError };
}
