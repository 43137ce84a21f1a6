/** A Korean frame for an English predicate, from the reading that the English grammar chose. */
import { infinitive, openStem, pastOf, withFinal } from "../../../../text/korean/endings.ts";
import { isA } from "../../lexicon/kinds.ts";
import {
  type Guess,
  isMeasure,
  isTime,
  markedFrame,
  phrase,
  type PredicateWords,
  type ValueType,
} from "../candidate.ts";
import { type Word, wordsOf } from "../english/dictionary.ts";
import {
  type Clause,
  headOf,
  isIntransitive,
  isLasting,
  type Reading,
  textOf,
} from "../english/phrases.ts";
import { nounFrame } from "../korean/candidates.ts";
import { marked } from "../korean/flags.ts";
import { negated, presentOf, usualParticle } from "../korean/verbs.ts";
import { koreanNoun, nounOfVerb } from "./nouns.ts";
import { ADJECTIVES, type KoreanVerb, nounOfStem, VERBS } from "./verbs.ts";
import lists from "./english.json" with { type: "json" };

const PARTICLES = new Map(Object.entries(lists.prepositions));
const ROLES = new Map(Object.entries(lists.roles));
const ADVERBS = new Map(Object.entries(lists.adverbs));
const GRAMMAR_WORDS = /^(is|are|was|were|has|have|not|no|flag|yn|indicator)$/;

const contentOf = (words: Word[]) =>
  words.filter(({ text, isPreposition }) => !isPreposition && !GRAMMAR_WORDS.test(text));

/** A verb with no passive stays active, since a Korean topic may be its verb's object. */
function passiveOf(stem: string): string {
  if (lists.nativePassives.includes(stem)) return `${infinitive(stem)}지`;
  const isSino = nounOfStem(stem.split(" ").at(-1)!) && !/^(위치|기반)하$/.test(stem);
  return isSino ? `${stem.slice(0, -1)}되` : stem;
}

function finite(stem: string, { isPast, isNegated, modal }: Clause): string {
  if (/^(can|could|may|might)$/.test(modal ?? "")) {
    return `${withFinal(openStem(stem), "ㄹ")} 수 ${isNegated ? "없다" : "있다"}`;
  }
  if (modal === "must" || modal === "should") {
    return isNegated ? `${stem}지 않아도 된다` : `${infinitive(stem)}야 한다`;
  }
  const plain = isNegated ? negated(presentOf(stem)) : presentOf(stem);
  return isPast ? pastOf(plain) : plain;
}

/** The Korean for the head and as many words after it as one entry has, and the words left. */
function lookUp({ head, voice, rest }: Clause) {
  const table = voice === "copula" ? ADJECTIVES : VERBS;
  const lemma = voice === "copula" ? head.text : head.verb?.lemma ?? head.text;
  for (const length of [2, 1, 0].filter((length) => length <= rest.length)) {
    const entry = table.get(phrase(lemma, textOf(rest.slice(0, length))));
    if (entry) return { entry, rest: rest.slice(length), isPhrasal: length > 0 };
  }
  const noun = voice === "copula" ? undefined : nounOfVerb(head);
  return noun ? { entry: { stem: `${noun}하` } as KoreanVerb, rest, isPhrasal: false } : undefined;
}

function particleFor(preposition: string, verb: string, value: ValueType): string {
  if (isTime(value) && /^(by|to|through)$/.test(preposition)) return "까지";
  if (isTime(value) && /^(from|for)$/.test(preposition)) {
    return preposition === "from" ? "부터" : "에";
  }
  if (isMeasure(value) && /^(for|at|by)$/.test(preposition)) {
    return value.type === "duration" ? " 동안" : preposition === "by" ? "만큼" : "에";
  }
  if (value.type === "duration" && preposition === "in") return " 안에";
  const options = PARTICLES.get(preposition) ?? ["에"];
  return options.find((particle) => particle === usualParticle(verb)) ?? options[0];
}

function adverbsOf(words: Word[], { owned }: Clause): string {
  return phrase(
    words.filter((word) => !owned.includes(word)).map(({ text }) => ADVERBS.get(text) ?? ""),
  );
}

