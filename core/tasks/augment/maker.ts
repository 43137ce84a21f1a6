/** A corpus of variants of another corpus's examples. */
import type { z } from "zod";
import { mixSeed } from "../../compute/random.ts";
import { type CorpusKind, corpusKinds, exampleSchemas } from "../../formats/examples.ts";
import { modelReferenceSchema } from "../../formats/names.ts";
import type { QuestionExample } from "../../formats/questions/example.ts";
import { steppedPhase } from "../../models/fit/stepped.ts";
import type { Library } from "../../models/library.ts";
import { languageOf } from "../../text/language.ts";
import type { Maker } from "../maker.ts";
import { InputError } from "../task.ts";
import type { Augmenter } from "./augmenter.ts";
import { augment } from "./index.ts";
import { type Variable, VARIABLES, withWrongOption } from "./kinds.ts";
import { modelsFor } from "./resources.ts";
import { DEFAULT_METHOD, settingsSchema } from "./schemas.ts";

const optionsSchema = settingsSchema.extend({
  method: settingsSchema.shape.method.unwrap().default(DEFAULT_METHOD),
  count: settingsSchema.shape.count.unwrap().default(1).describe(
    "The most variants of an example.",
  ),
  vectors: modelReferenceSchema.optional().describe("By default word-vectors-ko or -en."),
});
type Options = z.infer<typeof optionsSchema>;

/** A step takes examples until it has read this much, which keeps it to a fraction of a second. */
const CHARACTERS_PER_STEP = { vectors: 12_000, encoder: 600, translation: 100 };
const PAGE = 200;

async function variantsOf(
  kind: CorpusKind,
  example: unknown,
  { vectors, ...settings }: Options,
  seed: number,
  library: Library,
) {
  const { fields, rebuild } = settings.method === "antonym"
    ? withWrongOption(example as QuestionExample, seed)
    : VARIABLES[kind](example as never) as Variable<unknown>;
  const language = settings.language ?? languageOf(fields.map(({ text }) => text).join(" "));
  const reference = vectors ?? augment.defaultModel({ ...settings, text: "", language });
  using loan = await library.borrow(augment, reference);
  if (!loan) {
    throw new InputError(`There is no model ${reference}. ${augment.adviceFor!(reference)}`);
  }
  const results = [];
  for (const [index, { isFragment, ...field }] of fields.entries()) {
    const method = isFragment && settings.method === "paraphrase" ? "synonym" : settings.method;
    const input = { ...settings, ...field, method, language, seed: mixSeed(seed, index) };
    results.push(await (loan.predictor as Augmenter).rewrite(input, undefined, library));
  }
  const all = results.map(({ rewrites }) => rewrites);
  const variants = Array.from(
    { length: Math.max(...all.map(({ length }) => length)) },
    (_, variant) => rebuild(all.map((own) => own[variant % own.length]?.edits ?? []), variant),
  );
  const distinct = new Map(variants.map((variant) => [JSON.stringify(variant), variant]));
  distinct.delete(JSON.stringify(example));
  const work = settings.method === "round-trip"
    ? "translation"
    : results[0].filter === "word-vectors"
    ? "vectors"
    : "encoder";
  return {
    // A variant may have outgrown a limit that its original just kept.
    variants: [...distinct.values()].filter((each) => exampleSchemas[kind].safeParse(each).success),
    share: fields.reduce((sum, { text }) => sum + text.length, 0) / CHARACTERS_PER_STEP[work],
  };
}

export const augmented: Maker<Options> = {
  summary: "Vary a corpus's examples by paraphrase, neighbours, synonyms, antonyms or a round trip",
  synthetic: true,
  options: optionsSchema,
  kindOf(sources, { method }) {
    if (new Set(sources).size !== 1) {
      throw new InputError("corpora: augment needs one or more corpora, all of one kind");
    }
    if (method === "antonym" && sources[0] !== "questions") {
      throw new InputError(
        `options.method: an antonym would make the labels of a ${sources[0]} corpus wrong; ` +
          "it is for questions, where it makes wrong options",
      );
    }
    return sources[0];
  },
  library(options) {
    const languages = options.language ? [options.language] : ["ko", "en"] as const;
    const models = languages.flatMap((language) => {
      const { encoders, route } = modelsFor(options, language);
      const vectors = options.vectors ?? augment.defaultModel({ ...options, text: "", language });
      return [vectors, ...encoders, route?.out, route?.back];
    });
    return { models: models.filter((model) => typeof model === "string"), kinds: ["lexicon"] };
  },
  phases: [steppedPhase("augment", 1, (state, { options, seed, source, library }) => {
    const kind = corpusKinds.find((kind) => source(kind).count > 0) ?? "text";
    const examples = source(kind);
    let { next = 0, varied = 0 } = state.config as { next?: number; varied?: number };
    return {
      async step() {
        const [first, emit] = [next, [] as unknown[]];
        const length = Math.min(PAGE, examples.count - first);
        let spent = 0;
        for (const example of await examples.at(Array.from({ length }, (_, i) => first + i))) {
          const own = mixSeed(seed, next++);
          if (example === undefined) continue;
          const { variants, share } = await variantsOf(kind, example, options, own, library);
          emit.push(...variants);
          varied += Number(variants.length > 0);
          if ((spent += share) >= 1) break;
        }
        const done = next >= examples.count;
        const metrics = done ? { examples: next, varied } : undefined;
        const progress = done ? 1 : next / examples.count;
        return { progress, emit, examples: next - first, metrics };
      },
      save: () => ({ config: { next, varied }, tensors: {} }),
    };
  })],
};
