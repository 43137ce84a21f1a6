/** Training steps on random weights and tokens, whose time does not depend on what they are. */
import { randomStream } from "../../../core/compute/random.ts";
import { initAdapters } from "../../../core/nn/lora.ts";
import { AdamW } from "../../../core/nn/optimiser.ts";
import {
  initWeights,
  scratchConfig,
  type TransformerConfig,
  weightShapes,
} from "../../../core/nn/transformer/config.ts";
import { sequenceLoss } from "../../../core/nn/transformer/model.ts";
import { loadWeights } from "../../../core/nn/weights.ts";
import { familyOf } from "../../../core/models/pretrained/families/index.ts";

export interface Workload {
  config: TransformerConfig;
  perToken: number;
  /** Mean lengths; each sequence is from half to one and a half times that. */
  source: number;
  target: number;
  loraRank?: number;
}

export const starter: Workload = {
  config: scratchConfig({
    vocabulary: 1_500,
    width: 128,
    heads: 4,
    hidden: 384,
    encoderLayers: 2,
    decoderLayers: 3,
    dropout: 0.1,
  }),
  perToken: 4,
  source: 10,
  target: 25,
};

const t5Sizes = {
  model_type: "t5",
  vocab_size: 32_128,
  d_model: 512,
  d_kv: 64,
  d_ff: 2_048,
  num_heads: 8,
  num_layers: 6,
};
export const t5Lora: Workload = {
  // Random queries and keys need the scaling that T5's trained ones have built in.
  config: { ...familyOf("t5").read(t5Sizes, () => false).transformer, attentionScale: 1 / 8 },
  perToken: 1,
  source: 48,
  target: 32,
  loraRank: 8,
};

export function randomBatch({ config, perToken, source, target }: Workload, pairs: number) {
  const random = randomStream(pairs);
  const ids = (count: number) => new Int32Array(count).map(() => config.vocabulary * random());
  function packed(mean: number) {
    const lengths = Array.from(
      { length: pairs },
      (_, i) => Math.round(mean * (0.5 + (i + 0.5) / pairs)),
    );
    return { ids: ids(perToken * lengths.reduce((a, b) => a + b)), perToken, lengths };
  }
  const batch = { source: packed(source), target: packed(target) };
  return { ...batch, labels: ids(batch.target.ids.length / perToken) };
}

/** `flops` counts the weight matrices' multiplies alone: three passes, or two for a frozen one. */
export async function trainingStep(workload: Workload, pairs: number) {
  const { config, perToken, loraRank } = workload;
  const batch = randomBatch(workload, pairs);
  const all = await loadWeights(initWeights(config, 1));
  const trained = loraRank ? await loadWeights(initAdapters(config, loraRank, 1)) : all;
  const optimiser = await AdamW.open(trained);
  let flops = 0;
  for (const [name, [outputs, inputs = 0]] of Object.entries(weightShapes(config))) {
    const { ids } = /^encoder|cross\.(key|value)/.test(name) ? batch.source : batch.target;
    if (!name.endsWith("positions")) {
      flops += (loraRank ? 4 : 6) * outputs * inputs * ids.length / perToken;
    }
  }
  let step = 0;
  async function run() {
    const options = { dropoutSeed: step, labelSmoothing: 0.1 };
    const loss = await optimiser.accumulate((weights) =>
      sequenceLoss(config, { ...all, ...weights }, batch, options)
    );
    await optimiser.update({
      step: step++,
      learningRate: 1e-3,
      gradientScale: 1 / batch.labels.length,
    });
    return loss / batch.labels.length;
  }
  return { run, flops };
}
