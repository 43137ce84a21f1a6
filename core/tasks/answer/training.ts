import { z } from "zod";
import type { ModelData } from "../../formats/model.ts";
import type { QuestionExample } from "../../formats/questions/example.ts";
import { parseQuestion } from "../../formats/questions/parse.ts";
import { updatesFor, updatesIn } from "../../models/fit/budget.ts";
import { fit, isTrainable } from "../../models/fit/fit.ts";
import { gradientPhase } from "../../models/fit/gradient-phase.ts";
import { onlyIf } from "../../models/fit/only-if.ts";
import { learningOptions } from "../../models/fit/options.ts";
import { optionBlueprint } from "../../models/heads/option.ts";
import type { PhaseContext } from "../../models/phase.ts";
import { isPretrained, settingsOf, tokenisersOf } from "../../models/pretrained/model.ts";
import { tuningOptions } from "../../models/pretrained/tuning.ts";
import { initialise } from "../../nn/initialise.ts";
import { InputError, type Training } from "../task.ts";
import { evaluation } from "./evaluation.ts";
import { kindOf } from "./load.ts";
import { matchingBlueprint } from "./matching.ts";
import { type Config, DEFAULT_WINDOW } from "./model.ts";
import { objectives } from "./objectives.ts";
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
        "With a base that writes: special tokens, or a plain prompt, the default for a small corpus.",
      ),
    window: z.int().min(32).max(4_096).optional()
      .describe(`With a pretrained base: the most tokens it reads. ${DEFAULT_WINDOW} by default.`),
    ...tuningOptions.shape,
  });
type Options = z.infer<typeof optionsSchema>;
type Context = PhaseContext<QuestionExample, Options>;

/** Fails at once, with the cause, if the base would refuse most of the questions. */
async function requireReadable(base: ModelData, reading: Config["answer"], { train }: Context) {
  const { tokeniser } = await tokenisersOf(base);
  const template = new Template(tokeniser, reading, settingsOf(base));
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

async function configure(_: ModelData, context: Context): Promise<Config> {
  const { options, base = { config: {}, tensors: {} } } = context;
  const [kind, { answer: before }] = [kindOf(base), base.config as Partial<Config>];
  if (options.template === "plain" && kind !== "writer") {
    throw new InputError("options.template: plain needs a base that writes, not an encoder");
  }
  const isSmall = kind === "writer" && context.train.count < MIN_TAGGED_QUESTIONS;
  const config: Config = {
    format: 1,
    answer: {
      template: options.template ?? before?.template ?? (isSmall ? "plain" : "tagged"),
      typePrefix: options.type_prefix ?? before?.typePrefix ?? true,
      window: options.window ?? before?.window ?? DEFAULT_WINDOW,
    },
  };
  if (kind !== "matching") await requireReadable(base, config.answer, context);
  return config;
}

const matchPhase = gradientPhase<QuestionExample, Options>({
  name: "match",
  cost: 1,
  isTrained: (name) => name.startsWith("match."),
  async open(state, context) {
    const objective = await objectives.matching(state);
    // Under an encoder, the job's options are for tuning it, and only lengthen this phase.
    const own: Partial<Options> = isPretrained(state) ? {} : context.options;
    const budget = { epochs: context.options.epochs ?? EPOCHS, min: MIN_MATCHING_UPDATES };
    const continues = context.base?.tensors["match.hidden"];
    return {
      ...objective,
      updates: updatesFor(own.epochs, budget, context),
      learningRate: own.learning_rate ?? objective.learningRate / (continues ? 3 : 1),
    };
  },
});

const tunePhase = gradientPhase<QuestionExample, Options>({
  name: "tune",
  cost: 20,
  isTrained: isTrainable,
  async open(state, context) {
    const objective = await objectives[kindOf(state)](state);
    const { epochs = EPOCHS, learning_rate = objective.learningRate } = context.options;
    return { ...objective, updates: updatesIn(epochs, context), learningRate: learning_rate };
  },
});

export const training: Training<QuestionExample, Input, Output, Options> = {
  corpusKinds: ["questions"],
  baseTasks: ["complete", "embed"],
  options: optionsSchema,
  evaluation,
  ...fit<QuestionExample, Options, Config>({
    task: "answer",
    configure,
    fromScratch: async (config, _, { seed, base }) => (
      { config, tensors: await initialise(matchingBlueprint, seed, base?.tensors) }
    ),
    heads: (_, { width, decoderLayers }) =>
      decoderLayers > 0 ? {} : { ...matchingBlueprint, ...optionBlueprint(width) },
    train: [
      onlyIf((state) => "match.hidden" in state.tensors, matchPhase),
      onlyIf(isPretrained, tunePhase),
    ],
  }),
};
