/** Users' own phrasings: how one is given, and what makes two the same. */
import { z } from "zod";
import { readableText } from "../../formats/examples.ts";
import { parsePredicate } from "./graph/predicate.ts";
import type { LanguageCode } from "./languages.ts";

export const phrasingSchema = z.strictObject({
  predicate: readableText(500),
  template: readableText(500)
    .refine(
      (template) => template.includes("{subject}") && template.includes("{object}"),
      "must contain {subject} and {object}",
    )
    .describe("A sentence such as `{subject} ships from {object}`, in English or Korean."),
});
export type UserPhrasing = z.infer<typeof phrasingSchema>;

export const keyFor = (language: LanguageCode, predicateKey: string): string =>
  `${language}:${predicateKey}`;

/** Equal for every spelling of one predicate, in one language. */
export function phrasingKey({ predicate, template }: UserPhrasing): string {
  return keyFor(/\p{Script=Hangul}/u.test(template) ? "ko" : "en", parsePredicate(predicate).key);
}