/** With no Korean verb, the value is named by its role in the action: "승인 주체". */
function byRole({ owned, head, rest }: Clause, value: ValueType): Guess {
  const action = nounOfVerb(head) ?? head.text;
  const others = contentOf([...owned, ...rest]);
  const role = isTime(value) ? "일시" : ROLES.get(rest.at(-1)?.text ?? "") ?? "대상";
  return nounFrame(phrase(others.length > 0 && koreanNoun(others), action, role));
}

/** "is a member of", "is near", "is overdue since". */
function copulaFrame(clause: Clause, rule: string, words: Word[], value: ValueType): Guess {
  const content = contentOf(words);
  const last = words.at(-1)!;
  const link = last.isPreposition ? particleFor(last.text, "있다", value) : "";
  if (content.length === 0) return { frame: `{s}은 {o}${link.replace(/에서$/, "에")} 있다` };
  const noun = koreanNoun(content);
  const be = (complement: string) => {
    const plain = clause.isNegated ? negated(`${complement}이다`) : `${complement}이다`;
    return clause.isPast ? pastOf(plain) : plain;
  };
  if (isTime(value) && (link === "부터" || link === "까지")) {
    return { frame: `{s}은 {o}${link} ${be(rule.includes("role") ? noun : `${noun} 상태`)}` };
  }
  if (rule.includes("role") && !isTime(value)) {
    return { frame: `{s}은 {o}${last.text === "for" ? "에 대한" : "의"} ${be(noun)}` };
  }
  const isNamed = isTime(value) || isMeasure(value) || !last.isPreposition;
  return nounFrame(isNamed ? noun : `${noun} 대상`);
}

function clauseFrame(reading: Reading, clause: Clause, words: Word[], value: ValueType): Guess {
  const { voice, owned, head } = clause;
  const following = words.slice(words.findIndex(({ text }) => text === head.text) + 1);
  const found = lookUp(head.isPreposition ? { ...clause, rest: following } : clause);
  if (found === undefined) {
    return voice === "copula"
      ? copulaFrame(clause, reading.rule, words, value)
      : byRole(clause, value);
  }
  const { entry, rest, isPhrasal } = found;
  const subject = owned.length > 0 ? `{s}의 ${marked(koreanNoun(owned), "은")}` : "{s}은";
  const adverbs = adverbsOf(
    words.slice(0, words.findIndex(({ text }) => text === head.text)),
    clause,
  );
  const preposition = rest.findLast((word) => word.isPreposition)?.text;
  if (voice === "passive" && preposition === "by" && !isTime(value) && !isMeasure(value)) {
    const verb = finite(entry.stem, clause);
    return {
      frame: phrase(subject, entry.stem.endsWith("되") ? "{o}에 의해" : "{o}이", adverbs, verb),
    };
  }
  // A noun before the preposition is the verb's object; one after it only says what the value is.
  const before = rest.slice(0, Math.max(0, rest.findIndex((word) => word.isPreposition)));
  const object = before.length > 0 &&
    marked(koreanNoun(before), isPhrasal ? "을" : entry.particle ?? "을");
  const after = rest.slice(rest.findLastIndex((word) => word.isPreposition) + 1);
  const label = after.length > 0 && !isTime(value) && koreanNoun(after);
  const isPassive = voice === "passive" && !entry.particle && !(isPhrasal && rest.length === 0);
  const stem = isPassive ? passiveOf(entry.stem) : entry.stem;
  const plain = presentOf(stem);
  const isState = isPassive && !clause.isPast && !clause.modal && isLasting(head) &&
    usualParticle(plain) === "에" && /(?<!사용|적용)되$/.test(stem);
  const verb = finite(isState ? `${stem}어 있` : stem, clause);
  if (reading.frame.includes("{when o}")) {
    return { frame: phrase(subject, "{when o}", object, adverbs, verb) };
  }
  // An adjective's entry has the particle for its usual preposition, unless it takes several.
  const isOwn = preposition === undefined ||
    voice === "copula" && !isTime(value) &&
      (entry.particle || !plain.endsWith("하다") && preposition !== "in");
  const isCompany = preposition === "with" && voice === "active" && isIntransitive(head) &&
    usualParticle(plain) !== "과";
  const particle = isOwn
    ? entry.particle?.replace("동안", " 동안") ?? (isPassive ? "으로" : "을")
    : isCompany
    ? "과 함께"
    : particleFor(preposition, plain, value);
  return { frame: phrase(subject, label, `{o}${particle}`, object, adverbs, verb) };
}

