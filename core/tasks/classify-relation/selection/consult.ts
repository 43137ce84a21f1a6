/**
 * Asks the default classifier what each sentence says of its pair. That needs no training, so it
 * serves a knowledge base of any size. The default has its own names for relations, so a label's
 * sense is what the default mostly reads in its sentences, forwards or backwards.
 */
import { jsonTensor, readJsonTensor } from "../../../formats/json-tensor.ts";
import type { ModelData } from "../../../formats/model.ts";
import { NO_RELATION } from "../../../formats/relations/example.ts";
import { steppedPhase } from "../../../models/fit/stepped.ts";
import { configOf } from "../../../models/stored.ts";
import { withTensors } from "../../../models/tensors.ts";
import { classifyRelation } from "../index.ts";
import { instanceAt } from "../instances.ts";
import type { ClassifierConfig } from "../network.ts";
import type { Context } from "../options.ts";
import { type Entry, readEntries, SELECTION } from "./bags.ts";
import { float64Tensor, readFloat64 } from "./verdicts.ts";

const [SUMS, ODDS] = [`${SELECTION}senses`, `${SELECTION}consulted`];
const PAIRS_PER_STEP = 16;
/** The instances of a label from which its sense is learned. */
const SAMPLED = 32;
/** A sense has the relations that are read at least this share as much as the commonest. */
const KINDRED_SHARE = 0.2;
/** The least mean probability of a sense. Under it, the default does not know the relation. */
const LEAST_STRENGTH = 0.3;
/** A label is rejected where its sense is read with under this share of its mean probability. */
const LEAST_SUPPORT = 0.2;

interface Question {
  entry: Entry;
  isBackward: boolean;
}
/** By label and direction: the mean probability of each of the default's relations. */
type Sums = Record<string, [relation: string, mean: number][]>;

const keyOf = (label: number, isBackward: boolean) => `${label} ${isBackward}`;
const total = (pairs: [string, number][]) => pairs.reduce((sum, [, value]) => sum + value, 0);

/** Steps through the questions, if there is a default to ask. */
async function asking<Own extends Question>(
  state: ModelData,
  { library, train }: Context,
  questions: Own[],
  hear: (question: Own, probabilities: [string, number][]) => void,
) {
  const { language } = configOf<ClassifierConfig>(state);
  const model = await library?.borrow(classifyRelation, `${classifyRelation.name}-${language}`);
  return {
    steps: model ? questions.length / PAIRS_PER_STEP : 0,
    async step(step: number) {
      if (!model) return;
      const asked = questions.slice(step * PAIRS_PER_STEP, (step + 1) * PAIRS_PER_STEP);
      const examples = await train.at(asked.map(({ entry }) => entry.position));
      const present = asked.flatMap((question, at) => {
        if (!examples[at]) return [];
        const { text, head, tail } = instanceAt(examples[at], question.entry.index);
        const pair = question.isBackward ? { text, head: tail, tail: head } : { text, head, tail };
        return { question, pair };
      });
      (await model.predictor.predict(present.map(({ pair }) => pair))).forEach(({ labels }, at) =>
        hear(
          present[at].question,
          labels.flatMap(({ label, score }) => label === NO_RELATION ? [] : [[label, score]]),
        )
      );
    },
  };
}

const sensePhase = steppedPhase("sense", 1, async (state, context: Context) => {
  const sums = SUMS in state.tensors ? await readJsonTensor<Sums>(state, SUMS) : {};
  const byLabel = Map.groupBy(await readEntries(state), ({ label }) => label);
  const questions = [...byLabel.values()].flatMap((same) => {
    const sample = same.toSorted((a, b) => a.key - b.key).slice(0, SAMPLED);
    return sample.flatMap((entry) =>
      [false, true].map((isBackward) => ({ entry, isBackward, share: 1 / sample.length }))
    );
  });
  return {
    ...await asking(state, context, questions, ({ entry, isBackward, share }, probabilities) => {
      const key = keyOf(entry.label, isBackward);
      const before = new Map(sums[key]);
      sums[key] = probabilities.map(([name, p]) => [name, (before.get(name) ?? 0) + share * p]);
    }),
    save: () => withTensors(state, { [SUMS]: jsonTensor(sums) }),
  };
});

function senseOf(sums: Sums, label: number) {
  const [forward, backward] = [false, true].map((isBackward) => {
    const means = sums[keyOf(label, isBackward)] ?? [];
    const most = Math.max(...means.map(([, mean]) => mean));
    const kindred = means.filter(([, mean]) => mean >= KINDRED_SHARE * most);
    const relations = new Set(kindred.map(([name]) => name));
    return { isBackward, relations, strength: total(kindred) };
  });
  const sense = backward.strength > forward.strength ? backward : forward;
  return sense.strength >= LEAST_STRENGTH ? sense : undefined;
}

/** For each entry, the odds that its sentence states it, or NaN if the default cannot tell. */
export async function consultedOdds({ tensors }: ModelData, count: number): Promise<Float64Array> {
  return ODDS in tensors ? await readFloat64(tensors[ODDS]) : new Float64Array(count).fill(NaN);
}

const readPhase = steppedPhase("read", 4, async (state, context: Context) => {
  const [entries, sums] = [await readEntries(state), await readJsonTensor<Sums>(state, SUMS)];
  const odds = await consultedOdds(state, entries.length);
  const senses = configOf<ClassifierConfig>(state).labels.map((_, label) => senseOf(sums, label));
  const questions = entries.flatMap((entry, row) => {
    const sense = senses[entry.label];
    return sense ? { ...sense, entry, row } : [];
  });
  return {
    ...await asking(state, context, questions, ({ row, relations, strength }, probabilities) => {
      const read = total(probabilities.filter(([name]) => relations.has(name)));
      odds[row] = read / strength / LEAST_SUPPORT;
    }),
    save: () => withTensors(state, { [ODDS]: float64Tensor(odds.slice()) }),
  };
});

export const consultPhases = [sensePhase, readPhase];
