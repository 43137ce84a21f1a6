/** The English words for a Korean predicate, which the English grammar then reads. */
import { conjugate, participleOf } from "../../../../text/english/inflection.ts";
import { pastOf } from "../../../../text/korean/endings.ts";
import { isTime, type ValueType } from "../candidate.ts";
import { plainVerb, presentOf, splitParticle, usualParticle, verbKey } from "../korean/verbs.ts";
import { englishNoun } from "./nouns.ts";
import { ADJECTIVES, isVerbalNoun, VERBS } from "./verbs.ts";
import lists from "./words.json" with { type: "json" };

const BY_KEY = Map.groupBy(
  [...VERBS, ...ADJECTIVES].filter(([, { stem }]) => !stem.includes(" ")),
  ([, { stem }]) => verbKey(presentOf(stem)),
);
const PREPOSITIONS = new Map(Object.entries(lists.particles));

/** The verb's English, and whether the Korean is that verb's passive. */
function lookUp(plain: string) {
  const key = verbKey(plain);
  const isListed = BY_KEY.has(key);
  const [english, entry] =
    BY_KEY.get(isListed ? key : key.replace(/(되었|받았|당했)다$/, "했다"))?.[0] ?? [];
  return english === undefined ? undefined : { english, entry: entry!, isPassive: !isListed };
}

function verbWords(
  plain: string,
  given: string | undefined,
  value: ValueType,
): string[] | undefined {
  const found = lookUp(plain);
  if (found === undefined) return undefined;
  const { english, entry, isPassive } = found;
  const [lemma, ...after] = english.split(" ");
  const isPast = pastOf(plain) === plain;
  const be = isPast ? "was" : "is";
  const verb = isPassive
    ? [be, participleOf(lemma)]
    : ADJECTIVES.get(english) === entry
    ? [be, lemma]
    : [conjugate(lemma, { tense: isPast ? "past" : "present" })];
  if (value.type === "flag") return verb;
  const particle = given ?? (isTime(value) ? "에" : usualParticle(plain)) ??
    (isPassive ? "에 의해" : "을");
  const isObject = verb.length === 1 && particle === (entry.particle ?? "을");
  if (after.length > 0 || isObject && !isTime(value)) return [...verb, ...after];
  const isGiver = particle === "으로부터" && plain.includes("받");
  return [...verb, ...(isGiver ? "by" : PREPOSITIONS.get(particle))?.split(" ") ?? []];
}

function flagWords(spelled: string): string[] {
  const name = spelled.replace(/ ?여부$/, "") || spelled;
  const ending = Object.entries(lists.flags).find(([korean]) => name.endsWith(korean));
  if (ending) {
    const thing = name.slice(0, -ending[0].length).trim();
    return ending[1].split(" ").flatMap((word) =>
      word !== "_" ? word : thing ? englishNoun(thing) : []
    );
  }
  const words = name.split(" ");
  const last = words.at(-1)!;
  const verb = verbWords(plainVerb(last) ?? (isVerbalNoun(last) ? `${last}된다` : ""), undefined, {
    type: "flag",
  });
  const others = words.length > 1 ? englishNoun(words.slice(0, -1).join(" ")) : [];
  if (verb === undefined) return englishNoun(name);
  return verb.length > 1 ? [...others, verb[1]] : [...verb, ...others];
}

export function intoEnglish(words: string[], value: ValueType): string[] {
  if (value.type === "flag") return flagWords(words.join(" "));
  const { particle, rest } = splitParticle(words.join(" ").replace(/^~?에 의해 ?/, ""));
  const plain = plainVerb(rest) ?? (particle && particle !== "의" ? `${rest}한다` : undefined);
  if (plain === undefined) {
    if (particle) return ["is", ...englishNoun(rest), "of"];
    const [, action] = /^(\S+)자$/.exec(rest) ?? [];
    const done = isVerbalNoun(action) && verbWords(`${action}되었다`, "에 의해", value);
    return done && value.type === "name" ? done.slice(1) : englishNoun(rest);
  }
  const isSimple = !/[을를이가] |지 않/.test(plain);
  return (isSimple ? verbWords(plain, particle, value) : undefined) ?? [rest];
}
