/** The parts of Hugging Face's `tokenizer.json` that Ieum reads. */
import { z } from "zod";
import { describeIssues, UnreadableFile } from "../../formats/errors.ts";

/** One stage of the pipeline. Which fields it has depends on its type. */
export interface Stage {
  type: string;
  normalizers?: Stage[];
  pretokenizers?: Stage[];
  processors?: Stage[];
  precompiled_charsmap?: string | null;
  pattern?: { String?: string; Regex?: string };
  content?: string;
  prepend?: string;
  replacement?: string;
  prepend_scheme?: string;
  single?: { SpecialToken?: { id: string } }[];
  special_tokens?: Record<string, { ids: number[] }>;
  cls?: [string, number];
  sep?: [string, number];
  [flag: string]: unknown;
}

const stage = z.looseObject({ type: z.string() }).nullish().transform((value) =>
  value as Stage | null | undefined
);

const specSchema = z.looseObject({
  added_tokens: z.array(
    z.looseObject({ id: z.int().nonnegative(), content: z.string().min(1), special: z.boolean() }),
  ).default([]),
  normalizer: stage,
  pre_tokenizer: stage,
  post_processor: stage,
  decoder: stage,
  model: z.looseObject({
    type: z.string().optional(),
    // Not checked entry by entry, which would copy a quarter of a million of them.
    vocab: z.custom<[string, number][] | Record<string, number>>((value) =>
      value instanceof Object
    ),
    merges: z.custom<(string | [string, string])[]>(Array.isArray).optional(),
    unk_id: z.int().nullish(),
    unk_token: z.string().nullish(),
    continuing_subword_prefix: z.string().nullish(),
    end_of_word_suffix: z.string().nullish(),
    max_input_chars_per_word: z.int().optional(),
    byte_fallback: z.boolean().optional(),
    ignore_merges: z.boolean().optional(),
    fuse_unk: z.boolean().optional(),
  }),
});

export type TokeniserSpec = z.infer<typeof specSchema>;

export type AddedToken = TokeniserSpec["added_tokens"][number];

export function parseSpec(json: unknown): TokeniserSpec {
  const { data, error } = specSchema.safeParse(json);
  if (error) throw new UnreadableFile(`tokenizer.json: ${describeIssues(error)}`);
  return data;
}

/** Every token's text, by id. `listed` are those of a vocabulary that was taken out of the spec. */
export function tokenTexts(
  { model: { vocab }, added_tokens }: TokeniserSpec,
  listed?: string[],
): string[] {
  const texts = listed ?? (Array.isArray(vocab) ? vocab.map(([text]) => text) : []);
  if (!Array.isArray(vocab)) { for (const text in vocab) texts[vocab[text]] = text; }
  for (const { id, content } of added_tokens) texts[id] = content;
  return texts;
}

/** Looks a stage's type up among those that Ieum has, or refuses it by name. */
export function supported<Value>(what: string, type: string, known: Record<string, Value>): Value {
  if (Object.hasOwn(known, type)) return known[type];
  throw new UnreadableFile(
    `tokenizer.json: the ${what} ${type} is not supported; ${Object.keys(known).join(", ")} are`,
  );
}
