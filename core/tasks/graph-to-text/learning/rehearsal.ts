/**
 * A model that learns new examples forgets old ones, and its first corpus may be out of reach.
 * So it words the nameless graphs that it kept, and trains on those wordings too. It does the same
 * with the job's old examples, so that a near tie between two wordings does not flip each night.
 */
import { jsonTensor, readJsonTensor } from "../../../formats/json-tensor.ts";
import type { ModelData } from "../../../formats/model.ts";
import type { Phase } from "../../../models/phase.ts";
import type { Entity, Fact } from "../graph/graph.ts";
import type { Value } from "../graph/value.ts";
import { hasNetwork } from "../model.ts";
import { loadWorder, type ModelConfig } from "../worder.ts";
import { LANGUAGES } from "../wording/languages.ts";
import { MAX_PASSAGE } from "../wording/passages.ts";
import { Vocabulary } from "../wording/tokens.ts";
import { type Lesson, lesson } from "./lessons.ts";
import { loadLexicon, type Sketch, type SketchEntity } from "./lexicon.ts";
import type { Example, Options } from "./options.ts";
import { pairsOf } from "./pairs.ts";

const GRAPHS_PER_STEP = 16;
const MAX_OLD_EXAMPLES = 320;
/** One sketch in this many is shown with unknown predicates, so that those are not forgotten. */
const UNKNOWN_EVERY = 6;

const BLANKS: Partial<Record<Value["type"], Value>> = {
  name: { type: "name", name: "X", isTitle: true },
  date: { type: "date", year: 2000, month: 1, day: 1 },
  year: { type: "year", digits: "2000" },
  identifier: { type: "identifier", digits: "2" },
  number: { type: "number", digits: "2" },
  flag: { type: "flag", on: true, name: "true" },
};

function factsOf(sketch: Sketch, asUnknown: boolean): Fact[] {
  const entities: Entity[] = [];
  const entity = ([number, type, hash]: SketchEntity) =>
    entities[number] ??= {
      source: "X",
      value: BLANKS[type] ?? BLANKS.name!,
      hash: asUnknown ? 0 : hash,
    };
  return sketch.map(([subject, key, object], index) => ({
    subject: entity(subject),
    predicate: { key: asUnknown ? `${key} ` : key, words: key.split(" "), concepts: [] },
    object: entity(object),
    triples: [index],
  }));
}

/** `isOld` marks the base's wording of one of the job's old examples. */
type Rehearsed = Lesson & { isOld?: boolean };

export async function loadRehearsal(state: ModelData): Promise<Rehearsed[]> {
  return state.tensors.rehearsal ? await readJsonTensor(state, "rehearsal") : [];
}

export const rehearsalPhase: Phase<Example, Options> = {
  name: "rehearse",
  cost: 1,
  async open(state, { base, fresh, old, options }) {
    const lessons = await loadRehearsal(state);
    const { sketches } = hasNetwork(base)
      ? await loadLexicon(base.tensors.lexicon)
      : { sketches: [] };
    const wanted = Math.min(sketches.length, Math.max(500, fresh.count));
    const sketchSteps = Math.ceil(wanted / GRAPHS_PER_STEP);
    const oldSteps = Math.ceil(
      Math.min(old?.examples.count ?? 0, MAX_OLD_EXAMPLES) / GRAPHS_PER_STEP,
    );
    const steps = Math.min(sketchSteps + oldSteps, options.max_steps ?? Infinity);
    const worder = hasNetwork(base) ? await loadWorder(base) : undefined;
    const config = base?.config as ModelConfig | undefined;
    const vocabulary = new Vocabulary(config?.vocabulary ?? []);
    const sketched = (step: number) =>
      sketches.slice(step * GRAPHS_PER_STEP, (step + 1) * GRAPHS_PER_STEP)
        .map((sketch, index) => factsOf(sketch, index % UNKNOWN_EVERY === UNKNOWN_EVERY - 1));
    async function oldGraphs(step: number) {
      const language = LANGUAGES[config!.language];
      const reader = await language.reader();
      return (await old!.examples.sample(step * GRAPHS_PER_STEP, GRAPHS_PER_STEP))
        .flatMap((example) => pairsOf(example, language, reader, options.revre))
        .flatMap(({ facts }) => facts.length ? [facts.slice(0, MAX_PASSAGE)] : []);
    }
    return {
      async step(step) {
        if (worder === undefined) return { done: true, progress: 1 };
        const isOld = oldSteps > 0 && step >= sketchSteps;
        const passages = (isOld ? await oldGraphs(step - sketchSteps) : sketched(step))
          .map((facts) => ({ facts, cast: worder.licences.cast(facts) }));
        (await worder.clauses(passages)).forEach((clauses, index) => {
          if (clauses) {
            lessons.push({ ...lesson(vocabulary, clauses, passages[index].cast), isOld });
          }
        });
        return { done: step + 1 >= steps, progress: (step + 1) / Math.max(1, steps) };
      },
      save() {
        const rehearsal = jsonTensor(lessons);
        return Promise.resolve({ ...state, tensors: { ...state.tensors, rehearsal } });
      },
      close: () => worder?.close(),
    };
  },
};
