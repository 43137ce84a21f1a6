import type { ModelData } from "../../formats/model.ts";
import { loadServing, type Serving } from "../../nn/decoding/serving.ts";
import { isAdapter } from "../../nn/lora.ts";
import { Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { type Pretrained, settingsOf, tokeniserSpecOf, weightsOf } from "./model.ts";

export interface LoadedPretrained {
  settings: Pretrained;
  tokeniser: Tokeniser;
  serving: Serving;
}

/** Loads a model for inference, in the precision that it was imported for. */
export async function loadPretrained(model: ModelData): Promise<LoadedPretrained> {
  const settings = settingsOf(model);
  const tokeniser = new Tokeniser(await tokeniserSpecOf(model));
  const full = Object.entries(weightsOf(model, "full"));
  const weights = settings.precision === "f32" ? Object.fromEntries(full) : {
    ...Object.fromEntries(full.filter(([name]) => !isAdapter(name))),
    ...weightsOf(model, "int8"),
  };
  return { settings, tokeniser, serving: await loadServing(settings.transformer, weights) };
}
