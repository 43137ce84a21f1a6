/** The first phase of both relation tasks, and what a model is built from afterwards. */
import { z } from "zod";
import { readJsonTensor } from "../../formats/json-tensor.ts";
import { type ModelData, storedTensor, type StoredTensors } from "../../formats/model.ts";
import { NO_RELATION, type RelationsExample } from "../../formats/relations/example.ts";
import { readWeight } from "../../nn/weights.ts";
import { languageOf } from "../../text/language.ts";
import { sentences } from "../../text/sentences.ts";
import type { Language } from "../../text/tokenisers/prune.ts";
import { words } from "../../text/words.ts";
import { describer, foldWord, WORD } from "../backbones/word-features.ts";
import type { Budget } from "../fit/budget.ts";
import { countingPhase, type Counts, ranked } from "../fit/counting-phase.ts";
import { knowsMore } from "../fit/replay.ts";
import { growLabels } from "../labels.ts";
import type { PhaseContext } from "../phase.ts";
import { isPretrained } from "../pretrained/model.ts";
import { continued } from "../stored.ts";
import { isAsserted } from "./assertion.ts";
import { isFact, signaturesOf, undirected } from "./facts.ts";
import { unrelatedPairs } from "./unrelated.ts";

/** What the stored models of both relation tasks share. */
export interface RelationsConfig {
  format: 1;
  language: Language;
  labels: string[];
  types: string[];
  /** The base's relations that the job's corpora never use, and so are no evidence against. */
  unused?: string[];
  /** Of the extractor's pair head. Release 0.2's had no such setting, and read whole words. */
  pairWidth?: number;
  /** The job trains the heads alone. */
  headsOnly?: boolean;
}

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
  /** A fact in a question, or under a negation or a wish. */
  hedged: "hedged ",
  /** An example of many sentences, with a fact that crosses them. */
  document: "document",
};

const MAX_TYPES = 40;
/** Fewer would cost a tuned encoder more of what it knows than they could teach it. */
const MIN_EXAMPLES_TO_TUNE = 2_000;
/** An example of so few sentences is taken as one, since it is often one that was split wrongly. */
export const WHOLE_SENTENCES = 3;

export const vocabularyOption = z.int().min(100).max(500_000).default(40_000)
  .describe("From scratch: the most words and parts of words that get a vector.");

function countSentences(example: RelationsExample, count: (key: string) => void): void {
  const { text, entities, relations } = example;
  const spans = sentences(text);
  const sentenceOf = (index: number) =>
    spans.findLastIndex(({ start }) => start < entities[index].end);
  const facts = relations.filter(isFact);
  for (const { head, tail, label } of facts) {
    const sentence = spans[Math.max(sentenceOf(head), sentenceOf(tail))];
    if (!isAsserted(text, sentence, entities[head], entities[tail])) count(COUNTED.hedged + label);
  }
  const crosses = facts.some(({ head, tail }) => sentenceOf(head) !== sentenceOf(tail));
  if (crosses && spans.length > WHOLE_SENTENCES) count(COUNTED.document);
}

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
      countSentences(example, count);
      for (const signature of signaturesOf(example)) count(COUNTED.signature + signature);
    };
  },
);

/** A base's labels and types keep their numbers. */
export function surveyedConfig(
  counts: Counts,
  context: PhaseContext<unknown, unknown>,
): RelationsConfig {
  const { base } = context;
  const old = continued<RelationsConfig>(base);
  const found = (prefix: string) => ranked(counts, prefix).map(([key]) => key);
  const used = new Set(found(COUNTED.label).map(undirected));
  return {
    format: 1,
    pairWidth: old?.pairWidth,
    headsOnly: old?.pairWidth !== undefined && isPretrained(base!) && knowsMore(context) &&
      context.train.count < MIN_EXAMPLES_TO_TUNE,
    unused: old?.labels.filter((label) => label !== NO_RELATION && !used.has(undirected(label))),
    language: old?.language ?? (found(COUNTED.language)[0] === "ko" ? "ko" : "en"),
    labels: growLabels(old?.labels ?? [], found(COUNTED.label)),
    types: [...new Set([...old?.types ?? [], ...found(COUNTED.type)])].slice(0, MAX_TYPES),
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

/** For a task that usually takes `epochs` passes. A model that has labels already needs fewer. */
export function budgetOf(epochs: number, context: PhaseContext<unknown, unknown>): Budget {
  const min = knowsMore(context) ? 200 : continued(context.base) ? 100 : 400;
  return { epochs, min, max: 50_000 };
}
