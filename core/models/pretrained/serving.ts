import type { ModelData } from "../../formats/model.ts";
import { loadServing, type Serving } from "../../nn/decoding/serving.ts";
import { isAdapter } from "../../nn/lora.ts";
import type { Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { type Pretrained, settingsOf, tokenisersOf, weightsOf } from "./model.ts";

export interface LoadedPretrained {
  settings: Pretrained;
  tokeniser: Tokeniser;
  outputTokeniser: Tokeniser;
  serving: Serving;
}

/** Loads a model for inference, in the precision that it was imported for. */
export async function loadPretrained(model: ModelData): Promise<LoadedPretrained> {
  const settings = settingsOf(model);
  const tokenisers = await tokenisersOf(model);
  const full = Object.entries(weightsOf(model, "full"));
  const weights = settings.precision === "f32" ? Object.fromEntries(full) : {
    ...Object.fromEntries(full.filter(([name]) => !isAdapter(name))),
    ...weightsOf(model, "int8"),
  };
  return { settings, ...tokenisers, serving: await loadServing(settings.transformer, weights) };
}
