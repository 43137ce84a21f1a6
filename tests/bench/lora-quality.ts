/** What adapters learn through int8 weights and through f32 ones. Both are then scored in int8. */
import { gunzipSync } from "node:zlib";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { crossEntropy } from "../../core/compute/ops/cross-entropy.ts";
import { linear } from "../../core/compute/ops/linear.ts";
import { normalValues } from "../../core/compute/random.ts";
import { meanPool, spansOf } from "../../core/models/heads/pooling.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { pack } from "../../core/models/pretrained/sequences.ts";
import {
  isTuned,
  openTuning,
  startTuning,
  type Tuning,
} from "../../core/models/pretrained/tuning.ts";
import { tensorsWhere } from "../../core/models/tensors.ts";
import { AdamW } from "../../core/nn/optimiser.ts";
import { disposeWeights, loadWeights, type Weights } from "../../core/nn/weights.ts";
import { DATASETS } from "../../fixtures/recipes/common.ts";
import { rowsOf } from "../../fixtures/recipes/graph-to-text/corpora.ts";
import { table } from "./support/measure.ts";
import { download, evenly, MULTILINGUAL, T5 } from "./support/pretrained.ts";

type Pair = { input: string; output: string };
/** The summed loss of some pairs, and how many predictions it is over. */
type Loss = (tuning: Tuning, pairs: Pair[], seed?: number) => {
  count: number;
  of(weights: Weights): tf.Scalar;
};

const topics = (split: string): Pair[] =>
  JSON.parse(`${gunzipSync(Deno.readFileSync(`${DATASETS}/ko/klue-ynat/ynat_${split}.json.gz`))}`)
    .map(({ title, label }: Record<string, string>) => ({ input: title, output: label }));
const LABELS = [...new Set(topics("train").map(({ output }) => output))];

const labelLoss: Loss = ({ tokeniser, model }, pairs, seed) => ({
  count: pairs.length,
  of(weights) {
    const sequences = pairs.map(({ input }) => tokeniser.framed(tokeniser.ids(input)));
    const pooled = meanPool(model(weights, seed).encode(pack(sequences)), spansOf(sequences));
    const labels = Int32Array.from(pairs, ({ output }) => LABELS.indexOf(output));
    return crossEntropy(linear(pooled, weights.head), labels);
  },
});

const graphs = async (name: "webnlg" | "webnlg-dev"): Promise<Pair[]> =>
  (await rowsOf(name)).map(({ example: { triples, text } }) => ({
    input: triples.map((triple: object) => Object.values(triple).join(" | ")).join(" ; "),
    output: text,
  }));

const STEPS = 150;
const cases = [
  [MULTILINGUAL, "KLUE-YNAT", topics("train"), topics("dev"), 16, labelLoss],
  [
    T5,
    "WebNLG",
    await graphs("webnlg"),
    await graphs("webnlg-dev"),
    4,
    (t, ...rest) => t.loss(...rest)!,
  ],
] as [string, string, Pair[], Pair[], number, Loss][];

const rows = [];
for (const [name, corpus, train, dev, size, loss] of cases) {
  const batchesOf = (pairs: Pair[], count: number) => {
    const taken = evenly(pairs, count * size);
    // A prime stride mixes corpora that are sorted.
    const mixed = taken.map((_, i) => taken[i * 7_919 % taken.length]);
    return Array.from({ length: count }, (_, i) => mixed.slice(i * size, (i + 1) * size));
  };
  const folder = await download(name);
  const start = async (precision: "int8" | "f32", seed: number) =>
    startTuning(await importFolder(folder, { precision }), { tuning: "lora", lora_rank: 8 }, seed);
  const int8 = await openTuning(await start("int8", 0));
  const f32 = await openTuning(await start("f32", 0));
  for (const seed of [1, 2]) {
    const row: (string | number)[] = [name, corpus, seed];
    for (const tuning of [f32, int8]) {
      const weights = await loadWeights(tensorsWhere(await start("f32", seed), isTuned));
      const { width } = tuning.model(weights).config;
      weights.head = tf.tensor(normalValues(LABELS.length * width, 0.02, seed), [
        LABELS.length,
        width,
      ]);
      const optimiser = await AdamW.open(weights);
      for (const [step, batch] of batchesOf(train, STEPS).entries()) {
        const { count, of } = loss(tuning, batch, seed * STEPS + step);
        await optimiser.accumulate(of);
        const learningRate = 1e-3 * Math.min((step + 1) / 15, 1 - step / STEPS);
        await optimiser.update({ step, learningRate, gradientScale: 1 / count });
      }
      let [sum, total] = [0, 0];
      for (const batch of batchesOf(dev, 60)) {
        const { count, of } = loss(int8, batch);
        const value = tf.tidy(() => of(weights));
        sum += (await readValues(value).finally(() => value.dispose()))[0];
        total += count;
      }
      row.push(sum / total);
      optimiser.close();
      disposeWeights(weights);
    }
    rows.push(row);
  }
  int8.close();
  f32.close();
}
table(["model", "corpus", "seed", "dev loss, trained through f32", "through int8"], rows);
