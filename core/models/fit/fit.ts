/**
 * The one course of a training job: survey the corpus, build a model from scratch, from a pretrained
 * base or from an earlier version, train it with replay, and pack it for serving.
 */
import type { ModelData } from "../../formats/model.ts";
import { type Blueprint, initialise } from "../../nn/initialise.ts";
import type { TransformerConfig } from "../../nn/transformer/config.ts";
import { quantise } from "../../nn/weights.ts";
import type { Phase, PhaseContext } from "../phase.ts";
import { isPretrained, settingsOf, withLayers } from "../pretrained/model.ts";
import { finishPhases, isTuned, startTuning, tuningOptions } from "../pretrained/tuning.ts";
import { isOwnWeight, isPretrainedTensor } from "../stored.ts";
import { tensorsWhere } from "../tensors.ts";
import { onlyIf } from "./only-if.ts";
import { knowsMore, REPLAYED, replayPhase, type ReplaySource, withReplay } from "./replay.ts";
import { singleStep } from "./single-step.ts";

/** What a task supplies. A checkpoint records its phase's name, so none may be renamed or dropped. */
export interface Fit<Example, Options, Config> {
  /** The task's name. Only its own models pass their settings on. */
  task: string;
  /** Passes over the corpus before there is a model: counting labels, learning a vocabulary. */
  survey?: Phase<Example, Options>[];
  /** Makes up examples that the base knows, for a job that lacks the base's corpus. */
  replay?(base: ModelData, context: PhaseContext<Example, Options>): Promise<ReplaySource<Example>>;
  /** With it, a job that continues a model balances its draws by label. */
  labelOf?(example: Example): string;
  /** The name of the phase that builds the model, if it is not `build`. */
  buildPhase?: string;
  /** The model's labels and settings, whatever its backbone. */
  configure(
    surveyed: ModelData,
    context: PhaseContext<Example, Options>,
  ): Config | Promise<Config>;
  /** The model when no base is pretrained. It keeps the weights of the base, if there is one. */
  fromScratch(
    config: Config,
    surveyed: ModelData,
    context: PhaseContext<Example, Options>,
  ): ModelData | Promise<ModelData>;
  /**
   * The task's own weights on a pretrained backbone. Without this, it takes no such base. If it gives
   * none, nothing is tuned and `fromScratch` builds the model.
   */
  heads?(config: Config, backbone: TransformerConfig): Blueprint | undefined;
  train: Phase<Example, Options>[];
  /** What to keep of the trained state. With this, all but heads on a pretrained base become int8. */
  pack?(trained: ModelData): ModelData;
  /** Phases on the model as it will be served. */
  calibrate?: Phase<Example, Options>[];
  /** Options that concern one job alone, beside the usual ones. All others are kept in the model. */
  jobOptions?: (keyof Options)[];
  /** Settings that can be read from the base itself, which may have recorded no options. */
  settingsOf?(base: ModelData): Partial<Options>;
}

const JOB_OPTIONS = ["max_steps", "epochs", "batch_size", "learning_rate", "patience"];

/** What a model's config records of the job that made it. */
interface Recorded<Options> {
  trained?: { task: string; options: Partial<Options> };
}

/** What a gradient phase usually trains: the task's own weights, and the adapters or tuned weights. */
export const isTrainable = (name: string): boolean => isOwnWeight(name) || isTuned(name);

/** Puts a task's model on a pretrained base. Heads that the base has keep their rows. */
export async function onPretrained(
  base: ModelData,
  own: ModelData,
  heads: Blueprint,
  { options, seed }: PhaseContext<unknown, object>,
): Promise<ModelData> {
  const asked = tuningOptions.parse(options);
  // A transformer that Ieum started from random weights has nothing worth freezing.
  const tuning = settingsOf(base).modelType === "ieum" ? "full" : asked.tuning;
  const { encoder_layers } = options as { encoder_layers?: number };
  const pretrained = withLayers(settingsOf(base), encoder_layers);
  const backbone = startTuning(
    { config: { pretrained }, tensors: tensorsWhere(base, isPretrainedTensor) },
    { ...asked, tuning },
    seed,
  );
  return {
    config: { ...own.config as object, pretrained: settingsOf(backbone) },
    tensors: {
      ...tensorsWhere(own, (name) => name !== "counts"),
      ...backbone.tensors,
      ...await initialise(heads, seed, base.tensors),
    },
  };
}

async function packed(state: ModelData): Promise<ModelData> {
  const tensors = tensorsWhere(state, (name) => name !== REPLAYED);
  const staysFloat = (name: string) =>
    isPretrainedTensor(name) || isPretrained(state) && isOwnWeight(name);
  const quantised = await quantise(
    tensorsWhere({ ...state, tensors }, (name) => !staysFloat(name)),
  );
  return { config: state.config, tensors: { ...tensors, ...quantised } };
}

/** The `phases` and `settingsOf` of a task's `Training`. */
export function fit<Example, Options extends { max_steps?: number }, Config>(
  spec: Fit<Example, Options, Config>,
) {
  const { task, replay, heads, pack } = spec;
  const jobOptions = new Set<unknown>([...JOB_OPTIONS, ...spec.jobOptions ?? []]);

  async function build(surveyed: ModelData, context: PhaseContext<Example, Options>) {
    const { base, options } = context;
    const config = await spec.configure(surveyed, context);
    const own = base && isPretrained(base) && heads?.(config, settingsOf(base).transformer);
    const model = own
      ? await onPretrained(base, { ...surveyed, config }, own, context)
      : await spec.fromScratch(config, surveyed, context);
    const kept = Object.entries(options).filter(([name]) => !jobOptions.has(name));
    const trained = { task, options: Object.fromEntries(kept) };
    const replayed = tensorsWhere(surveyed, (name) => name === REPLAYED);
    return {
      config: { ...model.config as object, trained, ...knowsMore(context) && { inherits: true } },
      tensors: { ...model.tensors, ...replayed },
    };
  }

  const phases: Phase<Example, Options>[] = [
    ...spec.survey ?? [],
    ...replay ? [replayPhase<Example, Options>(replay)] : [],
    singleStep(spec.buildPhase ?? "build", build),
    ...spec.train.map((phase) => withReplay(phase, spec.labelOf)),
    ...heads ? finishPhases.map((phase) => onlyIf(isPretrained, phase)) : [],
    ...pack ? [singleStep("pack", (state) => packed(pack(state)))] : [],
    ...spec.calibrate ?? [],
  ];
  return {
    phases,
    settingsOf(base: ModelData): Partial<Options> {
      const { trained } = base.config as Recorded<Options>;
      const recorded: Partial<Options> = trained?.task === task ? trained.options : {};
      return { ...recorded, ...spec.settingsOf?.(base) };
    },
  };
}
