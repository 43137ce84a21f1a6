import type { ModelData } from "../../formats/model.ts";
import { pacer } from "../../nn/pacer.ts";
import { disposeWeights } from "../../nn/weights.ts";
import { configOf, loadOwnWeights } from "../relations/model.ts";
import type { Predictor } from "../task.ts";
import { judge, openNetwork } from "./network.ts";
import type { Input, Output } from "./schemas.ts";

export async function loadClassifier(model: ModelData): Promise<Predictor<Input, Output>> {
  const { labels } = configOf(model);
  const network = await openNetwork(model, "serving");
  const { weights, place } = await loadOwnWeights(model);
  return {
    async predict(inputs, signal) {
      const [outputs, pace] = [[] as Output[], pacer(signal)];
      for (let start = 0; start < inputs.length; start += network.microBatch) {
        await pace();
        const pairs = inputs.slice(start, start + network.microBatch);
        for (const { probabilities } of await judge(network, weights, pairs, place)) {
          const scored = labels.map((label, index) => ({ label, score: probabilities[index] }));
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
