/** The instances to judge, listed in the order of their bags. A bag is those of one triple. */
import type { ModelData } from "../../../formats/model.ts";
import { NO_RELATION } from "../../../formats/relations/example.ts";
import { isTrainable } from "../../../models/fit/fit.ts";
import { steppedPhase } from "../../../models/fit/stepped.ts";
import { loadedWeights } from "../../../models/inference.ts";
import { configOf } from "../../../models/stored.ts";
import { splitTensors, tensorsWhere, withTensors } from "../../../models/tensors.ts";
import { loadWeights } from "../../../nn/weights.ts";
import { InputError } from "../../task.ts";
import { instanceAt, instancesOf, type Pair } from "../instances.ts";
import { type ClassifierConfig, classifyPairs, openNetwork } from "../network.ts";
import type { Context } from "../options.ts";
import { float64Tensor, hashOf, instanceKey, mentionsKey, readFloat64 } from "./verdicts.ts";

const FIELDS = ["position", "index", "label", "things", "mentions", "key"] as const;

/** Where an instance is, its label's number, and hashes of its two things, its two spans and itself. */
export type Entry = Record<(typeof FIELDS)[number], number>;

export const SELECTION = "selection/";
const [PAGES, ENTRIES] = [`${SELECTION}page/`, `${SELECTION}entries`];
const PAGE = 1_000;
const MAX_INSTANCES = 1_000_000;
/** A larger bag is cut up, so that a step stays short. */
const MAX_BAG = 128;

/** The same for both orders of two things, so that a fact and its inverse go together. */
export function thingsKey({ text, head, tail }: Pair): number {
  const [first, second] = [head, tail].map(({ id, start, end }) => id ?? text.slice(start, end));
  return 2 * hashOf(...[first, second].sort()) + Number(first < second);
}

const tensorOf = (entries: Entry[]) =>
  float64Tensor(Float64Array.from(entries.flatMap((entry) => FIELDS.map((field) => entry[field]))));

export async function readEntries({ tensors }: ModelData, name = ENTRIES): Promise<Entry[]> {
  const values = await readFloat64(tensors[name]);
  return Array.from({ length: values.length / FIELDS.length }, (_, row) => {
    const [position, index, label, things, mentions, key] = values.subarray(row * FIELDS.length);
    return { position, index, label, things, mentions, key };
  });
}

/** Unless a job names its selector, only distant labels are judged. `no_relation` never is. */
export const listPhase = steppedPhase("list", 1, (state, { train, options }: Context) => {
  const { labels } = configOf<ClassifierConfig>(state);
  let tensors = { ...state.tensors };
  async function gather(): Promise<void> {
    const [pages, others] = splitTensors(tensors, PAGES);
    const lists = Object.keys(pages).map((page) => readEntries({ ...state, tensors: pages }, page));
    const entries = (await Promise.all(lists)).flat();
    if (entries.length > MAX_INSTANCES) {
      throw new InputError(
        `The selector takes at most ${MAX_INSTANCES} pairs; set selector to none.`,
      );
    }
    entries.sort((a, b) => a.things - b.things || a.label - b.label || a.key - b.key);
    tensors = { ...others, [ENTRIES]: tensorOf(entries) };
  }
  return {
    steps: train.count / PAGE,
    async step(step) {
      const first = step * PAGE;
      const positions = Array.from(
        { length: Math.min(PAGE, train.count - first) },
        (_, i) => first + i,
      );
      const entries = (await train.at(positions)).flatMap((example, at) => {
        if (!example || !example.distant && options.selector === "auto") return [];
        return instancesOf(example).flatMap((instance, index): Entry[] =>
          instance.label === NO_RELATION ? [] : [{
            position: positions[at],
            index,
            label: labels.indexOf(instance.label),
            things: thingsKey(instance),
            mentions: mentionsKey(instance),
            key: instanceKey(instance),
          }]
        );
      });
      tensors[PAGES + step] = tensorOf(entries);
      if (first + PAGE >= train.count) await gather();
    },
    save: () => ({ config: state.config, tensors: { ...tensors } }),
  };
});

/** An instance as the classifier sees it. `row` is its place among the entries. */
export interface Judged {
  row: number;
  vector: Float32Array;
  /** p(label | sentence) */
  confidence: number;
  /** p(no_relation | sentence), or 0 if the corpora have no such pairs. */
  unrelated: number;
}

/** A pass over the bags, a few a step, by the classifier as it stands. */
export async function openBags(state: ModelData, { train }: Context, wanted = (_: Entry) => true) {
  const entries = await readEntries(state);
  const network = await openNetwork(state, "training");
  const own = loadedWeights(await loadWeights(tensorsWhere(state, isTrainable)), network);
  const noRelation = configOf<ClassifierConfig>(state).labels.indexOf(NO_RELATION);
  const steps: number[][][] = [[]];
  let size = 0;
  entries.forEach((entry, row) => {
    if (!wanted(entry)) return;
    const [bag, previous] = [steps.at(-1)!.at(-1), entries[row - 1]];
    const isSame = bag && bag.length < MAX_BAG && previous.things === entry.things &&
      previous.label === entry.label;
    if (isSame) bag.push(row);
    else if (size < network.passSize) steps.at(-1)!.push([row]);
    else [size] = [0, steps.push([[row]])];
    size++;
  });
  return {
    entries,
    steps: steps.length,
    async judge(step: number): Promise<Judged[][]> {
      const rows = steps[step].flat();
      const examples = await train.at(rows.map((row) => entries[row].position));
      const present = rows.flatMap((row, at) =>
        examples[at] ? [{ row, pair: instanceAt(examples[at], entries[row].index) }] : []
      );
      const results = await classifyPairs(network, own, present.map(({ pair }) => pair));
      const judged = new Map(results.map(({ vector, probabilities }, at) => {
        const { row } = present[at];
        const confidence = probabilities[entries[row].label];
        return [row, { row, vector, confidence, unrelated: probabilities[noRelation] ?? 0 }];
      }));
      return steps[step].map((bag) => bag.flatMap((row) => judged.get(row) ?? []))
        .filter((bag) => bag.length > 0);
    },
    close: own.close,
  };
}

export const SCORES = `${SELECTION}scores`;

/** A number for each entry: what `withScores` stored, or else 1. */
export async function readScores(state: ModelData, count: number): Promise<Float64Array> {
  return SCORES in state.tensors
    ? await readFloat64(state.tensors[SCORES])
    : new Float64Array(count).fill(1);
}

export function withScores(state: ModelData, scores: Float64Array): ModelData {
  return withTensors(state, { [SCORES]: float64Tensor(scores.slice()) });
}
