/** What a stored model holds: a guesser, a network that words its corpus's predicates, or both. */
import type { ModelData } from "../../formats/model.ts";

export function hasNetwork(model: ModelData | undefined): model is ModelData {
  return model !== undefined && "network" in (model.config as object);
}