function flagFrame(
  { rule, clause }: Reading,
  words: Word[],
  on: boolean,
  subject?: string,
): string {
  if (rule === "marked") return markedFrame(textOf(words), on, "ko");
  const isOn = clause
    ? !clause.isNegated
    : on !== words.some(({ text }) => /^(no|not)$/.test(text));
  const said = (plain: string) => isOn ? plain : negated(plain);
  const noun = koreanNoun(contentOf(words).length > 0 ? contentOf(words) : words);
  if (clause === undefined) {
    return `{s}${subject && !isA(subject, "person") ? "에는" : "은"} ${
      said(`${marked(noun, "이")} 있다`)
    }`;
  }
  const { head, voice, owned } = clause;
  if (rule === "compound" && head.text === "free") {
    return `{s}에는 ${marked(koreanNoun(clause.rest), "이")} 들어 ${isOn ? "있지 않다" : "있다"}`;
  }
  if (rule === "compound" && head.text === "friendly") {
    return `{s}은 ${koreanNoun(clause.rest)} 친화적${isOn ? "이다" : "이지 않다"}`;
  }
  const found = rule === "class" || rule === "compound" ? undefined : lookUp(clause);
  // A phrasal word's meaning is not that of its parts.
  if (!found?.isPhrasal && words.some(({ text }) => /^(up|down|off|out|of)$/.test(text))) {
    return markedFrame(textOf(words.filter(({ text }) => !GRAMMAR_WORDS.test(text))), isOn, "ko");
  }
  if (found === undefined) return `{s}은 ${said(`${noun}${rule === "class" ? "" : " 상태"}이다`)}`;
  const isNeeded = voice === "passive" && /^(required|needed)$/.test(head.text);
  const { entry, rest } = isNeeded ? { ...found, entry: VERBS.get("need")! } : found;
  const others = contentOf([...owned, ...rest]).filter(({ text }) =>
    owned.length || !ADVERBS.has(text)
  );
  const particle = voice === "active" || rest.some((word) => word.isPreposition)
    ? entry.particle ?? (voice === "active" ? "을" : "으로")
    : "이";
  const stem = voice === "passive" && !entry.particle && !isIntransitive(head)
    ? passiveOf(entry.stem)
    : entry.stem;
  const isPast = clause.isPast || voice === "passive" && !clause.modal && !isLasting(head);
  const isState = !isPast && !clause.modal && voice === "passive" &&
    /(?<!허용|제공|지원|사용)되$/.test(stem);
  const named = others.length > 0 && koreanNoun(others);
  const argument = named &&
    (particle === "의"
      ? named
      : marked(named, entry.particle && voice === "passive" ? entry.particle : particle));
  return phrase(
    "{s}은",
    argument,
    adverbsOf(words.filter((word) => !others.some(({ text }) => text === word.text)), clause),
    finite(isState ? `${stem}어 있` : stem, { ...clause, isPast }),
  );
}

export function intoKorean(reading: Reading, predicate: PredicateWords, value: ValueType): Guess {
  const words = wordsOf(predicate.words);
  if (value.type === "flag") {
    return { frame: flagFrame(reading, words, value.on ?? true, predicate.subject) };
  }
  if (reading.clause) return clauseFrame(reading, reading.clause, words, value);
  const named = reading.noun ? wordsOf(reading.noun.split(" ")) : contentOf(words);
  const isCount = /^(count|limit)/.test(reading.rule);
  const noun = koreanNoun(named.slice(isCount && /^(num|nb|n)$/.test(named[0].text) ? 1 : 0));
  if (reading.rule === "occasion" && !/(일|기한|마감|시간)$/.test(noun)) {
    return nounFrame(`${noun} 일시`);
  }
  return nounFrame(
    isCount && !/수(량)?$|시간$/.test(noun) && headOf(words).isPlural ? `${noun} 수` : noun,
  );
}
