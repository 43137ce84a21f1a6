import * as tf from "@tensorflow/tfjs-core";
import type { ModelData } from "../../formats/model.ts";
import type { RelationsExample } from "../../formats/relations/example.ts";
import { gradientPhase, type Objective } from "../../models/fit/gradient-phase.ts";
import { singleStep } from "../../models/fit/single-step.ts";
import { finishing, isTrained } from "../../models/relations/finish.ts";
import { configOf } from "../../models/relations/model.ts";
import { surveyPhase, updatesFor } from "../../models/relations/survey.ts";
import type { Training } from "../task.ts";
import { build } from "./build.ts";
import { type ExtractorConfig, openEncoder } from "./encoder.ts";
import { evaluation } from "./evaluation.ts";
import { lessonsOf } from "./lessons.ts";
import { jointLoss } from "./loss.ts";
import { type Context, DEFAULTS, type Options, optionsSchema } from "./options.ts";
import type { Input, Output } from "./schemas.ts";

async function objective(state: ModelData, context: Context): Promise<Objective<RelationsExample>> {
  const { options, train } = context;
  const config = configOf<ExtractorConfig>(state);
  const encoder = await openEncoder(state, "training");
  const lossOf = jointLoss(config, options.alpha);
  const sample = await train.read(0, 20);
  const typicalWords = sample.reduce((sum, { text }) => sum + text.length / 4, 1) / sample.length;
  return {
    updates: updatesFor(context, DEFAULTS.epochs),
    learningRate: options.learning_rate ?? encoder.learningRate ?? DEFAULTS.learning_rate,
    microBatch: Math.max(1, Math.floor(encoder.passWords / typicalWords)),
    // Validation loss rises, from overconfidence, while F1 is still improving.
    keep: "last",
    loss(examples, seed) {
      const lessons = lessonsOf(config, examples, encoder.windowWords);
      const count = lessons.windows.length;
      if (count === 0) return undefined;
      const statesOf = encoder.read(lessons.windows, seed);
      return {
        count,
        of: (weights) => tf.mul(lossOf(lessons, statesOf(weights), weights, seed), count),
      };
    },
    close: encoder.close,
  };
}

export const training: Training<RelationsExample, Input, Output, Options> = {
  corpusKinds: ["relations"],
  baseTasks: ["word-vectors", "embed"],
  options: optionsSchema,
  phases: [
    surveyPhase,
    singleStep("build", build),
    gradientPhase({ name: "train", cost: 40, isTrained, open: objective }),
    ...finishing,
  ],
  evaluation,
};
