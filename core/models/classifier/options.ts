import { z } from "zod";
import { learningOptions } from "../fit/options.ts";
import type { PhaseContext } from "../phase.ts";
import { continued } from "../stored.ts";
import type { Labelled } from "./model.ts";

export const DEFAULTS = { epochs: 3, batch_size: 64, learning_rate: 0.008 };

/** The options of the vocabulary and the CNN, for both tasks. Shapes are a base's own, if any. */
export function cnnOptions(defaults: { vocabulary: number; embedding: number; filters: number }) {
  const learning = learningOptions(DEFAULTS);
  return learning.extend({
    // Until the rate falls, the loss on a thousand examples wanders.
    patience: learning.shape.patience.default(10),
    units: z.enum(["subwords", "syllables"]).default("subwords")
      .describe("Syllables are single characters."),
    vocabulary: z.int().min(100).max(50_000).default(defaults.vocabulary)
      .describe("The most pieces to learn. From a base, a quarter as many may be added."),
    embedding: z.int().min(4).max(512).default(defaults.embedding),
    filter_widths: z.array(z.int().min(1).max(9)).min(1).max(6).default([1, 2, 3]),
    filters: z.int().min(1).max(512).default(defaults.filters).describe("Of each width."),
    dropout: z.number().min(0).max(0.9).default(0.4),
  });
}

export type CnnOptions = z.infer<ReturnType<typeof cnnOptions>>;
export type Context<Options = CnnOptions> = PhaseContext<Labelled, Options>;

/** A job that continues a model draws an old example for each new one. */
export const drawsFor = ({ base }: Context): number => continued(base) ? 2 : 1;
