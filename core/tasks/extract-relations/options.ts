import { z } from "zod";
import type { RelationsExample } from "../../formats/relations/example.ts";
import { learningOptions } from "../../models/fit/options.ts";
import type { PhaseContext } from "../../models/phase.ts";
import { tuningOptions } from "../../models/pretrained/tuning.ts";
import { vocabularyOption } from "../../models/relations/survey.ts";
import { MAX_RULES_CHARACTERS, parseRules } from "./rules/parse.ts";

export const DEFAULTS = { epochs: 10, batch_size: 16, learning_rate: 3e-3 };

const rules = z.string().max(MAX_RULES_CHARACTERS).superRefine((source, context) => {
  try {
    parseRules(source);
  } catch (error) {
    context.addIssue((error as Error).message);
  }
});

export const optionsSchema = learningOptions(DEFAULTS).extend({
  ...tuningOptions.shape,
  rules: rules.optional()
    .describe(
      'One rule a line, or "" for none. By default a base\'s, and those the corpora suggest.',
    ),
  alpha: z.number().min(0).max(1).default(0.5)
    .describe("The rule loss counts 1 − alpha times. At 1, rules only filter the results."),
  threshold: z.number().min(0.01).max(1).default(0.4)
    .describe("The least score of a triple that the model returns by default."),
  width: z.int().min(8).max(512).multipleOf(4).default(96),
  layers: z.int().min(1).max(12).default(2),
  encoder_layers: z.int().min(1).optional()
    .describe("With a pretrained base: run only its first layers, which is faster."),
  dropout: z.number().min(0).max(0.9).default(0.15),
  vocabulary: vocabularyOption,
});
export type Options = z.infer<typeof optionsSchema>;
export type Context = PhaseContext<RelationsExample, Options>;
