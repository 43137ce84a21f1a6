import type { ModelData } from "../../formats/model.ts";
import { NO_RELATION } from "../../formats/relations/example.ts";
import { pacer } from "../../nn/pacer.ts";
import { disposeWeights } from "../../nn/weights.ts";
import { configOf, loadOwnWeights } from "../../models/relations/model.ts";
import type { Predictor } from "../task.ts";
import { type ClassifierConfig, judge, openNetwork } from "./network.ts";
import type { Input, Output } from "./schemas.ts";

export async function loadClassifier(model: ModelData): Promise<Predictor<Input, Output>> {
  const { labels, unrelatedOdds = 1 } = configOf<ClassifierConfig>(model);
  const priors = labels.map((label) => label === NO_RELATION ? unrelatedOdds : 1);
  const network = await openNetwork(model, "serving");
  const { weights, place } = await loadOwnWeights(model);
  return {
    async predict(inputs, signal) {
      const [outputs, pace] = [[] as Output[], pacer(signal)];
      for (let start = 0; start < inputs.length; start += network.microBatch) {
        await pace();
        const pairs = inputs.slice(start, start + network.microBatch);
        for (const { probabilities } of await judge(network, weights, pairs, place)) {
          const odds = priors.map((prior, index) => prior * probabilities[index]);
          const total = odds.reduce((a, b) => a + b);
          const scored = labels.map((label, index) => ({ label, score: odds[index] / total }));
          outputs.push({ labels: scored.sort((a, b) => b.score - a.score) });
        }
      }
      return outputs;
    },
    close() {
      disposeWeights(weights);
      network.close();
    },
  };
}
