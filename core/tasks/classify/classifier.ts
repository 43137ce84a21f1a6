import { tidy } from "@tensorflow/tfjs-core";
import { decoderPlacement, readValues, ready } from "../../compute/backend.ts";
import type { ModelData } from "../../formats/model.ts";
import { pacer } from "../../nn/pacer.ts";
import { disposeWeights, loadPackedWeights, readWeight } from "../../nn/weights.ts";
import type { Predictor } from "../task.ts";
import { configOf, softmax, tensorsWhere } from "./model.ts";
import { isNetworkWeight, openNetwork } from "./network.ts";
import { NGRAMS, NgramTable } from "./ngrams.ts";
import type { Input, Output } from "./schemas.ts";

/** A text's logits by the network, and by the n-grams. */
export type Opinions = [network: number[], ngrams: number[]];

export interface Classifier extends Predictor<Input, Output> {
  opinions(texts: string[], signal?: AbortSignal): Promise<Opinions[]>;
}

export function probabilities([network, ngrams]: Opinions, mix: [number, number]): number[] {
  return softmax(network.map((logit, label) => mix[0] * logit + mix[1] * ngrams[label]));
}

export async function loadClassifier(model: ModelData): Promise<Classifier> {
  const { labels, cnn, mix = [1, 0] } = configOf(model);
  const table = model.tensors[NGRAMS] &&
    new NgramTable(await readWeight(model.tensors, NGRAMS), labels.length);
  await ready();
  // A pass through the CNN is over before a GPU would have answered.
  const place = decoderPlacement(cnn ? 0 : Infinity);
  const network = await openNetwork(model, "serving");
  const weights = await loadPackedWeights(tensorsWhere(model, isNetworkWeight), place);

  /** A text's logits are the mean of its windows'. */
  async function addPass(pass: { ids: number[]; share: number; sums: number[] }[]): Promise<void> {
    const tensor = place(() => tidy(() => network.logits(weights, pass.map(({ ids }) => ids))));
    const logits = await readValues(tensor).finally(() => tensor.dispose());
    pass.forEach(({ share, sums }, row) =>
      labels.forEach((_, label) => sums[label] += share * logits[row * labels.length + label])
    );
  }

  async function opinions(texts: string[], signal?: AbortSignal): Promise<Opinions[]> {
    const pause = pacer(signal);
    const all: Opinions[] = [];
    const pass = [];
    let size = 0;
    for (const text of texts) {
      const sums = labels.map(() => 0);
      all.push([sums, table ? table.logits(table.features(text)) : labels.map(() => 0)]);
      const windows = network.windows(text);
      for (const ids of windows) {
        pass.push({ ids, share: 1 / windows.length, sums });
        if ((size += ids.length) < network.passSize) continue;
        await addPass(pass.splice(0));
        await pause();
        size = 0;
      }
    }
    if (pass.length > 0) await addPass(pass);
    return all;
  }

  return {
    opinions,
    predict: async (inputs, signal) =>
      (await opinions(inputs.map(({ text }) => text), signal)).map((each) => ({
        labels: probabilities(each, mix).map((score, label) => ({ label: labels[label], score }))
          .sort((a, b) => b.score - a.score),
      })),
    close() {
      disposeWeights(weights);
      network.close();
    },
  };
}
