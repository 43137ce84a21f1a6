import { z } from "zod";
import type { ModelData } from "../../formats/model.ts";
import { type Labelled, type LabelledConfig, labelsOf } from "../../models/classifier/model.ts";
import { cnnOptions, type Context } from "../../models/classifier/options.ts";
import { surveyPhases } from "../../models/classifier/survey.ts";
import { networkPhase, withCnn } from "../../models/classifier/training.ts";
import { fit } from "../../models/fit/fit.ts";
import { onlyIf } from "../../models/fit/only-if.ts";
import { labelBlueprint } from "../../models/heads/label.ts";
import { labelKey } from "../../models/labels.ts";
import { SHARED_ENCODER } from "../../models/loaders.ts";
import type { Phase } from "../../models/phase.ts";
import { isPretrained, settingsOf } from "../../models/pretrained/model.ts";
import { tuningOptions } from "../../models/pretrained/tuning.ts";
import { configOf, continued, isPretrainedTensor } from "../../models/stored.ts";
import { tensorsWhere } from "../../models/tensors.ts";
import { VAE_JOB_OPTIONS, vaeOptions } from "../../models/vae/options.ts";
import { vaePhases, withVae } from "../../models/vae/training.ts";
import { type GeneratorConfig, isVaeWeight } from "../../models/vae/vae.ts";
import { layerBlueprint } from "../../nn/initialise.ts";
import { InputError, type Training } from "../task.ts";
import { calibrationPhase } from "./calibration.ts";
import { evaluation } from "./evaluation.ts";
import { contrastPhases } from "./kernel/contrast.ts";
import { inheritedPrototypes, prototypePhase } from "./kernel/prototypes.ts";
import { solvePhase } from "./kernel/solve.ts";
import { ngramPhases, RATES } from "./ngram-phases.ts";
import { NGRAMS } from "./ngrams.ts";
import { wordSampler } from "./replay.ts";
import type { Input, Output } from "./schemas.ts";

const optionsSchema = cnnOptions({ vocabulary: 5_000, embedding: 64, filters: 100 }).extend({
  encoder: z.boolean().default(true)
    .describe("With no base: start from the shared encoder, if it is ready. Or else train a CNN."),
  ngrams: z.boolean().default(true).describe("Adds a linear model over n-grams to the network."),
  sure: z.number().min(0.5).max(1).default(0.95)
    .describe("Beside a tuned encoder, the n-grams answer alone if they give this probability."),
  vae: z.boolean().default(false)
    .describe("Also trains a generator, whose texts the CNN learns from. Many times slower."),
  ...vaeOptions.shape,
  ...tuningOptions.shape,
  tuning: z.enum(["none", "contrastive", "lora", "full"]).optional().describe(
    "A kernel head on the frozen encoder; a second one too, after contrastive tuning; or a linear " +
      "head, with small adapters or with every weight trained. By default the corpus's size decides.",
  ),
  encoder_layers: z.int().min(1).optional()
    .describe("With a pretrained base: run only its first layers, which is faster."),
});
type Options = z.infer<typeof optionsSchema>;

/** A job that sets one of these means the CNN. */
const CNN_OPTIONS = ["units", "vocabulary", "embedding", "filter_widths", "filters", "dropout"];
/** Tuning pays from this many examples, in all and for each label. */
const TUNING_PAYS = { examples: 5_000, perLabel: 500 };

function staysFrozen({ labels }: LabelledConfig, context: Context<Options>): boolean {
  const { base, options: { tuning, epochs, learning_rate, encoder_layers }, train: { count } } =
    context;
  if (!base || !isPretrained(base)) return false;
  const old = continued<LabelledConfig>(base);
  const asksKernel = tuning === "none" || tuning === "contrastive";
  if (old && !old.kernel) {
    if (!asksKernel) return false;
    throw new InputError(
      `options.tuning: ${tuning} needs a bare encoder, or a base with a kernel head`,
    );
  }
  if (tuning || epochs || learning_rate || encoder_layers) return asksKernel;
  return old !== undefined ||
    count < Math.max(TUNING_PAYS.examples, TUNING_PAYS.perLabel * labels.length);
}

function configure(surveyed: ModelData, context: Context<Options>): LabelledConfig {
  const { base, options } = context;
  const config = configOf<LabelledConfig>(surveyed);
  if (config.labels.length < 2) {
    const found = JSON.stringify(config.labels);
    throw new InputError(`A classifier needs two labels or more to train on, and found ${found}.`);
  }
  if (options.vae && (config.multiLabel || base && isPretrained(base))) {
    throw new InputError("options.vae: it needs one label for each text, and no pretrained base");
  }
  if (staysFrozen(config, context)) return { ...config, kernel: [] };
  return { ...config, pooler: continued<LabelledConfig>(base)?.pooler };
}

async function onFrozen(config: LabelledConfig, surveyed: ModelData, context: Context<Options>) {
  const base = context.base!;
  const frozen = tensorsWhere(base, isPretrainedTensor);
  return {
    config: { ...config, pretrained: settingsOf(base) },
    tensors: { ...surveyed.tensors, ...frozen, ...await inheritedPrototypes(context) },
  };
}

const hasKernel = (state: ModelData) => configOf<LabelledConfig>(state).kernel !== undefined;

/** They add nothing to a multi-label kernel head. */
const hasNgrams = (state: ModelData, { options }: Context<Options>) =>
  options.ngrams && !(hasKernel(state) && configOf<LabelledConfig>(state).multiLabel);

const where = (
  applies: (state: ModelData, context: Context<Options>) => boolean,
  ...phases: Phase<Labelled, Options>[]
) => phases.map((phase) => onlyIf(applies, phase));

export const training: Training<Labelled, Input, Output, Options> = {
  corpusKinds: ["labelled-text"],
  baseTasks: ["embed"],
  defaultBase: ({ encoder, vae }, given) =>
    encoder && !vae && !given.some((name) => CNN_OPTIONS.includes(name))
      ? SHARED_ENCODER
      : undefined,
  options: optionsSchema,
  evaluation,
  ...fit<Labelled, Options, LabelledConfig>({
    task: "classify",
    survey: surveyPhases(false),
    replay: wordSampler,
    labelOf: (example) => labelKey(labelsOf(example)[0] ?? ""),
    configure,
    async fromScratch(config, surveyed, context) {
      if (config.kernel) return await onFrozen(config, surveyed, context);
      const model = await withCnn(config, surveyed, context);
      return context.options.vae ? withVae(model, context) : model;
    },
    heads: ({ labels, pooler, kernel }, { width }) =>
      kernel ? undefined : {
        ...labelBlueprint(labels.length, width),
        ...pooler && layerBlueprint("head.pooler", width, width),
      },
    train: [
      ...where((state) => !hasKernel(state), networkPhase("train")),
      ...where(hasKernel, prototypePhase, solvePhase(hasNgrams)),
      ...contrastPhases,
      ...where((_, { options }) => options.vae, ...vaePhases).map((phase) => ({
        ...phase,
        cost: 0,
      })),
      ...where(hasNgrams, ...ngramPhases),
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
