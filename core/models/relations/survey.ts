/** The first phase of both relation tasks, and what a model is built from afterwards. */
import { z } from "zod";
import { readJsonTensor } from "../../formats/json-tensor.ts";
import { type ModelData, storedTensor, type StoredTensors } from "../../formats/model.ts";
import type { RelationsExample } from "../../formats/relations/example.ts";
import { readWeight } from "../../nn/weights.ts";
import { words } from "../../text/words.ts";
import { signaturesOf } from "./facts.ts";
import { countingPhase, type Counts, ranked } from "../fit/counting-phase.ts";
import type { LearningOptions } from "../fit/options.ts";
import type { PhaseContext } from "../phase.ts";
import { isPretrained } from "../pretrained/model.ts";
import { InputError } from "../errors.ts";
import { describer, foldWord, WORD } from "./features.ts";
import { languageOf } from "../../text/language.ts";
import type { RelationsConfig } from "./model.ts";
import { unrelatedPairs } from "./unrelated.ts";

/** Prefixes of the keys that are counted. */
export const COUNTED = {
  feature: "f ",
  language: "language ",
  label: "label ",
  type: "type ",
  /** A type in an example that lists all of its entities. */
  closedType: "closed ",
  /** JSON of a label and the types of its head and tail. */
  signature: "signature ",
  /** A labelled pair that came from distant supervision. */
  distant: "distant",
};

const MAX_LABELS = 1_000;
const MAX_TYPES = 40;

export const vocabularyOption = z.int().min(100).max(500_000).default(40_000)
  .describe("From scratch: the most words and parts of words that get a vector.");

export const surveyPhase = countingPhase<RelationsExample, unknown>(
  "survey",
  COUNTED.feature,
  async (base) => {
    const describe = base && isPretrained(base) ? undefined : await describer("en");
    return (example, count) => {
      const { text, entities, relations, partial, distant } = example;
      count(COUNTED.language + languageOf(text));
      for (const word of describe ? words(text) : []) {
        for (const feature of describe!(word.text)) count(COUNTED.feature + feature);
      }
      for (const { type } of entities) {
        if (type) count(COUNTED.type + type);
        if (type && !partial?.includes("entities")) count(COUNTED.closedType + type);
      }
      for (const { label } of [...relations, ...unrelatedPairs(example)]) {
        count(COUNTED.label + label);
        if (distant) count(COUNTED.distant);
      }
      for (const signature of signaturesOf(example)) count(COUNTED.signature + signature);
    };
  },
);

/** A base's entries keep their numbers. */
function grown(old: string[], counts: Counts, prefix: string): string[] {
  return [...new Set([...old, ...ranked(counts, prefix).map(([key]) => key)])];
}

/** The base's settings, if it is a model of the same task. */
export function inheritedConfig<Config extends RelationsConfig>(base?: ModelData) {
  return base && "labels" in (base.config as object) ? base.config as Config : undefined;
}

export function surveyedConfig(counts: Counts, base?: ModelData): RelationsConfig {
  const old = inheritedConfig(base);
  const labels = grown(old?.labels ?? [], counts, COUNTED.label);
  if (labels.length > MAX_LABELS) {
    throw new InputError(`The corpora have ${labels.length} labels; the limit is ${MAX_LABELS}.`);
  }
  return {
    format: 1,
    language: old?.language ?? (ranked(counts, COUNTED.language)[0]?.[0] === "ko" ? "ko" : "en"),
    labels,
    types: grown(old?.types ?? [], counts, COUNTED.type).slice(0, MAX_TYPES),
  };
}

/** The deviation that word vectors are scaled to: above the other features', which start as noise. */
const VECTOR_DEVIATION = 0.25;

/**
 * The features that get a vector. With word vectors as the base, its words come first, those of the
 * corpus before the others, and `vectors` are the table's first rows.
 */
export async function chooseFeatures(
  counts: Counts,
  limit: number,
  base?: ModelData,
): Promise<{ features: string[]; vectors?: StoredTensors[string] }> {
  const seen = ranked(counts, COUNTED.feature);
  const frequent = seen.filter(([, count]) => count > 1).map(([feature]) => feature);
  const upTo = (most: number, ...lists: string[][]) => [...new Set(lists.flat())].slice(0, most);
  if (!base?.tensors.vectors) {
    const old = base ? await readJsonTensor<string[]>(base, "features") : [""];
    return { features: upTo(base ? old.length + limit / 4 : limit, old, frequent) };
  }

  const rows = new Map<string, number>();
  (await readJsonTensor<string[]>(base, "words")).forEach((word, row) => {
    if (!rows.has(WORD + foldWord(word))) rows.set(WORD + foldWord(word), row);
  });
  const kept = new Set(upTo(limit, [""], frequent, [...rows.keys()]));
  const known = [...kept].filter((feature) => rows.has(feature));
  const [table, [, size]] = [await readWeight(base.tensors, "vectors"), base.tensors.vectors.shape];
  const values = new Float32Array((1 + known.length) * size);
  known.forEach((feature, index) => {
    const vector = table.subarray(rows.get(feature)! * size).subarray(0, size);
    const scale = VECTOR_DEVIATION * Math.sqrt(size) / (Math.hypot(...vector) || 1);
    values.set(vector.map((value) => value * scale), (1 + index) * size);
  });
  return {
    features: upTo(limit, [""], known, [...kept]),
    vectors: storedTensor("F32", [1 + known.length, size], values),
  };
}

const UPDATES = { min: 400, minFromBase: 100, max: 50_000 };

/** How many updates a job makes, for a task that usually takes `epochs` passes. */
export function updatesFor(
  { options, base, fresh, train }: PhaseContext<unknown, LearningOptions>,
  epochs: number,
): number {
  const perEpoch = (fresh.count || train.count) / options.batch_size;
  if (options.epochs) return Math.ceil(options.epochs * perEpoch);
  const least = inheritedConfig(base) ? UPDATES.minFromBase : UPDATES.min;
  return Math.min(UPDATES.max, Math.max(least, Math.ceil(epochs * perEpoch)));
}
