/** The ways to say the head of a clause: its voice, its tense, its article. */
import { conjugate } from "../../../../text/english/inflection.ts";
import { ARTICLES, INTRANSITIVE, MODALS } from "../../../../text/english/words.ts";
import { isMeasure, isTime, type ValueType } from "../candidate.ts";
import { FIELDS, type Word, wordOf } from "./dictionary.ts";
import { type Clause, indefinite, is, isLasting, odds, type Subject, textOf } from "./phrases.ts";
import lists from "./words.json" with { type: "json" };

const NAMING = new Set(lists.namingVerbs);
const BARE_ROLES = new Set(lists.bareRoles);
const SOLE_ROLES = new Set(lists.soleRoles);
const PARTICLES = new Set(lists.particles);
const ADJECTIVE_PREPOSITIONS = new Map(Object.entries(lists.adjectivePrepositions));

/** One way to say the head, which `rest` follows. */
interface Predication extends Pick<Clause, "head" | "voice" | "isPast" | "rest" | "modal"> {
  rule: string;
  /** What stands before any adverbs, and what stands after them. */
  auxiliary?: string;
  words: string;
  prior: number;
}

/** How far the active is likelier than the passive, for a past that a preposition or a time follows. */
function activeness(head: Word, next: Word | undefined, subject: Subject): number {
  const { field, intransitive: { person, thing } } = head.verb!;
  const isThing = subject === "thing" || subject === "record";
  if (INTRANSITIVE.has(head.text) && !(isThing && thing === 0 && person < 0.5)) return 1.5;
  // A person borrows from, and is not borrowed.
  if (subject === "person" && field === FIELDS.transfer && next?.text === "from") return 1.5;
  if (isLasting(head) && person + thing < 0.75) return -2.5;
  // What a person can do with no object, a person can do with a tool or a companion.
  const isManner = next?.text === "with" && person > 0 && !isThing && field !== FIELDS.creation;
  return 4 * ((isThing ? person / 2 : person) + thing - 0.65) + (isManner ? 2 : 0);
}

function* pasts(
  head: Word,
  rest: Word[],
  value: ValueType,
  subject: Subject,
): Generator<Predication> {
  const next = rest.find((word) => !PARTICLES.has(word.text) && !word.isAdverb);
  const isLabel = isTime(value) && next === rest.at(-1) && next?.field === FIELDS.time;
  const takesObject = next ? !next.isPreposition && !isLabel : !isTime(value);
  // In "declared value" the participle describes the noun.
  if (next && takesObject && is(head, "participle") && !rest.at(-1)!.isPreposition) return;
  const isAgent = rest.some(({ text }) => text === "by") && !takesObject && !isTime(value) &&
    !isMeasure(value);
  const isNaming = next === undefined && NAMING.has(head.verb!.lemma);
  const lead = isNaming ? -1.5 : takesObject ? 2 : isAgent ? -4 : activeness(head, next, subject);
  const base = { head, rest, words: head.text };
  // "set", "cost" and "read" are as often nouns or presents.
  const prior = odds(head.verb!.share) / (next?.isPreposition ? 3 : 1);
  if (is(head, "past") && !(isAgent && is(head, "participle") && !INTRANSITIVE.has(head.text))) {
    yield {
      ...base,
      rule: "active",
      voice: "active",
      isPast: true,
      prior: prior + (is(head, "participle") ? Math.min(0, lead) : 0),
    };
  }
  if (!is(head, "participle") || is(head, "base") && takesObject) return;
  const isOngoing = isTime(value) && /^(until|through|since)$/.test(rest.at(-1)?.text ?? "") ||
    /^(scheduled|expected)$/.test(head.text);
  for (const isPast of [true, false]) {
    const isLikely = isPast !== (isOngoing || (isLasting(head) || isNaming) && !isTime(value));
    const cost = (is(head, "past") ? Math.max(0, lead) : 0) + (isLikely ? 0 : isPast ? 3 : 1.2);
    const [rule, auxiliary] = isPast ? ["passive past", "was"] : ["passive present", "is"];
    yield { ...base, rule, auxiliary, voice: "passive", isPast, prior: prior - cost };
  }
}

export function* verbs(
  head: Word,
  rest: Word[],
  value: ValueType,
  subject: Subject,
): Generator<Predication> {
  if (head.verb === undefined) return;
  if (is(head, "past") || is(head, "participle")) yield* pasts(head, rest, value, subject);
  // "place of birth" and "time in space" are nouns.
  const isClosed = rest.length > 1 && !rest.at(-1)!.isPreposition;
  if (isClosed && (rest[0].text === "of" || is(head, "base") && head.noun > 0.2)) return;
  const governs = rest[0]?.isPreposition && rest[0].text !== "of" && rest.at(-1)!.isPreposition;
  const words = conjugate(head.verb.lemma, { tense: "present" });
  const present = { head, rest, words, voice: "active", isPast: false } as const;
  const prior = odds(head.verb.share) / (governs ? 4 : 1);
  const isAlone = rest.length === 0;
  if (is(head, "present")) {
    const isName = value.type === "name" || value.type === "node";
    const bonus = !isAlone
      ? (governs ? 0.3 : 0)
      : isName
      ? 0.5
      : /^(code|text|number)$/.test(value.type)
      ? -0.5
      : 0.3;
    yield { ...present, rule: "present", prior: prior + bonus };
  }
  // A bare stem before a noun modifies it: "start date", "build number".
  if (
    is(head, "base") && !is(head, "participle") &&
    (isAlone ? head.noun < 0.4 : rest[0].isPreposition)
  ) {
    yield { ...present, rule: "base", prior: prior - (governs ? 0.2 : 0.8) };
  }
  if (is(head, "gerund") && isAlone) yield { ...present, rule: "gerund", prior: prior - 1 };
  if (is(head, "gerund") && rest[0]?.isPreposition) {
    yield {
      ...present,
      rule: "progressive",
      auxiliary: "is",
      words: head.text,
      prior: prior - 0.2,
    };
  }
}

