/** The parts that fields play in naming a thing or in making up one value, by their spellings. */
import { spellingKey } from "../lexicon/spelling.ts";
import fields from "./fields.json" with { type: "json" };

export type Role = keyof typeof fields;

const RANKS = new Map(
  Object.entries(fields).map(([role, spellings]) => [
    role,
    new Map(spellings.map((spelling, rank) => [spellingKey(spelling), rank])),
  ]),
);

/** Where a spelling key stands among those of a role: the lower, the surer. */
export const rankIn = (key: string, role: Role): number | undefined => RANKS.get(role)!.get(key);

export const hasRole = (key: string, role: Role): boolean => RANKS.get(role)!.has(key);

/** The words before the part that plays the role: `billing` of `billing_zip_code`. */
export function prefixOf(words: string[], role: Role): string | undefined {
  for (let at = Math.max(0, words.length - 3); at < words.length; at++) {
    if (hasRole(spellingKey(words.slice(at).join("")), role)) return words.slice(0, at).join(" ");
  }
}
