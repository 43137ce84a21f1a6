/** Sizes a classifier to its corpora. A base keeps its weights, and gains any new labels and words. */
import { jsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import { NO_RELATION } from "../../formats/relations/example.ts";
import { type Counts, ranked, readCounts } from "../../models/fit/counting-phase.ts";
import { growLabels } from "../../models/labels.ts";
import { chooseFeatures, COUNTED, surveyedConfig } from "../../models/relations/survey.ts";
import { continued } from "../../models/stored.ts";
import { initialise } from "../../nn/initialise.ts";
import { cnnBlueprint } from "../../nn/text-cnn.ts";
import { InputError } from "../task.ts";
import { cnnConfig } from "./cnn.ts";
import type { ClassifierConfig } from "./network.ts";
import type { Context } from "./options.ts";

/** With fewer distant pairs than this, half of them cannot train a model to check the rest. */
const MIN_DISTANT_PAIRS = 200;

/** By Bayes' rule, a change of prior multiplies the odds by the ratio of the prior odds. */
function unrelatedOdds(counts: Counts, share?: number, old?: number): number | undefined {
  const unrelated = counts.get(COUNTED.label + NO_RELATION);
  if (share === undefined || !unrelated && old) return old;
  if (!unrelated) throw new InputError("unrelated_share: the corpora have no unrelated pairs");
  const all = ranked(counts, COUNTED.label).reduce((sum, [, count]) => sum + count, 0);
  return share / (1 - share) * (all - unrelated) / unrelated;
}

export async function configure(state: ModelData, context: Context): Promise<ClassifierConfig> {
  const [{ base, options }, counts] = [context, await readCounts(state)];
  const old = continued<ClassifierConfig>(base);
  const distant = counts.get(COUNTED.distant) ?? 0;
  const usual = distant >= MIN_DISTANT_PAIRS ? "cross-check" : distant ? "consult" : "none";
  const surveyed = surveyedConfig(counts, context);
  const config: ClassifierConfig = {
    ...surveyed,
    labels: surveyed.pairWidth ? growLabels(surveyed.labels, [NO_RELATION]) : surveyed.labels,
    context: old?.context ?? options.context,
    selector: options.selector === "auto" ? usual : options.selector,
    unrelatedOdds: unrelatedOdds(counts, options.unrelated_share, old?.unrelatedOdds),
  };
  const classes = config.labels.length;
  if (classes < 2) {
    throw new InputError(`The corpora need pairs of at least two labels; they have ${classes}.`);
  }
  return config;
}

export async function fromScratch(config: ClassifierConfig, state: ModelData, context: Context) {
  const [{ base, options, seed }, counts] = [context, await readCounts(state)];
  const old = continued<ClassifierConfig>(base);
  const { features, vectors } = await chooseFeatures(counts, options.vocabulary, base);
  const cnn = cnnConfig({
    features: features.length,
    types: config.types.length,
    classes: config.labels.length,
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
