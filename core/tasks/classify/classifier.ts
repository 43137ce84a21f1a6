import type { ModelData } from "../../formats/model.ts";
import type { LabelledConfig } from "../../models/classifier/model.ts";
import { openNetwork } from "../../models/classifier/network.ts";
import { loadOwnWeights, meanOverWindows, rowsOf } from "../../models/inference.ts";
import { rankLabels, softmax } from "../../models/labels.ts";
import { configOf } from "../../models/stored.ts";
import { readWeight } from "../../nn/weights.ts";
import type { Predictor } from "../task.ts";
import { NGRAMS, NgramTable } from "./ngrams.ts";
import type { Input, Output } from "./schemas.ts";

/** A text's logits by the network, and by the n-grams. */
export type Logits = [network: number[], ngrams: number[]];

export interface Classifier extends Predictor<Input, Output> {
  logits(texts: string[], signal?: AbortSignal): Promise<Logits[]>;
}

export function probabilities([network, ngrams]: Logits, mix: [number, number]): number[] {
  return softmax(network.map((logit, label) => mix[0] * logit + mix[1] * ngrams[label]));
}

export async function loadClassifier(model: ModelData): Promise<Classifier> {
  const { labels, mix = [1, 0], multiLabel } = configOf<LabelledConfig>(model);
  const table = model.tensors[NGRAMS] &&
    new NgramTable(await readWeight(model.tensors, NGRAMS), labels.length);
  const network = await openNetwork(model, "serving");
  const { weights, compute, close } = await loadOwnWeights(model, network);
  const read = async (windows: number[][]) =>
    rowsOf(await compute(() => network.forward(weights, windows)), windows.length);

  async function logits(texts: string[], signal?: AbortSignal): Promise<Logits[]> {
    const byNgrams: number[][] = [];
    // Lazy, so that the n-grams of a large batch are also read between pauses.
    const windows = texts.values().map((text) => {
      byNgrams.push(table ? table.logits(table.features(text)) : labels.map(() => 0));
      return network.windows(text);
    });
    const byNetwork = await meanOverWindows(windows, network.passSize, read, signal);
    return byNetwork.map((each, index) => [each, byNgrams[index]]);
  }

  const scoresOf = (each: Logits) =>
    multiLabel ? each[0].map((logit) => softmax([logit, 0])[0]) : probabilities(each, mix);
  return {
    logits,
    predict: async (inputs, signal) =>
      (await logits(inputs.map(({ text }) => text), signal))
        .map((each) => ({ labels: rankLabels(labels, scoresOf(each)) })),
    close,
  };
}
