/** What the stored models of all tasks have in common. */
import type { ModelData } from "../formats/model.ts";
import { InputError } from "./errors.ts";

export function configOf<Config>({ config }: ModelData): Config {
  if ((config as { format?: number }).format === 1) return config as Config;
  throw new InputError("This model was stored by a later release of Ieum.");
}

/** The base's config, if the base has labels to keep. A bare encoder or word vectors have none. */
export function continued<Config>(base?: ModelData): Config | undefined {
  return base && "labels" in (base.config as object) ? configOf<Config>(base) : undefined;
}

/** A weight of a head or of a backbone from scratch, as against a pretrained backbone's. */
export const isOwnWeight = (name: string): boolean =>
  /^(cnn|encoder|generator|head|match)\.|^embedding/.test(name);

/** A pretrained backbone's file or weight. */
export const isPretrainedTensor = (name: string): boolean => /^(file|full|int8)\//.test(name);
