/** The native form of one example, for each kind of corpus. */
import { z } from "zod";
import { linkSchema } from "./lexicon/example.ts";
import { questionExampleSchema, subjectOf } from "./questions/example.ts";
import { readableText } from "./readable-text.ts";
import { relationsExampleSchema } from "./relations/example.ts";

export { readableText };

export const tripleSchema = z.strictObject({
  subject: readableText(2_000),
  predicate: readableText(500),
  object: readableText(2_000),
});
export type Triple = z.infer<typeof tripleSchema>;

export const exampleSchemas = {
  "graph-to-text": z.strictObject({
    triples: z.array(tripleSchema).min(1).max(100),
    text: readableText(20_000),
  }),
  relations: relationsExampleSchema,
  "labelled-text": z.strictObject({
    text: readableText(100_000),
    label: readableText(100).optional(),
    /** In place of `label`, for a text that has none or several. */
    labels: z.array(readableText(100)).max(100).optional(),
  }).refine(({ label, labels }) => !label !== !labels, {
    path: ["label"],
    error: "is required, unless there are labels",
  }),
  questions: questionExampleSchema,
  triples: tripleSchema,
  text: z.strictObject({ text: readableText(100_000) }),
  parallel: z.strictObject({ text: readableText(20_000), translation: readableText(20_000) }),
  lexicon: linkSchema,
};

export type CorpusKind = keyof typeof exampleSchemas;
export type ExampleOf<Kind extends CorpusKind> = z.infer<(typeof exampleSchemas)[Kind]>;

export const corpusKinds = Object.keys(exampleSchemas) as CorpusKind[];

const inputs: { [Kind in CorpusKind]: (example: ExampleOf<Kind>) => string } = {
  "graph-to-text": ({ triples }) =>
    triples.map(({ subject, predicate, object }) => `${subject}\0${predicate}\0${object}`)
      .sort().join("\0"),
  relations: ({ text }) => text,
  triples: ({ subject, predicate, object }) => `${subject}\0${predicate}\0${object}`,
  "labelled-text": ({ text }) => text,
  questions: subjectOf,
  text: ({ text }) => text,
  parallel: ({ text }) => text,
  lexicon: ({ word }) => word,
};

/**
 * What a model is given, without the answer. Examples with one input are held out together.
 * Stored corpora are split by its hash, so it must never change for a kind.
 */
export function inputOf<Kind extends CorpusKind>(kind: Kind, example: ExampleOf<Kind>): string {
  return inputs[kind](example).normalize("NFC");
}

const topics: { [Kind in CorpusKind]?: (example: ExampleOf<Kind>) => string[] } = {
  "graph-to-text": ({ triples }) => triples.map(({ predicate }) => predicate),
  relations: ({ relations }) => relations.map(({ label }) => label),
  triples: ({ predicate }) => [predicate],
  "labelled-text": ({ label, labels }) => labels ?? [label!],
  lexicon: ({ relation }) => [relation],
};

/** An example's labels, predicates or relations, each once. */
export function topicsOf<Kind extends CorpusKind>(kind: Kind, example: ExampleOf<Kind>): string[] {
  return [...new Set(topics[kind]?.(example))];
}
