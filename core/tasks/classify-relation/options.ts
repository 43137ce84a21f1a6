import { z } from "zod";
import type { RelationsExample } from "../../formats/relations/example.ts";
import { learningOptions } from "../../models/fit/options.ts";
import type { PhaseContext } from "../../models/phase.ts";
import { tuningOptions } from "../../models/pretrained/tuning.ts";
import { vocabularyOption } from "../../models/relations/survey.ts";

export const DEFAULTS = { epochs: 8, batch_size: 64, learning_rate: 4e-3 };

export const optionsSchema = learningOptions(DEFAULTS).extend({
  ...tuningOptions.shape,
  width: z.int().min(4).max(1_024).default(64).describe(
    "Of a word's vector, unless a base sets it.",
  ),
  filters: z.int().min(4).max(1_024).default(128).describe("Of each of the three widths."),
  dropout: z.number().min(0).max(0.9).default(0.4),
  vocabulary: vocabularyOption,
  context: z.int().min(0).max(60).default(10)
    .describe("Words read before the first mention and after the second."),
  unrelated_share: z.number().min(0.001).max(0.999).optional()
    .describe(
      "The share of no_relation among the pairs it will be asked about, if not the corpora's.",
    ),
  selector: z.enum(["auto", "none", "cross-check", "reinforce"]).default("auto")
    .describe("How wrong labels are left out. auto judges those from distant supervision."),
  episodes: z.int().min(1).max(200).default(10).describe("For reinforce: of joint training."),
  exploration: z.number().min(0).max(1_000).default(5)
    .describe("For reinforce: a, in ε = 1 / (episode / a + 1). At 0 it never explores."),
});
export type Options = z.infer<typeof optionsSchema>;
export type Context = PhaseContext<RelationsExample, Options>;
