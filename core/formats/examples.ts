/** The native form of one example, for each kind of corpus. */
import { z } from "zod";

/** Text that Postgres can store and a person can read. */
export function readableText(maxLength: number): z.ZodString {
  return z.string().max(maxLength)
    .refine((text) => /\S/.test(text), "must not be blank")
    .refine((text) => !text.includes("\0"), "must not contain a NUL character")
    .refine((text) => text.isWellFormed(), "must not contain a lone surrogate");
}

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
};

export type CorpusKind = keyof typeof exampleSchemas;
export type ExampleOf<Kind extends CorpusKind> = z.infer<(typeof exampleSchemas)[Kind]>;

export const corpusKinds = Object.keys(exampleSchemas) as CorpusKind[];

const inputs: { [Kind in CorpusKind]: (example: ExampleOf<Kind>) => string } = {
  "graph-to-text": ({ triples }) =>
    triples.map(({ subject, predicate, object }) => `${subject}\0${predicate}\0${object}`)
      .sort().join("\0"),
};

/**
 * What a model is given, without the answer. Examples with one input are held out together.
 * Stored corpora are split by its hash, so it must never change for a kind.
 */
export function inputOf<Kind extends CorpusKind>(kind: Kind, example: ExampleOf<Kind>): string {
  return inputs[kind](example).normalize("NFC");
}
