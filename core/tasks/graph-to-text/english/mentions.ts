/** Finds entities in an English text, however loosely its writer copied them. */
import { tagsOf } from "../../../text/english/tags.ts";
import { entitiesOf, type Entity, type Fact } from "../graph/graph.ts";
import type { Piece } from "../wording/language.ts";
import { isOwnWord } from "./words.ts";
import { spell } from "./sentences.ts";
import lists from "./words.json" with { type: "json" };

const TOKEN =
  /\d+(?:[.,:/-]\d+)*\p{L}*|(?:\p{L}\.){2,}(?:\p{Lu}\b)?|['’]s\b|[\p{L}\p{M}\d]+|[^\s"“”'‘’]/gu;
const GLUE = new Set(lists.glue);
const MONTH =
  /^(jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?$/;

function fold(token: string): string {
  const plain = token.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().replace("’", "'");
  if (/^\d/.test(plain)) return plain.replace(/,|\.0$|(?<=\d)(st|nd|rd|th)$/g, "");
  return MONTH.exec(plain)?.[1] ?? (plain.length > 1 ? plain.replace(/\./g, "") : plain);
}

function bigrams(word: string): string[] {
  return Array.from(word.slice(1), (_, index) => word.slice(index, index + 2));
}

/** Allows a plural or a slip of the keys, but not `Indian` for `India`. */
function isLike(key: string, word: string): boolean {
  if (key === word) return true;
  if (key.length < 4 || word.length < 4 || key[0] !== word[0] || /^\d/.test(key)) return false;
  if (word === `${key}s` || key === `${word}s` || word === `${key}es`) return true;
  if (/(an|ese|ish|ic|i)$/.test(word) && key.slice(-2) !== word.slice(-2)) return false;
  const pairs = new Set(bigrams(key));
  const shared = bigrams(word).filter((pair) => pairs.has(pair)).length;
  return 2 * shared / (key.length + word.length - 2) >= 0.66;
}

/** A name's words. Those after a comma or in brackets may be left out at no cost. */
function keysOf(name: string, rest: string): { key: string; weight: number }[] {
  const keys = (text: string, counts: boolean) =>
    (text.match(TOKEN) ?? []).map(fold)
      .filter((key, index) => !GLUE.has(key) || (counts && index === 0))
      .map((key) => ({ key, weight: counts ? Math.min(key.length, 6) : 0 }));
  return [...keys(name, true), ...keys(rest, false)];
}

function spellings(entity: Entity, fact: Fact): ReturnType<typeof keysOf>[] {
  const { value } = entity;
  if (value.type === "number") return [keysOf(value.digits, value.unit ?? "")];
  if (value.type !== "name") return [keysOf(spell(entity, fact), ""), keysOf(entity.source, "")];
  const [, name, rest = ""] = /^(.+?)(, .*| language| people)?$/s.exec(value.name)!;
  const whole = value.isTitle
    ? keysOf(name, `${rest} ${value.qualifier ?? ""}`)
    : keysOf(value.name, "");
  const initials = name.match(/\b\p{Lu}/gu)?.join("") ?? "";
  return initials.length > 1 ? [whole, keysOf(initials, "")] : [whole];
}

interface Match {
  entity: Entity;
  start: number;
  end: number;
  /** The share of the name that is there. */
  share: number;
  weight: number;
}

function matchAt(
  words: string[],
  start: number,
  keys: ReturnType<typeof keysOf>,
  otherNames: Set<string>,
): Omit<Match, "entity"> | undefined {
  const unused = new Set(keys);
  let end = start;
  let weight = 0;
  for (let at = start; at < words.length && at < end + 3; at++) {
    const found = unused.values().find(({ key, weight }) =>
      isLike(key, words[at]) && (weight > 0 || (at > start && !otherNames.has(key)))
    );
    if (found) {
      unused.delete(found);
      weight += found.weight * (found.key === words[at] ? 1 : 0.8);
      end = at + 1;
    } else if (at === start || !GLUE.has(words[at])) break;
    else if (words[at] === "." && words[at - 1].length > 5) break;
  }
  if (end === start) return undefined;
  if (words[end] === ")" && words.slice(start, end).includes("(")) end++;
  return { start, end, weight, share: weight / keys.reduce((sum, key) => sum + key.weight, 0) };
}

function findMatches(tokens: string[], facts: Fact[]): Match[] {
  const words = tokens.map(fold);
  const entities = entitiesOf(facts);
  const otherNames = new Set(
    entities.flatMap(({ value }) =>
      value.type === "name" && !value.name.includes(",") ? [fold(value.name.split(" ")[0])] : []
    ),
  );
  const candidates = entities.flatMap((entity) => {
    const fact = facts.find((fact) => fact.object === entity || fact.subject === entity)!;
    return spellings(entity, fact).flatMap((keys, variant) =>
      words.flatMap((_, start) => {
        const isInitials = variant > 0 && entity.value.type === "name";
        const match = isInitials && /\p{Ll}/u.test(tokens[start])
          ? undefined
          : matchAt(words, start, keys, otherNames);
        return match ? [{ ...match, entity }] : [];
      })
    );
  }).sort((a, b) => b.weight * b.share - a.weight * a.share || b.end - b.start - a.end + a.start);

  const taken = new Set<number>();
  const firstAt = new Map<Entity, number>();
  return candidates.filter(({ entity, start, end, share }) => {
    const span = Array.from({ length: end - start }, (_, offset) => start + offset);
    if (span.some((at) => taken.has(at))) return false;
    const isName = entity.value.type === "name";
    const earlier = firstAt.get(entity);
    if (earlier !== undefined && !isName) return false;
    if (span.every((at) => GLUE.has(words[at])) && share < 1) return false;
    if (share < 0.6) {
      const isCapital = /^\p{Lu}/u.test(tokens[start]);
      if (!isName || facts.some((fact) => isOwnWord(words[start], fact))) return false;
      const fits = earlier === undefined
        ? isCapital && share >= 0.4
        : earlier < start && (isCapital || /^(the|this)$/.test(words[start - 1]));
      if (!fits) return false;
    }
    for (const at of span) taken.add(at);
    firstAt.set(entity, Math.min(start, earlier ?? start));
    return true;
  });
}

export function mentions(text: string, facts: Fact[]) {
  const tokens = [...text.matchAll(TOKEN)];
  return findMatches(tokens.map(([token]) => token), facts).map(({ entity, start, end }) => ({
    entity,
    start: tokens[start].index,
    end: tokens[end - 1].index + tokens[end - 1][0].length,
  })).sort((a, b) => a.start - b.start);
}

const startsSentence = (word: string) =>
  /^\p{Lu}\p{Ll}*$/u.test(word) && tagsOf(word.toLowerCase()).length > 0;

export function sentences(text: string, facts: Fact[]): Piece[][] {
  const tokens = text.normalize("NFC").match(TOKEN) ?? [];
  const matches = new Map(findMatches(tokens, facts).map((match) => [match.start, match]));
  const found: Piece[][] = [[]];
  for (let at = 0; at < tokens.length;) {
    const match = matches.get(at);
    const isStop = !match && /^[.!?;]$/.test(tokens[at]);
    if (match) {
      found.at(-1)!.push({ entity: match.entity, written: tokens.slice(at, match.end).join(" ") });
    } else if (!isStop) found.at(-1)!.push(tokens[at].replace("’", "'"));
    at = match?.end ?? at + 1;
    // The full stop of "F.C." may end the sentence too.
    const endsInAcronym = tokens[at - 1].endsWith(".") && !matches.has(at) &&
      startsSentence(tokens[at] ?? "");
    if (isStop || endsInAcronym) found.push([]);
  }
  return found.filter((sentence) => sentence.length > 0);
}
