import { z } from "zod";
import type { ModelData } from "../../formats/model.ts";
import type { Example, LabelledConfig } from "../../models/classifier/model.ts";
import { cnnOptions, type Context } from "../../models/classifier/options.ts";
import { surveyPhases } from "../../models/classifier/survey.ts";
import { networkPhase, withCnn } from "../../models/classifier/training.ts";
import { fit } from "../../models/fit/fit.ts";
import { onlyIf } from "../../models/fit/only-if.ts";
import { labelBlueprint } from "../../models/heads/label.ts";
import { labelKey } from "../../models/labels.ts";
import type { Phase } from "../../models/phase.ts";
import { isPretrained } from "../../models/pretrained/model.ts";
import { tuningOptions } from "../../models/pretrained/tuning.ts";
import { configOf, continued } from "../../models/stored.ts";
import { tensorsWhere } from "../../models/tensors.ts";
import { VAE_JOB_OPTIONS, vaeOptions } from "../../models/vae/options.ts";
import { vaePhases, withVae } from "../../models/vae/training.ts";
import { type GeneratorConfig, isVaeWeight } from "../../models/vae/vae.ts";
import { layerBlueprint } from "../../nn/initialise.ts";
import { InputError, type Training } from "../task.ts";
import { calibrationPhase } from "./calibration.ts";
import { evaluation } from "./evaluation.ts";
import { ngramPhases, RATES } from "./ngram-phases.ts";
import { NGRAMS } from "./ngrams.ts";
import { wordSampler } from "./replay.ts";
import type { Input, Output } from "./schemas.ts";

const optionsSchema = cnnOptions({ vocabulary: 5_000, embedding: 64, filters: 100 }).extend({
  ngrams: z.boolean().default(true).describe("Adds a linear model over n-grams to the network."),
  vae: z.boolean().default(false)
    .describe("Also trains a generator, whose texts the CNN learns from. Many times slower."),
  ...vaeOptions.shape,
  ...tuningOptions.shape,
});
type Options = z.infer<typeof optionsSchema>;

function configure(surveyed: ModelData, { base, options }: Context<Options>): LabelledConfig {
  const config = configOf<LabelledConfig>(surveyed);
  if (config.labels.length < 2) {
    const found = JSON.stringify(config.labels);
    throw new InputError(`A classifier needs two labels or more to train on, and found ${found}.`);
  }
  if (options.vae && base && isPretrained(base)) {
    throw new InputError("options.vae: it needs the CNN, not a pretrained base");
  }
  return { ...config, pooler: continued<LabelledConfig>(base)?.pooler };
}

const ifChosen = (option: "ngrams" | "vae") => (phase: Phase<Example, Options>) =>
  onlyIf((_, { options }) => options[option], phase);

export const training: Training<Example, Input, Output, Options> = {
  corpusKinds: ["labelled-text"],
  baseTasks: ["embed"],
  options: optionsSchema,
  evaluation,
  ...fit<Example, Options, LabelledConfig>({
    task: "classify",
    survey: surveyPhases(false),
    replay: wordSampler,
    labelOf: ({ label }) => labelKey(label),
    configure,
    async fromScratch(config, surveyed, context) {
      const model = await withCnn(config, surveyed, context);
      return context.options.vae ? withVae(model, context) : model;
    },
    heads: ({ labels, pooler }, { width }) => ({
      ...labelBlueprint(labels.length, width),
      ...pooler && layerBlueprint("head.pooler", width, width),
    }),
    train: [
      networkPhase("train"),
      ...vaePhases.map(ifChosen("vae")).map((phase) => ({ ...phase, cost: 0 })),
      ...ngramPhases.map(ifChosen("ngrams")),
    ],
    pack(trained) {
      const { vae: _, ...config } = configOf<Partial<GeneratorConfig>>(trained);
      const tensors = tensorsWhere(trained, (name) => name !== RATES && !isVaeWeight(name));
      return { config, tensors };
    },
    calibrate: [calibrationPhase],
    jobOptions: [...VAE_JOB_OPTIONS],
    settingsOf(base) {
      const old = continued<LabelledConfig>(base);
      return { dropout: old?.cnn?.dropout, ngrams: old?.mix && NGRAMS in base.tensors };
    },
  }),
};
