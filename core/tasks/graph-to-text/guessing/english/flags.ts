/** Frames for a predicate whose value is true or false. */
import { conjugate } from "../../../../text/english/inflection.ts";
import { AUXILIARIES } from "../../../../text/english/words.ts";
import { markedFrame, phrase } from "../candidate.ts";
import { FIELDS, type Word } from "./dictionary.ts";
import {
  type Clause,
  headOf,
  indefinite,
  is,
  isIntransitive,
  isLasting,
  isNounPhrase,
  odds,
  pluralVerb,
  type Reading,
  textOf,
} from "./phrases.ts";
import lists from "./words.json" with { type: "json" };

const POLICY_VERBS = new Set(lists.policyVerbs);
const STATE_SUFFIXES = new Set(lists.stateSuffixes);

const isDone = (word: Word) => is(word, "participle") && word.noun < (is(word, "base") ? 0.1 : 0.4);
const stateShare = (word: Word) => isDone(word) ? 1 : word.adjective;
const object = (words: Word[]) =>
  isNounPhrase(words) && headOf(words).noun > 0 ? indefinite(words) : textOf(words);

/** "is active", "is in stock", "is gluten-free", "is a smoker". */
function* states(words: Word[], on: boolean, be?: string): Generator<Reading> {
  const last = words.at(-1)!;
  const end = words.findIndex((word) => word.isPreposition);
  const head = words[end < 0 ? words.length - 1 : Math.max(0, end - 1)];
  const isPast = be === "was";
  const verb = phrase("{s}", be ?? "is", !on && "not");
  const others = words.filter((word) => word !== head);
  const clause: Clause = { owned: [], head, voice: "copula", isPast, isNegated: !on, rest: others };
  if (words.length === 2 && STATE_SUFFIXES.has(last.text)) {
    return yield {
      rule: "compound",
      frame: `${verb} ${words[0].text}-${last.text}`,
      head,
      prior: 1,
      clause,
    };
  }
  const isModified = end < 0
    ? !words.slice(0, -1).every((word) => word.isAdverb)
    : end > 0 && isDone(last);
  const share = end === 0
    ? 1
    : Math.max(stateShare(head), is(head, "gerund") ? (be ? 0.8 : head.verb!.share - 0.3) : 0);
  yield {
    rule: "state",
    frame: `${verb} ${textOf(words)}`,
    head,
    prior: odds(share) - (isModified && !be ? 0.6 : 0) + (be ? 0.2 : 0),
    clause: { ...clause, voice: isDone(head) ? "passive" : "copula" },
  };
  if (!be && isDone(head) && isIntransitive(head) && !isModified) {
    const frame = phrase("{s} has", !on && "not", textOf(words));
    yield {
      rule: "perfect",
      frame,
      head,
      prior: 0.8,
      clause: { ...clause, voice: "active", isPast: true },
    };
  }
  if (!isNounPhrase(words) || head.noun === 0) return;
  const isRole = be !== undefined || head.field === FIELDS.person;
  yield {
    rule: "class",
    frame: `${verb} ${indefinite(words)}`,
    head,
    prior: odds(head.noun) + (isRole ? 0.1 : -0.7),
    clause,
  };
}

/** "email verified", "pets allowed". */
function* stateOfPart(words: Word[], on: boolean, be?: string): Generator<Reading> {
  const [owned, head] = [words.slice(0, -1), words.at(-1)!];
  if (!isNounPhrase(owned) || headOf(owned).noun === 0 || stateShare(head) === 0) return;
  const prior = odds(stateShare(head)) + odds(Math.max(0.3, headOf(owned).noun)) / 3 + 0.2;
  const isEvent = !be && isDone(head) && !isLasting(head);
  const auxiliary = be ?? (isEvent ? "has" : "is");
  const copula = headOf(owned).isPlural ? pluralVerb(auxiliary) : auxiliary;
  const been = isEvent && !isIntransitive(head) && "been";
  const voice = isDone(head) ? "passive" : "copula";
  const clause: Clause = { owned, head, voice, isPast: be === "was", isNegated: !on, rest: [] };
  const frame = phrase("{s}'s", textOf(owned), copula, !on && "not", been, head.text);
  yield { rule: "owned state", frame, head, prior, clause };
  const had = on ? `has ${indefinite(owned)}` : `has no ${textOf(owned)}`;
  const isOffered = head.text === "available";
  yield {
    rule: "has state",
    frame: `{s} ${had} ${head.text}`,
    head,
    prior: prior + (isOffered ? 0.3 : -0.8),
    clause,
  };
  if (!isDone(head) || !POLICY_VERBS.has(head.verb!.lemma)) return;
  const { lemma } = head.verb!;
  const verb = on ? conjugate(lemma, { tense: "present" }) : `does not ${lemma}`;

  yield {
    rule: "object",
    frame: `{s} ${verb} ${headOf(owned).source ? textOf(owned) : indefinite(owned)}`,
    head,
    prior: prior + 1,
    clause,
  };
}

