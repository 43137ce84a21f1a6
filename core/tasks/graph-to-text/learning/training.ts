/** The phases of a job, from scratch or on a pretrained base. */
import { gradientPhase } from "../../../models/fit/gradient-phase.ts";
import { onlyIf } from "../../../models/fit/only-if.ts";
import { singleStep } from "../../../models/fit/single-step.ts";
import type { Phase } from "../../../models/phase.ts";
import { isPretrained } from "../../../models/pretrained/model.ts";
import { finishPhases, isTuned } from "../../../models/pretrained/tuning.ts";
import type { Training } from "../../task.ts";
import { evaluation } from "../evaluation.ts";
import { startFromPretrained, tuningObjective } from "../pretrained/tuning.ts";
import type { Input, Output } from "../schemas.ts";
import { build, finish, objective } from "./network.ts";
import { type Context, type Example, type Options, optionsSchema } from "./options.ts";
import { rehearsalPhase } from "./rehearsal.ts";
import { surveyPhase } from "./survey-phase.ts";

type Step = Phase<Example, Options>;

const isTuning = ({ base }: Context) => base !== undefined && isPretrained(base);

/** One place in the job, filled by one phase or the other according to the base. */
function byBase(own: Step, pretrained: Step): Step {
  const pick = (context: Context) => isTuning(context) ? pretrained : own;
  return {
    ...own,
    open: (state, context) => pick(context).open(state, context),
    merge: own.merge && ((states, context) => pick(context).merge!(states, context)),
  };
}

const train = { name: "train", cost: 40 };
const [merge, quantise] = finishPhases;

export const training: Training<Example, Input, Output, Options> = {
  corpusKinds: ["graph-to-text", "relations"],
  baseTasks: ["complete"],
  options: optionsSchema,
  phases: [
    surveyPhase,
    onlyIf((_, context) => !isTuning(context), rehearsalPhase),
    byBase(singleStep("build", build), singleStep("build", startFromPretrained)),
    byBase(
      gradientPhase({
        ...train,
        isTrained: (name) => name !== "lexicon" && name !== "rehearsal",
        open: objective,
      }),
      gradientPhase({ ...train, isTrained: isTuned, open: tuningObjective }),
    ),
    onlyIf<Example, Options>((_, context) => isTuning(context), merge),
    byBase(singleStep("quantise", finish), quantise),
  ],
  evaluation,
};
