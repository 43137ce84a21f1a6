/** Sizes an extractor to its corpora. A base keeps its weights, and gains any new names. */
import { jsonTensor } from "../../formats/json-tensor.ts";
import { type ModelData, storedTensor, type StoredTensors } from "../../formats/model.ts";
import { NO_RELATION } from "../../formats/relations/example.ts";
import { initialise } from "../../nn/initialise.ts";
import { initWeights, scratchConfig, type TransformerConfig } from "../../nn/transformer/config.ts";
import { relativeBuckets } from "../../nn/transformer/positions.ts";
import { type Counts, ranked, readCounts } from "../../models/fit/counting-phase.ts";
import { isPretrained, settingsOf } from "../../models/pretrained/model.ts";
import { startTuning } from "../../models/pretrained/tuning.ts";
import { ownWeights } from "../../models/relations/model.ts";
import {
  chooseFeatures,
  COUNTED,
  inheritedConfig,
  surveyedConfig,
} from "../../models/relations/survey.ts";
import { CASINGS, type ExtractorConfig } from "./encoder.ts";
import { undirected, UNTYPED } from "../../models/relations/facts.ts";
import { headsBlueprint } from "./heads.ts";
import type { Context, Options } from "./options.ts";
import { Conditions } from "./rules/conditions.ts";
import type { Names } from "./rules/parse.ts";
import { proposeRules } from "./rules/propose.ts";

const EMBEDDING_WIDTH = 64;
const POSITIONS = { kind: "relative", buckets: 32, maxDistance: 64 } as const;

/** A base's rules stand, and new ones are proposed for the relations that it did not know. */
function usualRules(counts: Counts, { types }: Names, old?: ExtractorConfig): string {
  const signatures = ranked(counts, COUNTED.signature)
    .filter(([signature]) => !old?.labels.includes(JSON.parse(signature)[0]));
  const proposed = proposeRules(signatures, types);
  return [old?.rules, proposed].filter(Boolean).join("\n");
}

function settings(counts: Counts, { base, options }: Context): ExtractorConfig {
  const [surveyed, old] = [surveyedConfig(counts, base), inheritedConfig<ExtractorConfig>(base)];
  const names = {
    labels: [...new Set(surveyed.labels.map(undirected))].filter((label) => label !== NO_RELATION),
    types: surveyed.types.length > 0 ? surveyed.types : [UNTYPED],
  };
  const rules = options.rules ?? usualRules(counts, names, old);
  new Conditions(rules, names);
  const closedTypes = ranked(counts, COUNTED.closedType).map(([type]) => type);
  return { ...surveyed, ...names, rules, closedTypes, threshold: options.threshold };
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

/** Small corpora cannot teach that neighbours matter, so the heads start out looking at them. */
function nearSighted({ heads }: TransformerConfig): StoredTensors[string] {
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

export async function build(state: ModelData, context: Context): Promise<ModelData> {
  const { base, options, seed } = context;
  const counts = await readCounts(state);
  const config = settings(counts, context);
  const headsFor = (width: number) =>
    headsBlueprint(width, config.types.length, Math.max(1, config.labels.length));

  if (base && isPretrained(base)) {
    const pretrained = settingsOf(base);
    const { width } = pretrained.transformer;
    const { tensors } = startTuning(base, options, seed);
    const heads = {
      ...headsFor(width),
      "head.casings": { shape: [CASINGS.length, width], deviation: 0.2 },
    };
    return {
      config: { ...config, pretrained },
      tensors: { ...tensors, ...await initialise(heads, seed, tensors) },
    };
  }

  const { features, vectors } = await chooseFeatures(counts, options.vocabulary, base);
  const old = inheritedConfig<ExtractorConfig>(base)?.network;
  const network = old
    ? { ...old, vocabulary: features.length, dropout: options.dropout }
    : networkOf(options, features.length, vectors?.shape[1] ?? EMBEDDING_WIDTH);
  const layers = old ? ownWeights(base!) : {
    ...initWeights({ ...network, vocabulary: 1 }, seed),
    "encoder.relative_positions": nearSighted(network),
    ...vectors && { embedding: vectors },
  };
  const grown = await initialise(
    {
      ...headsFor(network.width),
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
