import { z } from "zod";
import type { ModelData } from "../../formats/model.ts";
import type { QuestionExample } from "../../formats/questions/example.ts";
import { parseQuestion } from "../../formats/questions/parse.ts";
import { initialise } from "../../nn/initialise.ts";
import { gradientPhase } from "../../models/fit/gradient-phase.ts";
import { onlyIf } from "../../models/fit/only-if.ts";
import { learningOptions } from "../../models/fit/options.ts";
import { singleStep } from "../../models/fit/single-step.ts";
import type { PhaseContext } from "../../models/phase.ts";
import { isPretrained, settingsOf, tokenisersOf } from "../../models/pretrained/model.ts";
import {
  finishPhases,
  isTuned,
  startTuning,
  tuningOptions,
} from "../../models/pretrained/tuning.ts";
import { InputError, type Training } from "../task.ts";
import { headBlueprint } from "./encoder.ts";
import { evaluation } from "./evaluation.ts";
import { kindOf } from "./load.ts";
import { matchingBlueprint } from "./matching.ts";
import { type Config, DEFAULT_WINDOW, isOwnWeight, readingOf } from "./model.ts";
import { learners } from "./objectives.ts";
import type { Input, Output } from "./schemas.ts";
import { Template } from "./template.ts";

const EPOCHS = 3;
const MIN_MATCHING_UPDATES = 300;
/** A base that already answers plain prompts loses by the special tokens, until it has learned them. */
const MIN_TAGGED_QUESTIONS = 2_000;
const SAMPLED = 20;

const optionsSchema = learningOptions({ epochs: EPOCHS, batch_size: 16, learning_rate: 0.01 })
  .extend({
    type_prefix: z.boolean().optional()
      .describe("Tell the model which kinds of passage a question has. True by default."),
    template: z.enum(["tagged", "plain"]).optional()
      .describe(
        "With an encoder-decoder base: special tokens, or a plain prompt, the default for a small corpus.",
      ),
    window: z.int().min(32).max(4_096).optional()
      .describe(`With a pretrained base: the most tokens it reads. ${DEFAULT_WINDOW} by default.`),
    ...tuningOptions.shape,
  });
type Options = z.infer<typeof optionsSchema>;
type Context = PhaseContext<QuestionExample, Options>;

/** Fails at once, with the cause, if the base would refuse most of the questions. */
async function requireReadable(state: ModelData, { train }: Context): Promise<void> {
  const { tokeniser } = await tokenisersOf(state);
  const template = new Template(tokeniser, readingOf(state), settingsOf(state).maxLength);
  const examples = await train.sample(0, Math.min(SAMPLED, train.count));
  let refused = 0;
  for (const example of examples) {
    try {
      template.fit(parseQuestion(example));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (++refused > examples.length / 4) {
        throw new InputError(`base: it cannot read this corpus (${error.message})`);
      }
    }
  }
}

async function build(_: ModelData, context: Context): Promise<ModelData> {
  const { options, seed, base = { config: {}, tensors: {} } } = context;
  const [kind, { answer: before }] = [kindOf(base), base.config as Partial<Config>];
  if (options.template === "plain" && kind !== "encoder-decoder") {
    throw new InputError("options.template: plain needs an encoder-decoder base");
  }
  const isSmall = kind === "encoder-decoder" && context.train.count < MIN_TAGGED_QUESTIONS;
  const config: Config = {
    format: 1,
    answer: {
      template: options.template ?? before?.template ?? (isSmall ? "plain" : "tagged"),
      typePrefix: options.type_prefix ?? before?.typePrefix ?? true,
      window: options.window ?? before?.window ?? DEFAULT_WINDOW,
    },
  };
  if (kind === "matching") {
    return { config, tensors: await initialise(matchingBlueprint, seed, base.tensors) };
  }
  const pretrained = settingsOf(base);
  const own = kind === "encoder"
    ? { ...matchingBlueprint, ...headBlueprint(pretrained.transformer.width) }
    : {};
  const state = {
    config: { ...config, pretrained },
    tensors: {
      ...startTuning(base, options, seed).tensors,
      ...await initialise(own, seed, base.tensors),
    },
  };
  await requireReadable(state, context);
  return state;
}

/** `kind` says which part learns, for a model that has two. */
function learn(name: string, kind: (state: ModelData) => keyof typeof learners) {
  return gradientPhase<QuestionExample, Options>({
    name,
    cost: name === "match" ? 1 : 20,
    isTrained: (weight) =>
      name === "match" ? weight.startsWith("match.") : isTuned(weight) || isOwnWeight(weight),
    async open(state, { options, fresh, base }) {
      const learner = await learners[kind(state)](state);
      const updates = Math.ceil((options.epochs ?? EPOCHS) * fresh.count / options.batch_size);
      if (name !== "match") {
        const learningRate = options.learning_rate ?? learner.learningRate;
        return { ...learner, updates: Math.max(1, updates), learningRate };
      }
      const continues = !!base && "match.hidden" in base.tensors;
      const given = isPretrained(state) ? undefined : options.learning_rate;
      return {
        ...learner,
        updates: Math.max(
          updates,
          options.epochs && !isPretrained(state) ? 1 : MIN_MATCHING_UPDATES,
        ),
        learningRate: given ?? learner.learningRate / (continues ? 3 : 1),
      };
    },
  });
}

export const training: Training<QuestionExample, Input, Output, Options> = {
  corpusKinds: ["questions"],
  baseTasks: ["complete", "embed"],
  options: optionsSchema,
  phases: [
    singleStep("build", build),
    onlyIf((state) => kindOf(state) !== "encoder-decoder", learn("match", () => "matching")),
    onlyIf(isPretrained, learn("tune", kindOf)),
    ...finishPhases.map((phase) => onlyIf(isPretrained, phase)),
  ],
  evaluation,
};
