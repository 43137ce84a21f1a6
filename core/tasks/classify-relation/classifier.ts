import type { ModelData } from "../../formats/model.ts";
import { NO_RELATION } from "../../formats/relations/example.ts";
import { loadOwnWeights } from "../../models/inference.ts";
import { rankLabels } from "../../models/labels.ts";
import { configOf } from "../../models/stored.ts";
import type { Predictor } from "../task.ts";
import { type ClassifierConfig, classifyPairs, openNetwork } from "./network.ts";
import type { Input, Output } from "./schemas.ts";

export async function loadClassifier(model: ModelData): Promise<Predictor<Input, Output>> {
  const { labels, unrelatedOdds = 1 } = configOf<ClassifierConfig>(model);
  const priors = labels.map((label) => label === NO_RELATION ? unrelatedOdds : 1);
  const network = await openNetwork(model, "serving");
  const own = await loadOwnWeights(model, network);
  return {
    predict: async (inputs, signal) =>
      (await classifyPairs(network, own, inputs, signal)).map(({ probabilities }) => {
        const odds = priors.map((prior, index) => prior * probabilities[index]);
        const total = odds.reduce((a, b) => a + b);
        return { labels: rankLabels(labels, odds.map((each) => each / total)) };
      }),
    close: own.close,
  };
}
