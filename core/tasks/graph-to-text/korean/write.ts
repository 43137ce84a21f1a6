/** Writes Korean clauses out. A word that starts with a hyphen attaches to the one before it. */
import { type Ending, withEnding } from "../../../text/korean/endings.ts";
import { codaOf, particleAfter } from "../../../text/korean/particles.ts";
import type { Entity } from "../graph/graph.ts";
import { spellValue } from "../graph/spell.ts";
import {
  type Cast,
  type Clause,
  OBJECT,
  PHRASE,
  type Style,
  SUBJECT,
} from "../wording/language.ts";
import type { Page } from "../wording/page.ts";

export function spell({ value }: Entity): string {
  switch (value.type) {
    case "date":
      return [`${value.year}년 ${value.month}월`, value.day && `${value.day}일`, value.time]
        .filter(Boolean).join(" ");
    case "year":
      return value.digits;
    case "number":
      return value.digits + (value.unit ?? "");
    case "identifier":
      return value.digits;
    default:
      return spellValue(value, "ko");
  }
}

/** Four digits are a year only where the wording is about time. */
function isYear({ fact, phrasing }: Clause): boolean {
  const isTimed = /year|date|founded|dissolved|연도|년|일$/.test(fact.predicate.key) ||
    phrasing?.phrase.startsWith("-에 ") === true;
  return fact.object.value.type === "year" && isTimed;
}

function writeObjects(page: Page, clause: Clause, objects: Entity[]): void {
  objects.forEach((object, index) => {
    if (index > 0) page.add(objects.length > 2 ? "," : particleAfter(page.text, "과"));
    const text = clause.phrasing?.objectText ?? spell(object) + (isYear(clause) ? "년" : "");
    page.space().add(text, object);
    if (clause.phrasing?.tail) page.add(clause.phrasing.tail);
  });
}

function writeClause(page: Page, clause: Clause, objects: Entity[], ending: Ending): void {
  const { fact, phrasing } = clause;
  const words = clause.body.flatMap((word) => word === PHRASE ? phrasing!.phrase.split(" ") : word);
  words.forEach((word, index) => {
    if (word === SUBJECT) return page.space().add(spell(fact.subject), fact.subject);
    if (word === OBJECT) return writeObjects(page, clause, objects);
    const attaches = /^-[가-힣]/.test(word);
    const bare = attaches ? word.slice(1) : word;
    const ended = index === words.length - 1 ? withEnding(bare, ending) : bare;
    if (!attaches) return page.space().add(ended);
    const isShort = ended === "이다" && /[가-힣]$/.test(page.text) && codaOf(page.text) === "vowel";
    page.add(isShort && !page.text.endsWith("다") ? "다" : particleAfter(page.text, ended));
  });
}

export function write(page: Page, clauses: Clause[], _cast: Cast, style: Style): void {
  let joined = 0;
  clauses.forEach((clause, index) => {
    if (clause.link.role === "list") return;
    const objects = [clause.fact.object];
    let next = index + 1;
    while (clauses[next]?.link.role === "list") objects.push(clauses[next++].fact.object);
    const endsSentence = clauses[next]?.link.role !== "coordinate";
    writeClause(page, clause, objects, endsSentence ? style : joined % 2 === 0 ? "고" : "며");
    joined = endsSentence ? 0 : joined + 1;
    if (endsSentence) page.add(".");
    else if (joined > 1 || clauses[next].anchor === undefined) page.add(",");
  });
}

const LEADING_PARTICLE =
  /^(?:[은는이가을를과와]|으?로(?:부터|서|써)?|이?라[는고]|이었다|였다)(?![가-힣])/;

export function writeFree(page: Page, text: string, style: Style): void {
  const followsEntity = page.mentions.at(-1)?.end === page.text.length;
  const plain = followsEntity ? text.replace(/^다(?=[.!?])/, "이다") : text;
  const ended = plain.replace(/[가-힣]+다(?=[.!?](\s|$))/g, (verb) => {
    if (/니다$/.test(verb)) return verb;
    const noun = /^(.*)이다$/.exec(verb)?.[1];
    if (noun === undefined) return withEnding(verb, style);
    return noun + particleAfter(page.text + noun, withEnding("이다", style));
  });
  page.add(
    followsEntity ? ended.replace(LEADING_PARTICLE, (p) => particleAfter(page.text, p)) : ended,
  );
}
