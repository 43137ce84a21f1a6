/** Sizes a classifier to its corpora. A base keeps its weights, and gains any new labels and words. */
import { jsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import { NO_RELATION } from "../../formats/relations/example.ts";
import { initialise, layerBlueprint } from "../../nn/initialise.ts";
import { cnnBlueprint } from "../../nn/text-cnn.ts";
import { type Counts, ranked, readCounts } from "../../models/fit/counting-phase.ts";
import { isPretrained, settingsOf } from "../../models/pretrained/model.ts";
import { startTuning } from "../../models/pretrained/tuning.ts";
import {
  chooseFeatures,
  COUNTED,
  inheritedConfig,
  surveyedConfig,
} from "../../models/relations/survey.ts";
import { InputError } from "../task.ts";
import { cnnConfig } from "./cnn.ts";
import type { ClassifierConfig } from "./network.ts";
import type { Context } from "./options.ts";

/** Half of fewer than this teaches too little to judge the other half by. */
const MIN_DISTANT_PAIRS = 200;

/** By Bayes' rule, a change of prior multiplies the odds by the ratio of the prior odds. */
function unrelatedOdds(counts: Counts, share?: number): number | undefined {
  if (share === undefined) return undefined;
  const unrelated = counts.get(COUNTED.label + NO_RELATION);
  if (!unrelated) throw new InputError("unrelated_share: the corpora have no unrelated pairs");
  const all = ranked(counts, COUNTED.label).reduce((sum, [, count]) => sum + count, 0);
  return share / (1 - share) * (all - unrelated) / unrelated;
}

export async function build(
  state: ModelData,
  { base, options, seed }: Context,
): Promise<ModelData> {
  const counts = await readCounts(state);
  const old = inheritedConfig<ClassifierConfig>(base);
  const usual = (counts.get(COUNTED.distant) ?? 0) >= MIN_DISTANT_PAIRS ? "cross-check" : "none";
  const config: ClassifierConfig = {
    ...surveyedConfig(counts, base),
    context: old?.context ?? options.context,
    selector: options.selector === "auto" ? usual : options.selector,
    unrelatedOdds: unrelatedOdds(counts, options.unrelated_share),
  };
  const classes = config.labels.length;
  if (classes < 2) {
    throw new InputError(`The corpora need pairs of at least two labels; they have ${classes}.`);
  }

  if (base && isPretrained(base)) {
    const pretrained = settingsOf(base);
    const head = layerBlueprint("head.output", classes, 2 * pretrained.transformer.width);
    head["head.output"].deviation /= 10;
    const { tensors: { verdicts: _, ...tensors } } = startTuning(base, options, seed);
    return {
      config: { ...config, pretrained },
      tensors: { ...tensors, ...await initialise(head, seed, tensors) },
    };
  }

  const { features, vectors } = await chooseFeatures(counts, options.vocabulary, base);
  const cnn = cnnConfig({
    features: features.length,
    types: config.types.length,
    classes,
    width: old?.cnn?.channels.words.size ?? vectors?.shape[1] ?? options.width,
    filters: old?.cnn?.filters ?? options.filters,
  }, options.dropout);
  const blueprint = cnnBlueprint(cnn);
  blueprint["cnn.words.embedding"].deviation = 0.02;
  const known = vectors ? { "cnn.words.embedding": vectors } : base?.tensors;
  return {
    config: { ...config, cnn },
    tensors: { ...await initialise(blueprint, seed, known), features: jsonTensor(features) },
  };
}
