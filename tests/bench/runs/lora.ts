/** Times LoRA steps of an encoder under a label head, in this checkout or that of a release. */
import * as tf from "@tensorflow/tfjs-core";
import { fastestEach } from "../support/measure.ts";

const { root, pretrained, folder, batches, classes } = await new Response(Deno.stdin.readable)
  .json();
const from = (path: string) => import(`${root}/${path}.ts`);
const [{ importFolder }, { isTuned, openTuning, startTuning }, { pack }] = await Promise.all(
  ["import", "tuning", "sequences"].map((name) => from(`${pretrained}/${name}`)),
);
const [{ AdamW }, { loadWeights }, { embed }, { linear }, { crossEntropy }] = await Promise.all(
  [
    "nn/optimiser",
    "nn/weights",
    "compute/ops/embed",
    "compute/ops/linear",
    "compute/ops/cross-entropy",
  ]
    .map((path) => from(`core/${path}`)),
);

const state = startTuning(await importFolder(folder), { tuning: "lora", lora_rank: 8 }, 1);
const tuning = await openTuning(state);
const trained = await loadWeights(
  Object.fromEntries(Object.entries(state.tensors).filter(([name]) => isTuned(name))),
);
trained.head = tf.randomNormal(
  [classes, tuning.model(trained).config.width],
  0,
  0.02,
  "float32",
  1,
);
const optimiser = await AdamW.open(trained);

let step = 0;
const ms = await fastestEach(batches as number[][][], async (sequences) => {
  let end = 0;
  const firsts = Int32Array.from(sequences, ({ length }) => (end += length) - length);
  await optimiser.accumulate((weights: typeof trained) => {
    const states = tuning.model(weights, step).encode(pack(sequences));
    const labels = firsts.map((_, i) => i % classes);
    return crossEntropy(linear(embed(states, firsts), weights.head), labels);
  });
  await optimiser.update({ step: step++, learningRate: 1e-4 });
}, { seconds: 10 });
console.log(ms);
