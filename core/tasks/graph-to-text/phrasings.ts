/** Users' own phrasings: how one is given, and what makes two the same. */
import { z } from "zod";
import { readableText } from "../../formats/examples.ts";
import { parsePredicate } from "./graph/predicate.ts";
import type { LanguageCode } from "./languages.ts";
import { spellingKey } from "./lexicon/spelling.ts";

export const SLOT = /\{([^{}]+)\}/g;

export const phrasingSchema = z.strictObject({
  predicate: readableText(500),
  value: z.union([readableText(500), z.number(), z.boolean()]).optional()
    .describe("Use it only for this value of the predicate, such as `out_for_delivery` or `true`."),
  with: z.array(readableText(500)).max(8).optional()
    .describe("Other predicates of the subject that it states too, each in a slot of its name."),
  template: readableText(500)
    .describe("A sentence such as `{subject} ships from {object}`, in English or Korean."),
}).superRefine(({ template, value, with: others = [] }, context) => {
  const slots = [...template.matchAll(SLOT)].map(([, slot]) => slot);
  const allowed = ["subject", "object", ...others];
  const needed = allowed.filter((slot) => slot !== "object" || value === undefined);
  const listed = (names: string[]) => names.map((name) => `{${name}}`).join(", ");
  const refuse = (message: string) =>
    context.addIssue({ code: "custom", path: ["template"], message });
  const unknown = slots.filter((slot) => !allowed.includes(slot));
  const missing = needed.filter((slot) => !slots.includes(slot));
  if (unknown.length > 0) {
    refuse(`has the unknown slot ${listed(unknown)}; name another predicate in \`with\` to use it`);
  } else if (missing.length > 0) refuse(`must contain ${listed(missing)}`);
});
export type UserPhrasing = z.infer<typeof phrasingSchema>;

export const languageOfPhrasing = ({ template }: UserPhrasing): LanguageCode =>
  /\p{Script=Hangul}/u.test(template) ? "ko" : "en";

/** Equal for every spelling of one predicate and value, in one language. */
export function phrasingKey(phrasing: UserPhrasing): string {
  const { predicate, value, with: others = [] } = phrasing;
  const keys = [predicate, ...others].map((name) => parsePredicate(name).key);
  const condition = value === undefined ? "" : `=${valueKey(value)}`;
  return `${languageOfPhrasing(phrasing)}:${
    [keys[0] + condition, ...keys.slice(1).sort()].join("+")
  }`;
}

/** A word matches in any spelling, and a number or a symbol exactly. */
export function valueKey(value: string | number | boolean): string {
  const text = String(value).trim();
  return /^[\p{L}\s_-]+$/u.test(text) && spellingKey(text) || text;
}
