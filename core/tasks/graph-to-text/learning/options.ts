import { z } from "zod";
import type { ExampleOf } from "../../../formats/examples.ts";
import { learningOptions } from "../../../models/fit/options.ts";
import type { PhaseContext } from "../../../models/phase.ts";
import { tuningOptions } from "../../../models/pretrained/tuning.ts";

export const DEFAULTS = { epochs: 10, batch_size: 48, learning_rate: 0.002 };

export const optionsSchema = learningOptions(DEFAULTS).extend({
  ...tuningOptions.shape,
  learn: z.enum(["clauses", "guesser"]).default("clauses").describe(
    "How the corpus words its own predicates, or how to word any predicate from its name. " +
      "The other is kept from the base.",
  ),
  revre: z.enum(["trimmed", "plain"]).default("trimmed").describe(
    "For `relations` corpora: keep only text that states its triples and no more, or all of it.",
  ),
  language: z.enum(["en", "ko"]).optional()
    .describe("By default the base model's, or that of most of the texts."),
  width: z.int().min(8).max(512).multipleOf(8).default(96),
  encoder_layers: z.int().min(1).max(12).default(2),
  decoder_layers: z.int().min(1).max(12).default(2),
  dropout: z.number().min(0).max(0.9).default(0.1),
});

export type Options = z.infer<typeof optionsSchema>;
export type Example = ExampleOf<"graph-to-text"> | ExampleOf<"relations">;
export type Context = PhaseContext<Example, Options>;
