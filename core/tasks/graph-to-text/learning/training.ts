/** The phases of a job, from scratch or on a pretrained base. */
import { gradientPhase } from "../../../models/fit/gradient-phase.ts";
import { onlyIf } from "../../../models/fit/only-if.ts";
import { singleStep } from "../../../models/fit/single-step.ts";
import type { Phase } from "../../../models/phase.ts";
import { isPretrained } from "../../../models/pretrained/model.ts";
import { finishPhases, isTuned } from "../../../models/pretrained/tuning.ts";
import { InputError, type Training } from "../../task.ts";
import { evaluation } from "../evaluation.ts";
import { guesserPhase } from "../guessing/training/phase.ts";
import { startFromPretrained, tuningObjective } from "../pretrained/tuning.ts";
import type { Input, Output } from "../schemas.ts";
import { build, finish, objective } from "./network.ts";
import { type Context, type Example, type Options, optionsSchema } from "./options.ts";
import { rehearsalPhase } from "./rehearsal.ts";
import { chooseLanguage, surveyPhase } from "./survey-phase.ts";

type Step = Phase<Example, Options>;

const isTuning = ({ base }: Context) => base !== undefined && isPretrained(base);

const isGuessing = ({ options }: Context) => options.learn === "guesser";

/** One place in the job, filled by `other` where that applies. */
function either(own: Step, applies: (context: Context) => boolean, other: Step): Step {
  const pick = (context: Context) => applies(context) ? other : own;
  return {
    ...own,
    open: (state, context) => pick(context).open(state, context),
    merge: own.merge && ((states, context) => pick(context).merge!(states, context)),
  };
}

const byBase = (own: Step, pretrained: Step) => either(own, isTuning, pretrained);
const forClauses = (phase: Step) => onlyIf((_, context) => !isGuessing(context), phase);

/** A guesser is added to the base as it is, or else is the whole model. */
const startGuesser: Step = singleStep("survey", async (_, context) => {
  const { base } = context;
  if (base && !("language" in (base.config as object))) {
    throw new InputError('base: options.learn is "guesser", which needs a graph-to-text model');
  }
  const language = await chooseLanguage(context);
  return base ?? { config: { format: 1, language }, tensors: {} };
});

const train = { name: "train", cost: 40 };
const [merge, quantise] = finishPhases;

export const training: Training<Example, Input, Output, Options> = {
  corpusKinds: ["graph-to-text", "relations"],
  baseTasks: ["complete"],
  options: optionsSchema,
  phases: [
    either(surveyPhase, isGuessing, startGuesser),
    forClauses(onlyIf((_, context) => !isTuning(context), rehearsalPhase)),
    forClauses(byBase(singleStep("build", build), singleStep("build", startFromPretrained))),
    either(
      byBase(
        gradientPhase({
          ...train,
          isTrained: (name) => name !== "lexicon" && name !== "rehearsal",
          open: objective,
        }),
        gradientPhase({ ...train, isTrained: isTuned, open: tuningObjective }),
      ),
      isGuessing,
      guesserPhase,
    ),
    forClauses(onlyIf<Example, Options>((_, context) => isTuning(context), merge)),
    forClauses(byBase(singleStep("quantise", finish), quantise)),
  ],
  evaluation,
};
