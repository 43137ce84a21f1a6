import { z } from "zod";
import type { ModelData } from "../../../formats/model.ts";
import { initialise } from "../../../nn/initialise.ts";
import { quantise } from "../../../nn/weights.ts";
import { vaeOptions } from "../../generate/learning/options.ts";
import { vaePhases, withVae } from "../../generate/learning/phases.ts";
import { isVaeWeight } from "../../generate/vae.ts";
import { singleStep } from "../../../models/fit/single-step.ts";
import type { Phase } from "../../../models/phase.ts";
import { isPretrained, settingsOf } from "../../../models/pretrained/model.ts";
import { finishPhases, startTuning, tuningOptions } from "../../../models/pretrained/tuning.ts";
import { onlyIf } from "../../../models/fit/only-if.ts";
import { InputError, type Training } from "../../task.ts";
import { evaluation } from "../evaluation.ts";
import { configOf, type Example, tensorsWhere } from "../model.ts";
import { isNetworkWeight } from "../network.ts";
import { NGRAMS } from "../ngrams.ts";
import type { Input, Output } from "../schemas.ts";
import { babbler, WORDS } from "./babble.ts";
import { calibrationPhase } from "./calibration.ts";
import { networkPhase, withCnn } from "./network-phase.ts";
import { isNgramScaffolding, ngramPhases } from "./ngram-phases.ts";
import { cnnOptions, type Context } from "./options.ts";
import { REHEARSAL, rehearsalPhase, rehearsing } from "./rehearsal.ts";
import { surveyPhases } from "./survey.ts";

const optionsSchema = cnnOptions({ vocabulary: 5_000, embedding: 64, filters: 100 }).extend({
  ngrams: z.boolean().default(true).describe("Adds a linear model over n-grams to the network."),
  vae: z.boolean().default(false)
    .describe("Also trains a generator, whose texts the CNN learns from. Many times slower."),
  ...vaeOptions.shape,
  ...tuningOptions.shape,
});
type Options = z.infer<typeof optionsSchema>;

async function withEncoder(state: ModelData, base: ModelData, { options, seed }: Context<Options>) {
  if (options.vae) throw new InputError("options.vae: it needs the CNN, not a pretrained base");
  const [config, pretrained] = [configOf(state), settingsOf(base)];
  // Zeros, so that the first gradients do not undo what the encoder or the old labels know.
  const head = {
    "head.output": { shape: [config.labels.length, pretrained.transformer.width], deviation: 0 },
    "head.output.bias": { shape: [config.labels.length], deviation: 0 },
  };
  const encoder = tensorsWhere(
    base,
    (name) => !isNetworkWeight(name) && !name.startsWith(NGRAMS) && name !== WORDS,
  );
  return {
    config: { ...config, pretrained },
    tensors: {
      ...state.tensors,
      ...startTuning({ ...base, tensors: encoder }, options, seed).tensors,
      ...await initialise(head, seed, base.tensors),
    },
  };
}

async function build(state: ModelData, context: Context<Options>): Promise<ModelData> {
  const { labels } = configOf(state);
  if (labels.length < 2) {
    throw new InputError(
      `A classifier needs two labels or more to train on, and found ${JSON.stringify(labels)}.`,
    );
  }
  const { base, options } = context;
  if (base && isPretrained(base)) return withEncoder(state, base, context);
  const built = await withCnn(state, context);
  return options.vae ? withVae(built, context) : built;
}

async function finish(state: ModelData): Promise<ModelData> {
  const { vae: _, ...config } = configOf<{ vae?: unknown }>(state);
  const kept = tensorsWhere(
    state,
    (name) => name !== REHEARSAL && !isNgramScaffolding(name) && !isVaeWeight(name),
  );
  const own = tensorsWhere(state, (name) => name === NGRAMS || name.startsWith("cnn."));
  return { config, tensors: { ...kept, ...await quantise(own) } };
}

const ifChosen = (option: "ngrams" | "vae") => (phase: Phase<Example, Options>) =>
  onlyIf((_, { options }) => options[option], rehearsing(phase));

export const training: Training<Example, Input, Output, Options> = {
  corpusKinds: ["labelled-text"],
  baseTasks: ["embed"],
  options: optionsSchema,
  phases: [
    ...surveyPhases(false),
    rehearsalPhase(babbler),
    singleStep("build", build),
    rehearsing(networkPhase("train")),
    ...vaePhases.map(ifChosen("vae")).map((phase) => ({ ...phase, cost: 0 })),
    ...ngramPhases.map(ifChosen("ngrams")),
    ...finishPhases.map((phase) => onlyIf(isPretrained, phase)),
    singleStep("pack", finish),
    calibrationPhase,
  ],
  evaluation,
};
