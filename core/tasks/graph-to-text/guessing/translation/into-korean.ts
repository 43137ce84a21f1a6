/** A Korean frame for an English predicate, from the reading that the English grammar chose. */
import { infinitive, openStem, pastOf, withFinal } from "../../../../text/korean/endings.ts";
import { type Guess, isMeasure, isTime, phrase, type ValueType } from "../candidate.ts";
import { type Word, wordOf } from "../english/dictionary.ts";
import { type Clause, headOf, isLasting, type Reading } from "../english/phrases.ts";
import { nounFrame } from "../korean/candidates.ts";
import { marked } from "../korean/flags.ts";
import { negated, presentOf, usualParticle } from "../korean/verbs.ts";
import { koreanNoun } from "./nouns.ts";
import { ADJECTIVES, type KoreanVerb, nounOfStem, VERBS } from "./verbs.ts";
import lists from "./words.json" with { type: "json" };

const PARTICLES = new Map(Object.entries(lists.prepositions));
const ROLES = new Map(Object.entries(lists.roles));

const contentOf = (words: Word[]) => words.filter((word) => !word.isPreposition);

function passiveOf(stem: string): string {
  if (/(되|지)$/.test(stem) || /^(위치|속|기반|유명)하$/.test(stem)) return stem;
  return nounOfStem(stem.split(" ").at(-1)!) ? `${stem.slice(0, -1)}되` : `${infinitive(stem)}지`;
}

function finite(stem: string, { isPast, isNegated, modal }: Clause): string {
  const isPossible = /^(can|could|may|might)$/.test(modal ?? "");
  if (isPossible) return `${withFinal(openStem(stem), "ㄹ")} 수 ${isNegated ? "없다" : "있다"}`;
  if (/^(must|should)$/.test(modal ?? "")) {
    return isNegated ? `${stem}지 않아야 한다` : `${infinitive(stem)}야 한다`;
  }
  const plain = isNegated ? negated(presentOf(stem)) : presentOf(stem);
  return isPast ? pastOf(plain) : plain;
}

