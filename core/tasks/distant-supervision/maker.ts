import { z } from "zod";
import { mixSeed, randomStream } from "../../compute/random.ts";
import type { Triple } from "../../formats/examples.ts";
import { jsonTensor, readJsonTensor } from "../../formats/json-tensor.ts";
import { steppedPhase } from "../../models/fit/stepped.ts";
import type { Maker, MakerPhase } from "../maker.ts";
import { InputError } from "../task.ts";
import { align, type Quota } from "./align.ts";
import { Knowledge } from "./knowledge.ts";

const TRIPLES_PER_STEP = 10_000;
/** The knowledge base is indexed in memory. */
const MAX_TRIPLES = 1_000_000;
/** A step reads as many texts as would have come to this in the step before. */
const CHARACTERS_PER_STEP = 400_000;
const TEXTS_PER_STEP = { first: 20, most: 2_000 };

const options = z.strictObject({
  negatives: z.number().min(0).max(20).default(1)
    .describe("The most no_relation pairs to keep for each pair that has a fact."),
});
type Options = z.infer<typeof options>;

/** Copies the triples into a few large tensors, from which a cold slice indexes them quickly. */
const gatherPhase: MakerPhase<Options> = steppedPhase("gather", 1, (state, { source }) => {
  const [triples, tensors] = [source("triples"), { ...state.tensors }];
  if (triples.count > MAX_TRIPLES) {
    throw new InputError(
      `corpora: they have ${triples.count} triples; the limit is ${MAX_TRIPLES}`,
    );
  }
  return {
    steps: triples.count / TRIPLES_PER_STEP,
    async step(step) {
      tensors[step] = jsonTensor(await triples.read(step * TRIPLES_PER_STEP, TRIPLES_PER_STEP));
    },
    save: () => ({ config: {}, tensors: { ...tensors } }),
  };
});

const alignPhase: MakerPhase<Options> = steppedPhase(
  "align",
  10,
  async (state, { source, options, seed }) => {
    const pages = Object.keys(state.tensors).map((page) => readJsonTensor<Triple[]>(state, page));
    const knowledge = new Knowledge((await Promise.all(pages)).flat());
    if (!knowledge.hasFacts) throw new InputError("corpora: the triples give names, but no facts");
    const texts = source("text");
    const quota: Quota = { ratio: options.negatives, positives: 0, negatives: 0 };
    const at = {
      next: 0,
      size: TEXTS_PER_STEP.first,
      quota,
      ...structuredClone(state.config as object),
    };
    return {
      async step(step) {
        const page = await texts.read(at.next, at.size);
        const random = randomStream(mixSeed(seed, step));
        const emit = page.flatMap(({ text }) => align(knowledge, text, at.quota, random));
        const characters = page.reduce((sum, { text }) => sum + text.length, 1);
        at.next += at.size;
        at.size = Math.min(
          TEXTS_PER_STEP.most,
          Math.ceil(at.size * CHARACTERS_PER_STEP / characters),
        );
        const [progress, { positives, negatives }] = [Math.min(1, at.next / texts.count), at.quota];
        const done = progress === 1;
        if (done && positives === 0) {
          throw new InputError("No sentence names both the subject and the object of a triple.");
        }
        const metrics = done ? { positives, negatives } : undefined;
        return { progress, emit, examples: page.length, metrics };
      },
      save: () => ({ config: structuredClone(at), tensors: state.tensors }),
    };
  },
);

export const distantSupervision: Maker<Options> = {
  summary: "Label the sentences of text corpora with the facts of triples corpora",
  kindOf(sources) {
    if ([...new Set(sources)].sort().join() === "text,triples") return "relations";
    throw new InputError(
      "corpora: expected one or more of kind triples and of kind text, and no other",
    );
  },
  synthetic: false,
  options,
  phases: [gatherPhase, alignPhase],
};
