import { randomStream } from "../../core/compute/random.ts";
import type { StoredTensors } from "../../core/formats/model.ts";
import { AdamW } from "../../core/nn/optimiser.ts";
import { scratchConfig, type TransformerConfig } from "../../core/nn/transformer/config.ts";
import { sequenceLoss } from "../../core/nn/transformer/model.ts";
import { disposeWeights, loadWeights, saveWeights } from "../../core/nn/weights.ts";

export const scratch = scratchConfig({
  vocabulary: 13,
  width: 18,
  heads: 3,
  hidden: 21,
  encoderLayers: 2,
  decoderLayers: 2,
  dropout: 0.1,
});

/** Between them, every part that a configuration can turn on. */
export const configs: Record<string, TransformerConfig> = {
  scratch,
  relative: {
    ...scratch,
    headSize: 5,
    positions: { kind: "relative", buckets: 8, maxDistance: 6 },
    norm: "rms",
    activation: "gelu-tanh",
    gated: true,
    untiedOutput: true,
    outputScale: 0.5,
  },
  "post-norm": {
    ...scratch,
    positions: { kind: "learned", rows: 20, offset: 2 },
    normFirst: false,
    activation: "gelu",
    bias: true,
    embeddingNorm: true,
    segments: 2,
    outputBias: true,
  },
};

export function packed(sequences: number[][], perToken = 1) {
  const lengths = sequences.map(({ length }) => length / perToken);
  return { ids: Int32Array.from(sequences.flat()), perToken, lengths };
}

export const [START, END] = [0, 1];

export function pairs(sources: number[][], targets: number[][]) {
  return {
    source: packed(sources),
    target: packed(targets.map((tokens) => [START, ...tokens.slice(0, -1)])),
    labels: Int32Array.from(targets.flat()),
  };
}

/** Sequences of 1 to 4 tokens, each to be copied. */
export function copyBatch(seed: number, count: number) {
  const draw = randomStream(seed);
  const sources = Array.from(
    { length: count },
    () => Array.from({ length: 1 + Math.floor(4 * draw()) }, () => 2 + Math.floor(11 * draw())),
  );
  return pairs(sources, sources.map((tokens) => [...tokens, END]));
}

export async function trainCopier(
  state: { weights: StoredTensors; moments: StoredTensors },
  first: number,
  end: number,
) {
  const weights = await loadWeights(state.weights);
  const optimiser = await AdamW.open(weights, state.moments);
  const losses = [];
  for (let step = first; step < end; step++) {
    const batch = copyBatch(step, 16);
    const loss = await optimiser.accumulate((w) =>
      sequenceLoss(scratch, w, batch, { dropoutSeed: step })
    );
    await optimiser.update({ step, learningRate: 0.01, gradientScale: 1 / batch.labels.length });
    losses.push(loss / batch.labels.length);
  }
  const saved = { weights: await saveWeights(weights), moments: await optimiser.save(), losses };
  optimiser.close();
  disposeWeights(weights);
  return saved;
}