/** The entry for the head with the word after it, or else for the head alone, and what is left. */
function lookUp({ head, voice, rest }: Clause): [KoreanVerb | undefined, Word[], boolean] {
  if (voice === "copula") return [ADJECTIVES.get(head.text), rest, false];
  const lemma = head.verb?.lemma ?? head.text;
  const phrasal = VERBS.get(`${lemma} ${rest[0]?.text}`);
  return phrasal ? [phrasal, rest.slice(1), true] : [VERBS.get(lemma), rest, false];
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

/** With no Korean verb, the value is named by its role in the action: "승인 주체". */
function byRole({ owned, head, rest }: Clause, value: ValueType): Guess {
  const role = isTime(value) ? "일시" : ROLES.get(rest.at(-1)?.text ?? "") ?? "대상";
  return nounFrame(phrase(koreanNoun([...owned, head, ...contentOf(rest)]), role));
}

function subjectOf({ owned }: Clause): string {
  return owned.length > 0 ? `{s}의 ${marked(koreanNoun(owned), "은")}` : "{s}은";
}

function copulaFrame(clause: Clause, { rule }: Reading, words: Word[], value: ValueType): Guess {
  const { head, rest } = clause;
  if (rule.includes("role")) {
    const role = koreanNoun(words.slice(0, words.indexOf(head) + 1));
    const link = rest.at(-1)?.text === "since"
      ? "부터"
      : rest.at(-1)?.text === "for"
      ? "에 대한"
      : "의";
    const plain = clause.isNegated ? negated(`${role}이다`) : `${role}이다`;
    return { frame: `{s}은 {o}${link} ${clause.isPast ? pastOf(plain) : plain}` };
  }
  if (
    head.isPreposition && rest.length <= 1 &&
    /^(in|at|on|near|inside|under|behind)$/.test(head.text)
  ) {
    const particle = particleFor(head.text, "있다", value).replace(/에서$/, "에");
    if (contentOf(words).length === 0) return { frame: `{s}은 {o}${particle} 있다` };
  }
  const content = contentOf(words).filter(({ text }) => !/^(is|was|are)$/.test(text));
  const role = isTime(value)
    ? "일시"
    : words.at(-1)!.isPreposition || !content.length
    ? "대상"
    : undefined;
  return nounFrame(phrase(content.length > 0 && koreanNoun(content), role));
}

function clauseFrame(clause: Clause, reading: Reading, words: Word[], value: ValueType): Guess {
  const [entry, rest, isPhrasal] = lookUp(clause);
  if (entry === undefined) {
    return clause.voice === "copula"
      ? copulaFrame(clause, reading, words, value)
      : byRole(clause, value);
  }
  const preposition = rest.findLast((word) => word.isPreposition)?.text;
  const isPassive = clause.voice === "passive" && !isPhrasal;
  const isAgent = clause.voice === "passive" && preposition === "by" && !isTime(value) &&
    !isMeasure(value);
  // A noun before the preposition is the verb's object; one after it only says what the value is.
  const before = rest.slice(0, Math.max(0, rest.findIndex((word) => word.isPreposition)));
  const object = before.length > 0 && marked(koreanNoun(before), entry.particle ?? "을");
  const after = rest.slice(rest.findLastIndex((word) => word.isPreposition) + 1);
  const label = after.length > 0 && !isTime(value) && koreanNoun(after);
  const start = phrase(subjectOf(clause), !isAgent && label);
  if (isAgent) return { frame: `${start} {o}이 ${finite(entry.stem, clause)}` };
  const stem = isPassive && !entry.particle ? passiveOf(entry.stem) : entry.stem;
  const isState = isPassive && !clause.isPast && !clause.modal && isLasting(clause.head) &&
    usualParticle(presentOf(stem)) === "에" && stem.endsWith("되") && !/(사용|적용)되$/.test(stem);
  const verb = finite(isState ? `${stem}어 있` : stem, clause);
  if (reading.frame.includes("{when o}")) return { frame: phrase(start, "{when o}", object, verb) };
  const own = entry.particle ?? (isPassive ? "으로" : "을");
  const isOwn = preposition === undefined ||
    clause.voice === "copula" && entry.particle && !isTime(value) ||
    clause.voice === "copula" && /^(for|with)$/.test(preposition) &&
      !presentOf(stem).endsWith("하다") && entry.stem.endsWith("하");
  const particle = isOwn ? own : particleFor(preposition, presentOf(stem), value);
  return { frame: phrase(start, `{o}${particle.replace(/^동안/, " 동안")}`, object, verb) };
}

function flagFrame({ rule, clause }: Reading, words: Word[], on: boolean): string {
  const content = words.filter(({ text }) =>
    !/^(is|are|was|has|have|not|no|flag|yn|indicator)$/.test(text)
  );
  const isOn = clause
    ? !clause.isNegated
    : on !== words.some(({ text }) => /^(no|not)$/.test(text));
  const said = (plain: string) => isOn ? plain : negated(plain);
  const noun = koreanNoun(contentOf(content).length > 0 ? contentOf(content) : words);
  if (clause === undefined) return `{s}에는 ${said(`${marked(noun, "이")} 있다`)}`;
  if (rule === "compound" && clause.head.text === "free") {
    return `{s}에는 ${marked(koreanNoun(clause.rest), "이")} 들어 ${isOn ? "있지 않다" : "있다"}`;
  }
  const [entry, rest] = rule === "class" || rule === "compound" ? [undefined, []] : lookUp(clause);
  if (entry === undefined) {
    return `{s}은 ${said(`${noun}${rule === "class" ? "" : " 상태"}이다`)}`;
  }
  const isPassive = clause.voice === "passive";
  const others = [...clause.owned, ...contentOf(rest)];
  const particle = clause.voice === "active" ? entry.particle ?? "을" : "이";
  const isPast = clause.isPast || isPassive && !clause.modal && !isLasting(clause.head);
  const verb = finite(isPassive ? passiveOf(entry.stem) : entry.stem, { ...clause, isPast });
  return phrase("{s}은", others.length > 0 && marked(koreanNoun(others), particle), verb);
}

export function intoKorean(reading: Reading, spelled: string[], value: ValueType): Guess {
  const words = spelled.map(wordOf);
  if (value.type === "flag") return { frame: flagFrame(reading, words, value.on ?? true) };
  if (reading.clause) return clauseFrame(reading.clause, reading, words, value);
  const named = reading.noun?.split(" ").map(wordOf) ?? contentOf(words);
  const noun = koreanNoun(named);
  const isCount = reading.rule.startsWith("count") && !/수(량)?$/.test(noun) &&
    headOf(words).isPlural;
  return nounFrame(isCount ? `${noun} 수` : noun);
}
