import type { ModelData } from "../../formats/model.ts";
import type { RelationsExample } from "../../formats/relations/example.ts";
import { sequence } from "../../models/fit/sequence.ts";
import { singleStep } from "../../models/fit/single-step.ts";
import { splitTensors } from "../../models/fit/tensors.ts";
import { finishing } from "../../models/relations/finish.ts";
import { onlyIf } from "../../models/fit/only-if.ts";
import { configOf } from "../../models/relations/model.ts";
import { surveyPhase } from "../../models/relations/survey.ts";
import type { Training } from "../task.ts";
import { build } from "./build.ts";
import { evaluation } from "./evaluation.ts";
import { fitPhase } from "./fit.ts";
import type { ClassifierConfig } from "./network.ts";
import { type Options, optionsSchema } from "./options.ts";
import type { Input, Output } from "./schemas.ts";
import { SELECTION } from "./selection/bags.ts";
import { crossCheckPhases } from "./selection/cross-check.ts";
import { reinforcePhases } from "./selection/reinforce.ts";
import { selected } from "./selection/verdicts.ts";

const selectorOf = (state: ModelData) => configOf<ClassifierConfig>(state).selector;

const selectPhase = sequence<RelationsExample, Options>("select", 12, (state, { options }) => {
  const plans = { none: [], "cross-check": crossCheckPhases, reinforce: reinforcePhases(options) };
  const tidy = singleStep(
    "tidy",
    ({ config, tensors }) =>
      Promise.resolve({ config, tensors: splitTensors(tensors, SELECTION)[1] }),
  );
  return selectorOf(state) === "none" ? [] : [...plans[selectorOf(state)], tidy];
});

export const training: Training<RelationsExample, Input, Output, Options> = {
  corpusKinds: ["relations"],
  baseTasks: ["word-vectors", "embed"],
  options: optionsSchema,
  phases: [
    surveyPhase,
    singleStep("build", build),
    selectPhase,
    // The paper's selector trains the classifier as it goes.
    onlyIf(
      (state) => selectorOf(state) !== "reinforce",
      fitPhase({ name: "train", cost: 20, picker: selected }),
    ),
    ...finishing,
  ],
  evaluation,
};
