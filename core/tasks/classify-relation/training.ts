import type { ModelData } from "../../formats/model.ts";
import type { RelationsExample } from "../../formats/relations/example.ts";
import { casingBlueprint } from "../../models/backbones/words.ts";
import { fit } from "../../models/fit/fit.ts";
import { sequence } from "../../models/fit/sequence.ts";
import { singleStep } from "../../models/fit/single-step.ts";
import { labelBlueprint } from "../../models/heads/label.ts";
import { pairBlueprint } from "../../models/heads/pair.ts";
import { surveyPhase } from "../../models/relations/survey.ts";
import { configOf, continued } from "../../models/stored.ts";
import { splitTensors } from "../../models/tensors.ts";
import type { Training } from "../task.ts";
import { configure, fromScratch } from "./build.ts";
import { madeUpExamples } from "./distillation.ts";
import { evaluation } from "./evaluation.ts";
import type { ClassifierConfig } from "./network.ts";
import { type Options, optionsSchema } from "./options.ts";
import type { Input, Output } from "./schemas.ts";
import { listPhase, SELECTION } from "./selection/bags.ts";
import { consultPhases } from "./selection/consult.ts";
import { crossCheckPhases } from "./selection/cross-check.ts";
import { decidePhase } from "./selection/decide.ts";
import { reinforcePhases } from "./selection/reinforce.ts";
import { selected } from "./selection/verdicts.ts";
import { trainPhase } from "./train-phase.ts";

const selectorOf = (state: ModelData) => configOf<ClassifierConfig>(state).selector;

const selectPhase = sequence<RelationsExample, Options>("select", 12, (state, { options }) => {
  const consulting = options.selector === "auto" ? consultPhases : [];
  const plans = {
    none: [],
    consult: [listPhase, ...consulting, decidePhase],
    "cross-check": [listPhase, ...crossCheckPhases, ...consulting, decidePhase],
    reinforce: reinforcePhases(options),
  };
  const tidy = singleStep(
    "tidy",
    ({ config, tensors }) => ({ config, tensors: splitTensors(tensors, SELECTION)[1] }),
  );
  return selectorOf(state) === "none" ? [] : [...plans[selectorOf(state)], tidy];
});

export const training: Training<RelationsExample, Input, Output, Options> = {
  corpusKinds: ["relations"],
  baseTasks: ["word-vectors", "embed"],
  borrows: ({ selector }) =>
    selector === "auto" ? ["classify-relation-en", "classify-relation-ko"] : [],
  options: optionsSchema,
  evaluation,
  ...fit<RelationsExample, Options, ClassifierConfig>({
    task: "classify-relation",
    survey: [surveyPhase],
    replay: madeUpExamples,
    configure,
    fromScratch,
    heads: ({ labels, pairWidth }, { width }) =>
      pairWidth
        ? { ...pairBlueprint(width, labels.length - 1, pairWidth), ...casingBlueprint(width) }
        : labelBlueprint(labels.length, 2 * width, 0.1),
    train: [selectPhase, trainPhase({ name: "train", cost: 20, filter: selected })],
    pack: (trained) => trained,
    jobOptions: ["episodes"],
    settingsOf: (base) => ({ dropout: continued<ClassifierConfig>(base)?.cnn?.dropout }),
  }),
};
