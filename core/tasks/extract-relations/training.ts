import type { ModelData } from "../../formats/model.ts";
import type { RelationsExample } from "../../formats/relations/example.ts";
import { casingBlueprint, openWordEncoder } from "../../models/backbones/words.ts";
import { updatesFor } from "../../models/fit/budget.ts";
import { fit, isTrainable } from "../../models/fit/fit.ts";
import {
  gradientPhase,
  type Loss,
  type Objective,
  sumOfLosses,
} from "../../models/fit/gradient-phase.ts";
import { knowsMore } from "../../models/fit/replay.ts";
import type { Example } from "../../models/relations/made-up-text.ts";
import { budgetOf, surveyPhase } from "../../models/relations/survey.ts";
import { configOf, continued } from "../../models/stored.ts";
import type { Training } from "../task.ts";
import { configure, fromScratch, headsFor } from "./build.ts";
import { madeUpExamples, openDistillation } from "./distillation.ts";
import { evaluation } from "./evaluation.ts";
import { keepHeadPhase } from "./kept-head.ts";
import { jointLoss } from "./loss.ts";
import type { ExtractorConfig } from "./model.ts";
import { type Context, DEFAULTS, type Options, optionsSchema } from "./options.ts";
import type { Input, Output } from "./schemas.ts";
import { passagesOf } from "./targets.ts";

/** A model that has relations already takes smaller steps. */
const CONTINUED_RATE = 0.3;
/** Heads alone are quick to update, and slow to fit. */
const HEADS_ONLY = { updates: 300, learningRate: 5e-3 };

async function objective(state: ModelData, context: Context): Promise<Objective<Example>> {
  const { options, train, base } = context;
  const config = configOf<ExtractorConfig>(state);
  const encoder = await openWordEncoder(state, "training");
  const sample = await train.sample(0, 20);
  const typicalWords = sample.reduce((sum, { text }) => sum + text.length / 4, 1) / sample.length;
  const distillation = knowsMore(context)
    ? await openDistillation(base!, state, encoder)
    : undefined;
  const lossOf = jointLoss(config, options.alpha);

  function corpusLoss(examples: Example[], seed?: number): Loss | undefined {
    const passages = passagesOf(config, examples, encoder);
    if (passages.length === 0) return undefined;
    const noise = options.dropout > 0 || config.headsOnly ? seed : undefined;
    return {
      count: passages.reduce((sum, { words }) => sum + words.length, 0),
      of: (weights) => lossOf(passages, encoder.forward(weights, passages, noise), weights, seed),
    };
  }

  const heads = config.headsOnly ? HEADS_ONLY : undefined;
  const budget = budgetOf(DEFAULTS.epochs, context);
  return {
    updates: updatesFor(options.epochs, { ...budget, min: heads?.updates ?? budget.min }, context),
    learningRate: options.learning_rate ?? heads?.learningRate ?? encoder.learningRate ??
      DEFAULTS.learning_rate * (continued(base) ? CONTINUED_RATE : 1),
    microBatch: Math.max(1, Math.floor(encoder.passSize / typicalWords)),
    // Validation loss rises, from overconfidence, while F1 is still improving.
    keep: "last",
    loss: (examples, seed) =>
      sumOfLosses(
        corpusLoss(examples.filter(({ madeUp }) => !madeUp), seed),
        distillation?.loss(examples),
      ),
    close() {
      encoder.close?.();
      distillation?.close();
    },
  };
}

export const training: Training<RelationsExample, Input, Output, Options> = {
  corpusKinds: ["relations"],
  baseTasks: ["word-vectors", "embed"],
  options: optionsSchema,
  evaluation,
  ...fit<RelationsExample, Options, ExtractorConfig>({
    task: "extract-relations",
    survey: [surveyPhase],
    replay: madeUpExamples,
    configure,
    fromScratch,
    heads: (config, { width }) => ({ ...headsFor(config, width), ...casingBlueprint(width) }),
    train: [gradientPhase({ name: "train", cost: 40, isTrained: isTrainable, open: objective })],
    pack: (trained) => trained,
    calibrate: [keepHeadPhase],
    // A base's rules are kept too, but with more proposed for any new relations.
    jobOptions: ["rules"],
    settingsOf(base) {
      const old = continued<ExtractorConfig>(base);
      return { threshold: old?.threshold, dropout: old?.network?.dropout };
    },
  }),
};