function* possessions(words: Word[], on: boolean, isHad: boolean): Generator<Reading> {
  if (!isNounPhrase(words)) return;
  const head = headOf(words);
  const frame = on ? `{s} has ${indefinite(words)}` : `{s} has no ${textOf(words)}`;
  const isState = stateShare(words.at(-1)!) > 0.5;
  const prior = odds(Math.max(head.noun, 0.1)) / 2 + (isHad ? 0.5 : -0.3) -
    (isState && !isHad ? 1 : 0);
  yield { rule: "has", frame, head, prior };
}

/** "allows pets", "auto renew", "accepted terms". */
function* actions(words: Word[], on: boolean): Generator<Reading> {
  const at = Math.max(0, words.findIndex((word) => !word.isAdverb));
  const [head, ...rest] = words.slice(at);
  if (head.verb === undefined || is(head, "gerund")) return;
  const isPast = !is(head, "base") && !is(head, "present");
  if (
    isPast && !isNounPhrase(rest) ||
    head.noun > 0.5 && rest.length === 1 && stateShare(rest[0]) > 0.1
  ) return;
  const { lemma, share, intransitive } = head.verb;
  // "fall risk" is no command.
  const isUnlikely = share < 0.5 || intransitive.person + intransitive.thing >= 0.5;
  if (is(head, "base") && isNounPhrase(rest) && isUnlikely) {
    return;
  }
  const said = on ? conjugate(lemma, { tense: isPast ? "past" : "present" }) : lemma;
  const adverbs = phrase(textOf(words.slice(0, at)), said).replace(/^auto /, "auto-");
  yield {
    rule: isPast ? "did" : is(head, "present") ? "present" : "base",
    frame: phrase("{s}", !on && (isPast ? "did not" : "does not"), adverbs, object(rest)),
    head,
    prior: is(head, "present") && rest.length > 0
      ? odds(share) / 3 + 0.4
      : odds(share) - (isPast ? 0.5 : 0.1),
    clause: { owned: [], head, voice: "active", isPast, isNegated: !on, rest },
  };
}

/** "can edit", "has paid", "should notify manager". */
function withAuxiliary([first, ...words]: Word[], on: boolean): Reading {
  const at = Math.max(0, words.findIndex((word) => !/^be(en)?$/.test(word.text) && !word.isAdverb));
  const [head, ...rest] = words.slice(at);
  const auxiliary = phrase(first.text, !on && "not").replace("can not", "cannot");
  const isPerfect = /^ha[sd]$/.test(first.text);
  const voice = /^be/.test(words[at - 1]?.text ?? "") ? "passive" : "active";
  const modal = isPerfect ? undefined : first.text;
  return {
    rule: "auxiliary",
    frame: phrase("{s}", auxiliary, textOf(words.slice(0, at + 1)), object(rest)),
    head,
    prior: !isPerfect
      ? 1
      : isDone(head)
      ? (rest.length > 0 && at === 0 && headOf(rest).isPlural ? 0.2 : 1.2)
      : -5,
    clause: { owned: [], head, voice, isPast: isPerfect, isNegated: !on, modal, rest },
  };
}

export function flagReadings(spelled: Word[], on: boolean): Reading[] {
  const words = spelled.length > 1 && /^(flag|yn|indicator)$/.test(spelled.at(-1)!.text)
    ? spelled.slice(0, -1)
    : spelled;
  // Such a flag is an instruction or a label, and not a statement about its subject.
  if (/^(do not .|no [^ ]+[^s]$)/.test(textOf(words))) {
    const frame = markedFrame(textOf(words), on, "en");
    return [{ rule: "marked", frame, head: words.at(-1)!, prior: 0 }];
  }
  const denial = words.findIndex(({ text }, at) =>
    /^(not|no)$/.test(text) && at < words.length - 1
  );
  if (denial >= 0) return flagReadings(words.toSpliced(denial, 1), !on);
  const [first, ...rest] = words;
  // "email is verified"
  const beAt = words.findIndex(({ text }, at) =>
    /^(is|are|was|were)$/.test(text) && at < words.length - 1
  );
  if (beAt >= 0) {
    const be = words[beAt].text.startsWith("w") ? "was" : "is";
    const others = words.toSpliced(beAt, 1);
    return [...stateOfPart(others, on, be), ...states(others, on, be)];
  }
  if (rest.length > 0 && AUXILIARIES.has(first.text)) {
    const had = /^ha(s|ve)$/.test(first.text) ? possessions(rest, on, true) : [];
    return [...had, withAuxiliary(words, on)];
  }
  return [
    ...stateOfPart(words, on),
    ...states(words, on),
    ...possessions(words, on, false),
    ...actions(words, on),
  ];
}
