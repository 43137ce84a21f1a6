/** Sizes an extractor to its corpora. A base keeps its weights, and gains any new names. */
import { jsonTensor } from "../../formats/json-tensor.ts";
import { type ModelData, storedTensor, type StoredTensors } from "../../formats/model.ts";
import { NO_RELATION } from "../../formats/relations/example.ts";
import { type Counts, ranked, readCounts } from "../../models/fit/counting-phase.ts";
import { pairBlueprint } from "../../models/heads/pair.ts";
import { tagBlueprint } from "../../models/heads/tag.ts";
import { isPretrained, settingsOf } from "../../models/pretrained/model.ts";
import { undirected, UNTYPED } from "../../models/relations/facts.ts";
import { chooseFeatures, COUNTED, surveyedConfig } from "../../models/relations/survey.ts";
import { continued, isOwnWeight } from "../../models/stored.ts";
import { tensorsWhere } from "../../models/tensors.ts";
import { type Blueprint, initialise } from "../../nn/initialise.ts";
import { initWeights, scratchConfig, type TransformerConfig } from "../../nn/transformer/config.ts";
import { relativeBuckets } from "../../nn/transformer/positions.ts";
import type { ExtractorConfig } from "./model.ts";
import type { Context, Options } from "./options.ts";
import { Conditions } from "./rules/conditions.ts";
import type { Names } from "./rules/parse.ts";
import { proposeRules } from "./rules/propose.ts";

const PAIR_WIDTH = { narrow: 128, wide: 256 };
/** Fewer cannot teach a model which mentions in different sentences belong together. */
const MIN_DOCUMENTS = 20;
const MAX_HEDGED_SHARE = 0.3;
const EMBEDDING_WIDTH = 64;
const POSITIONS = { kind: "relative", buckets: 32, maxDistance: 64 } as const;

/** A base's rules stand, and new ones are proposed for the relations that it did not know. */
function usualRules(counts: Counts, { types }: Names, old?: ExtractorConfig): string {
  const signatures = ranked(counts, COUNTED.signature)
    .filter(([signature]) => !old?.labels.includes(JSON.parse(signature)[0]));
  const proposed = proposeRules(signatures, types);
  return [old?.rules, proposed].filter(Boolean).join("\n");
}

/** A relation such as "plans to buy" is always hedged, and must not be dropped for that. */
function isUsuallyAsserted(label: string, counts: Counts, old?: ExtractorConfig): boolean {
  const [hedged, all] = [COUNTED.hedged, COUNTED.label].map((key) => counts.get(key + label) ?? 0);
  return all > 0 ? hedged / all < MAX_HEDGED_SHARE : old?.asserted?.includes(label) === true;
}

export async function configure(state: ModelData, context: Context): Promise<ExtractorConfig> {
  const [{ base, options }, counts] = [context, await readCounts(state)];
  const [surveyed, old] = [surveyedConfig(counts, context), continued<ExtractorConfig>(base)];
  const names = {
    labels: [...new Set(surveyed.labels.map(undirected))].filter((label) => label !== NO_RELATION),
    types: surveyed.types.length > 0 ? surveyed.types : [UNTYPED],
  };
  const rules = options.rules ?? usualRules(counts, names, old);
  new Conditions(rules, names);
  const closedTypes = ranked(counts, COUNTED.closedType).map(([type]) => type);
  const isWide = base && isPretrained(base) &&
    settingsOf(base).transformer.width >= PAIR_WIDTH.wide;
  const pairWidth = old ? old.pairWidth : PAIR_WIDTH[isWide ? "wide" : "narrow"];
  const hasDocuments = (counts.get(COUNTED.document) ?? 0) >= MIN_DOCUMENTS;
  const documents = old?.documents || hasDocuments && pairWidth !== undefined;
  const shape = { pairWidth, documents, threshold: options.threshold, narrower: old?.narrower };
  const asserted = names.labels.filter((label) => isUsuallyAsserted(label, counts, old));
  return { ...surveyed, ...names, ...shape, asserted, rules, closedTypes };
}

function networkOf(
  options: Options,
  vocabulary: number,
  embeddingWidth: number,
): TransformerConfig {
  const { width, layers: encoderLayers, dropout } = options;
  const size = {
    vocabulary,
    width,
    heads: 4,
    hidden: 2 * width,
    encoderLayers,
    decoderLayers: 0,
    dropout,
  };
  return { ...scratchConfig(size), positions: POSITIONS, embeddingWidth, embeddingScale: 3 };
}

/** A small corpus cannot teach that neighbours matter, so attention starts out biased to them. */
function localityBias({ heads }: TransformerConfig): StoredTensors[string] {
  const reach = POSITIONS.maxDistance;
  const values = new Float32Array(POSITIONS.buckets * heads);
  relativeBuckets(POSITIONS, "encoder", reach + 1)!.forEach((bucket, index) => {
    const distance = index - reach;
    const biases = [
      -2 * Math.abs(distance + 1),
      -2 * Math.abs(distance - 1),
      -Math.abs(distance + 3) / 2,
      -Math.abs(distance - 3) / 3,
    ];
    values.set(biases.map((bias) => Math.max(bias, -6)), bucket * heads);
  });
  return storedTensor("F32", [POSITIONS.buckets, heads], values);
}

export const headsFor = (config: ExtractorConfig, width: number): Blueprint => ({
  ...tagBlueprint(width, config.types.length),
  ...pairBlueprint(width, Math.max(1, config.labels.length), config.pairWidth),
});

export async function fromScratch(config: ExtractorConfig, state: ModelData, context: Context) {
  const [{ base, options, seed }, counts] = [context, await readCounts(state)];
  const { features, vectors } = await chooseFeatures(counts, options.vocabulary, base);
  const old = continued<ExtractorConfig>(base)?.network;
  const network = old
    ? { ...old, vocabulary: features.length, dropout: options.dropout }
    : networkOf(options, features.length, vectors?.shape[1] ?? EMBEDDING_WIDTH);
  const layers = old ? tensorsWhere(base!, isOwnWeight) : {
    ...initWeights({ ...network, vocabulary: 1 }, seed),
    "encoder.relative_positions": localityBias(network),
    ...vectors && { embedding: vectors },
  };
  const grown = await initialise(
    {
      ...headsFor(config, network.width),
      embedding: { shape: [features.length, network.embeddingWidth!], deviation: 0.03 },
    },
    seed,
    layers,
  );
  const kept = Object.entries(layers).filter(([name]) => name.startsWith("encoder."));
  return {
    config: { ...config, network },
    tensors: { ...Object.fromEntries(kept), ...grown, features: jsonTensor(features) },
  };
}
