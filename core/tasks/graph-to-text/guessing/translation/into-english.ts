/** The English words for a Korean predicate, which the English grammar then reads. */
import { conjugate, participleOf } from "../../../../text/english/inflection.ts";
import { pastOf } from "../../../../text/korean/endings.ts";
import { spellingKey } from "../../lexicon/spelling.ts";
import { isTime, type ValueType } from "../candidate.ts";
import { wordOf } from "../english/dictionary.ts";
import {
  impliedVerb,
  plainVerb,
  presentOf,
  splitParticle,
  usualParticle,
  verbKey,
} from "../korean/verbs.ts";
import lists from "./korean.json" with { type: "json" };
import { conceptNoun, IN_KOREAN } from "./nouns.ts";
import { ADJECTIVES, VERBS } from "./verbs.ts";

const PREPOSITIONS = new Map(Object.entries(lists.particles));
const SUFFIXES = new Map(Object.entries(lists.suffixes));
const STATES = new Map(Object.entries(lists.states));
const OWN_NOUNS = new Map(Object.entries(lists.nouns));
/** The dictionary into Korean, turned round. */
const OTHER_NOUNS = Map.groupBy(
  IN_KOREAN.keys(),
  (english) => spellingKey(IN_KOREAN.get(english)!),
);

const keyOf = (stem: string) => verbKey(presentOf(stem));
const byKey = (table: object) =>
  new Map<string, string>(
    Object.entries(table).map(([verb, english]) => [keyOf(verb.slice(0, -1)), english]),
  );
const [OWN_VERBS, PASSIVES] = [lists.verbs, lists.passives].map(byKey);
const OTHER_VERBS = Map.groupBy(
  [...VERBS, ...ADJECTIVES].filter(([, { stem }]) => !stem.includes(" ")),
  ([, { stem }]) => keyOf(stem),
);

/** Of several English words, a whole one that is a noun, and not an abbreviation or a verb. */
function nounFor(korean: string): string | undefined {
  const merit = (english: string) => wordOf(english).noun + Number(wordOf(english).field > 0);
  return OWN_NOUNS.get(korean) ?? conceptNoun([korean], 1) ??
    OTHER_NOUNS.get(korean)?.toSorted((a, b) => merit(b) - merit(a))[0];
}

/** A word as known nouns, the longest first, or undefined if any part is unknown. */
function segments(word: string): string[] | undefined {
  for (let end = word.length; end > 1; end--) {
    const english = nounFor(word.slice(0, end));
    if (english === undefined) continue;
    const rest = word.slice(end);
    const others = rest === "" ? [] : SUFFIXES.has(rest) ? [SUFFIXES.get(rest)!] : segments(rest);
    if (others) return [english, ...others];
  }
}

function englishNoun(spelled: string): string[] {
  return spelled.split(" ").flatMap((word, at, words) => {
    const whole = at > 0 && at === words.length - 1 && SUFFIXES.get(word) || OWN_NOUNS.get(word);
    const found = whole ? [whole] : segments(word) ?? segments(word.replace(/의$/, ""));
    return (found ?? [word]).flatMap((english) => english.split(" "));
  });
}

/** The verb's English, with the preposition for its usual particle if the entry has one. */
function lookUp(key: string): { english: string; be?: "passive" | "adjective" } | undefined {
  if (PASSIVES.has(key)) return { english: PASSIVES.get(key)!, be: "passive" };
  if (OWN_VERBS.has(key)) return { english: OWN_VERBS.get(key)! };
  const [english, entry] = OTHER_VERBS.get(key)?.[0] ?? [];
  if (english) return { english, be: ADJECTIVES.get(english) === entry ? "adjective" : undefined };
  const active = key.replace(/(되었|받았|당했)다$/, "했다");
  const found = active === key ? undefined : lookUp(active);
  return found && { english: found.english.split(" ")[0], be: "passive" };
}

function verbWords(
  plain: string,
  given: string | undefined,
  value: ValueType,
): string[] | undefined {
  const found = /[을를이가] |지 않/.test(plain) ? undefined : lookUp(verbKey(plain));
  if (found === undefined) return undefined;
  const [lemma, ...after] = found.english.split(" ");
  const tense = pastOf(plain) === plain ? "past" : "present";
  const verb = found.be
    ? [conjugate("be", { tense }), found.be === "passive" ? participleOf(lemma) : lemma]
    : [conjugate(lemma, { tense })];
  if (value.type === "flag") return verb;
  if (isTime(value) && (given ?? "에") === "에") return [...verb, "on"];
  const usual = usualParticle(plain) ?? (found.be === "passive" ? "에 의해" : "을");
  const particle = given ?? usual;
  // An active verb that is listed with no preposition takes its usual argument as its object.
  const isObject = !found.be &&
    (OWN_VERBS.has(verbKey(plain)) || VERBS.get(lemma)?.particle === particle);
  if (particle === usual && (after.length > 0 || isObject) || particle === "을") {
    return [...verb, ...after];
  }
  const preposition = particle === "으로부터" && plain.includes("받")
    ? "by"
    : PREPOSITIONS.get(particle);
  return preposition ? [...verb, preposition] : undefined;
}

function flagWords(spelled: string): string[] {
  const name = spelled.replace(/ ?여부$/, "") || spelled;
  if (STATES.has(name)) return ["is", ...STATES.get(name)!.split(" ")];
  const [ending, pattern] = Object.entries(lists.flags).find(([korean]) => name.endsWith(korean)) ??
    [];
  if (ending !== undefined) {
    const thing = name.slice(0, -ending.length).trim();
    return pattern!.split(" ").flatMap((word) =>
      word !== "_" ? word : thing ? englishNoun(thing) : []
    );
  }
  const words = name.split(" ");
  const last = words.pop()!;
  const isPolicy = /^(지원|제공|허용|사용)$/.test(last) && words.length > 0;
  const verb = verbWords(plainVerb(last) ?? last + (isPolicy ? "한다" : "된다"), undefined, {
    type: "flag",
  });
  if (verb === undefined) return englishNoun(name);
  const others = words.length > 0 ? englishNoun(words.join(" ")) : [];
  return verb.length > 1 ? [...others, verb[1]] : [...verb, ...others];
}

export function intoEnglish(words: string[], value: ValueType): string[] {
  if (value.type === "flag") return flagWords(words.join(" "));
  const { particle, rest } = splitParticle(words.join(" ").replace(/^~?에 의해 ?/, ""));
  if (particle === "의") return ["is", ...englishNoun(rest.replace(/이다$/, "")), "of"];
  const plain = plainVerb(rest) ?? (particle && impliedVerb(particle, rest));
  if (plain) return verbWords(plain, particle, value) ?? [rest];
  // 검수자 is whom it was inspected by.
  const [, action] = /^(\S{2,})자$/.exec(rest) ?? [];
  const done = action && value.type === "name" && verbWords(`${action}되었다`, "에 의해", value);
  return done ? done.slice(1) : englishNoun(rest);
}
