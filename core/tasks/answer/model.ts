import type { ModelData } from "../../formats/model.ts";
import { configOf } from "../../models/stored.ts";

export interface Config {
  format: 1;
  /** How the model reads a question, in training as in serving. */
  answer: {
    template: "tagged" | "plain";
    typePrefix: boolean;
    /** The most tokens that a pretrained model reads. */
    window: number;
  };
}

export const DEFAULT_WINDOW = 512;

/** A model that was imported and never tuned has learned no special tokens. */
export function readingOf({ config, tensors }: ModelData): Config["answer"] {
  const { answer } = configOf<Partial<Config>>({
    tensors,
    config: { format: 1, ...config as object },
  });
  return answer ?? { template: "plain", typePrefix: false, window: DEFAULT_WINDOW };
}