/** "similar to", "capital of", "in charge of". */
export function* copulas(words: Word[], value: ValueType, be?: string): Generator<Predication> {
  const end = words.findIndex((word) => word.isPreposition);
  const core = end < 0 ? words : words.slice(0, end);
  const head = core.at(-1) ?? words[0];
  const copula = { head, voice: "copula", isPast: be === "was", auxiliary: be ?? "is" } as const;
  const rest = words.slice(Math.max(1, core.length));
  const isOpen = words.at(-1)!.isPreposition;
  if (end === 0) {
    const prior = be || words.length === 1
      ? 0
      : isOpen
      ? -0.3
      : /^(from|to|by|per)$/.test(head.text)
      ? -3
      : -0.5;
    if (!isOpen) return yield { ...copula, rule: "place", words: head.text, rest, prior };
    const spelled = textOf(words.slice(0, -1));
    return yield { ...copula, rule: "place", words: spelled, rest: words.slice(-1), prior };
  }
  const usual = end < 0 && !isTime(value) ? ADJECTIVE_PREPOSITIONS.get(head.text) : undefined;
  if (head.adjective > 0 && !is(head, "participle") && (end > 0 || core.length === 1)) {
    const prior = odds(head.adjective) / (isOpen ? 2 : 1) -
      (end > 0 || usual || be || isTime(value) ? 0 : 4);
    const after = usual ? [wordOf(usual)] : rest;
    yield { ...copula, rule: "adjective", words: textOf(core), rest: after, prior };
  }
  const isVerb = head.verb !== undefined &&
    (head.noun < 0.2 || is(head, "past") && !is(head, "base") ||
      is(head, "gerund") && head.noun < 0.6);
  const isPart = /^(part|member) of /.test(textOf(words)) && value.type === "name";
  if (end < 0 || !(isOpen || be || isPart) || isVerb) return;
  const isRole = be !== undefined || isPart || rest.at(-1)!.text === "of" ||
    head.field === FIELDS.person;
  const prior = odds(Math.max(head.noun, 0.2)) / 2 + (isPart ? 1.5 : 0) - (isRole ? 0 : 0.6) -
    (head.isPlural ? 1 : 0);
  const text = textOf(core);
  const role = { ...copula, rest };
  if (BARE_ROLES.has(head.text) || ARTICLES.has(core[0].text)) {
    return yield { ...role, rule: "bare role", words: text, prior: prior + 0.3 };
  }
  const isSole = SOLE_ROLES.has(head.text) ||
    /^(first|last|next|main|primary|.+est)$/.test(core[0].text);

  yield { ...role, rule: "a role", words: indefinite(core), prior: prior - (isSole ? 0.5 : 0) };
  yield { ...role, rule: "the role", words: `the ${text}`, prior: prior - (isSole ? 0 : 0.5) };
}

/** An auxiliary fixes the voice and the tense, so its words stand as they are. */
export function* auxiliaries(
  first: string,
  words: Word[],
  value: ValueType,
): Generator<Predication> {
  const auxiliary = first.replace(/^are$/, "is").replace(/^were$/, "was").replace(/^have$/, "has")
    .replace(/^do$/, "does");
  const isBe = auxiliary === "is" || auxiliary === "was";
  const isPast = /^(was|had|did)$/.test(auxiliary);
  if (words.length === 0) {
    const voice = isBe ? "copula" : "active";
    const head = wordOf(auxiliary);
    return yield { rule: "auxiliary", head, rest: [], voice, isPast, words: auxiliary, prior: 0 };
  }
  if (isBe) yield* copulas(words, value, auxiliary);
  const at = words.findIndex((word) => !/^(be|been|to)$/.test(word.text) && !word.isAdverb);
  const head = words[at] ?? words.at(-1);
  const isPassive = is(head, "participle") && (isBe || /^be(en)?$/.test(words[at - 1]?.text));
  const isPerfect = !isBe && (is(head, "participle") && head.noun < 0.2 || at > 0);
  const isVerb = isPassive ||
    (isBe ? is(head, "gerund") : isPerfect || !/^ha[sd]$/.test(auxiliary));
  const isModifier = isPerfect && !isPassive && at === 0 && words[1] && !words[1].isPreposition;
  yield {
    rule: isVerb ? "auxiliary" : "as spelled",
    auxiliary,
    head,
    words: isVerb ? textOf(words.slice(0, at + 1)) : "",
    rest: isVerb ? words.slice(at + 1) : words,
    voice: isPassive ? "passive" : isVerb || !isBe ? "active" : "copula",
    isPast: isPast || isPerfect && /^ha[sd]$/.test(auxiliary),
    modal: MODALS.has(auxiliary) ? auxiliary : undefined,
    prior: isVerb ? isModifier ? -0.5 : 0.5 : -1.2,
  };
}
