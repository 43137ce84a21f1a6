/** The three kinds of model that answer: the matching network, one that writes and an encoder. */
import type { ModelData } from "../../formats/model.ts";
import { openEncoder } from "../../models/backbones/encoder.ts";
import { computeValues, loadedWeights } from "../../models/inference.ts";
import { isPretrained, settingsOf } from "../../models/pretrained/model.ts";
import { loadPretrained } from "../../models/pretrained/serving.ts";
import { isOwnWeight } from "../../models/stored.ts";
import { tensorsWhere } from "../../models/tensors.ts";
import { disposeWeights, loadWeights, type Weights } from "../../nn/weights.ts";
import { InputError, type Predictor } from "../task.ts";
import { answerer, type Scorer } from "./answerer.ts";
import { encoderLogits } from "./encoder.ts";
import { likelihoods } from "./likelihood.ts";
import { matchesOf, matchingBlueprint, matchLogits, withinWindow } from "./matching.ts";
import { readingOf } from "./model.ts";
import type { Input, Output } from "./schemas.ts";
import { Template } from "./template.ts";

export function kindOf(model: ModelData): "matching" | "encoder" | "writer" {
  if (!isPretrained(model)) return "matching";
  return settingsOf(model).transformer.decoderLayers > 0 ? "writer" : "encoder";
}

function loadMatching(model: ModelData): Promise<Weights> {
  for (const [name, { shape }] of Object.entries(matchingBlueprint)) {
    if (`${model.tensors[name]?.shape}` === `${shape}`) continue;
    throw new InputError(`This model has no weight ${name} of shape [${shape}].`);
  }
  return loadWeights(tensorsWhere(model, isOwnWeight));
}

const scorers: Record<ReturnType<typeof kindOf>, (model: ModelData) => Promise<Scorer>> = {
  async matching(model) {
    const [{ typePrefix }, weights] = [readingOf(model), await loadMatching(model)];
    return {
      async score(parsed) {
        const read = withinWindow(parsed);
        const logits = [
          ...await computeValues(() => matchLogits(weights, matchesOf(read, typePrefix))),
        ];
        return { read, logits };
      },
      close: () => disposeWeights(weights),
    };
  },
  async writer(model) {
    const [reading, loaded] = [readingOf(model), await loadPretrained(model)];
    const template = new Template(loaded.tokeniser, reading, loaded.settings);
    return {
      async score(parsed, pace) {
        const fitted = template.fit(parsed);
        return { read: fitted.parsed, logits: await likelihoods(loaded, fitted, pace) };
      },
      close: loaded.serving.close,
    };
  },
  async encoder(model) {
    const [reading, weights] = [readingOf(model), await loadMatching(model)];
    const encoder = await openEncoder(model, "serving");
    const template = new Template(encoder.tokeniser, reading, settingsOf(model));
    return {
      async score(parsed) {
        const fitted = template.fit(parsed);
        const logits = [
          ...await computeValues(() => encoderLogits(encoder, weights, fitted, reading)),
        ];
        return { read: fitted.parsed, logits };
      },
      close: loadedWeights(weights, encoder).close,
    };
  },
};

export async function loadAnswerer(model: ModelData): Promise<Predictor<Input, Output>> {
  return answerer(await scorers[kindOf(model)](model));
}
