/** Parses a Korean reference: entities, particles, and clause endings put back in the plain form. */
import { finalConsonant, plainPresent, withFinal } from "../../../text/korean/endings.ts";
import { baseParticle, particleAfter } from "../../../text/korean/particles.ts";
import { entitiesOf, type Entity, type Fact } from "../graph/graph.ts";
import { spellValue } from "../graph/spell.ts";
import { frameOf, impliedWords } from "../wording/discourse.ts";
import {
  type Clause,
  type Discourse,
  OBJECT,
  type Piece,
  type Reader,
  SUBJECT,
} from "../wording/language.ts";
import { korean } from "./index.ts";
import { LINKS } from "./links.ts";

const CONNECTIVE = /(고|며|으며)$/;
const PRONOUN = /^(그|그녀|그것|이|이곳|그곳)$/;
const PARTICLE = /^(은|는|이|가|을|를|의|에|에서|와|과|으?로|이다)$/;
const FILLER = /^(또한|또|그리고|한편|,)$/;
const NOUN_AND_PARTICLE = /^([가-힣]+?)(으로|에서|은|는|을|를|의|에|로|이|가|와|과)$/;

/** The name, and shorter forms that a writer uses once it has been given. */
function spellings(entity: Entity): string[] {
  const name = spellValue(entity.value, "ko").normalize("NFC");
  const words = name.split(" ");
  const shorter = words.length > 2 ? [words.slice(1).join(" ")] : [];
  return entity.value.type === "year"
    ? [`${entity.value.digits}년`, name, entity.value.digits]
    : [name, ...shorter];
}

function mentions(text: string, facts: Fact[]) {
  const found: { entity: Entity; start: number; end: number }[] = [];
  const names = entitiesOf(facts)
    .flatMap((entity) => spellings(entity).map((name) => ({ entity, name })))
    .sort((a, b) => b.name.length - a.name.length);
  for (const { entity, name } of names) {
    const letters = [...name.replace(/[\s_]/g, "")].map((letter) => RegExp.escape(letter));
    const pattern = new RegExp(`(?<![\\p{L}\\d])${letters.join("[\\s_]?")}(?:\\([^()]*\\))?`, "gu");
    for (const { 0: written, index: start } of text.matchAll(pattern)) {
      const end = start + written.length;
      if (found.every((other) => end <= other.start || start >= other.end)) {
        found.push({ entity, start, end });
      }
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

function sentences(raw: string, facts: Fact[]): Piece[][] {
  const text = raw.normalize("NFC").replace(/["“”'‘’《》〈〉]/g, "");
  const found: Piece[][] = [[]];
  const addWords = (start: number, end: number) => {
    for (const { 0: word, index } of text.slice(start, end).matchAll(/[\p{L}\d]+|\S/gu)) {
      // Some corpora put a space between a name and its particle.
      const attaches = start > 0 && (index === 0 ? /^[가-힣]/ : PARTICLE).test(word) && index <= 1;
      if (/^[.!?]$/.test(word)) found.push([]);
      else found.at(-1)!.push(attaches ? `-${baseParticle(word)}` : word);
    }
  };
  let at = 0;
  for (const { entity, start, end } of mentions(text, facts)) {
    addWords(at, start);
    found.at(-1)!.push({ entity, written: text.slice(start, end) });
    at = end;
  }
  addWords(at, text.length);
  return found.filter((sentence) => sentence.length > 0);
}

function clauseEnd(sentence: Piece[], from: number, limit: number): number {
  const at = sentence.findIndex((piece, index) =>
    index > from && index < limit && typeof piece === "string" && CONNECTIVE.test(piece)
  );
  return at < 0 ? from + 1 : at + 1;
}

/** A clause's last word in the plain form, with a copula split from its noun. */
function plainEnding(word: string): string[] | undefined {
  const [, noun, copula] =
    /^(.*?)(이다|입니다|이고|이며|(?:이었|였)(?:다|습니다|고|으며))$/.exec(word) ?? [];
  if (copula && !/(하|쓰)$/.test(noun)) {
    const be = /었|였/.test(copula) ? "-이었다" : "-이다";
    return noun === "-" ? [be] : noun ? [noun, be] : [be];
  }
  if (/^-(다|고|며)$/.test(word)) return ["-이다"];
  const isFormal = word.endsWith("니다") && finalConsonant(word.slice(0, -2)) === "ㅂ";
  const stem = isFormal
    ? word.endsWith("습니다") ? word.slice(0, -3) : withFinal(word.slice(0, -2), "")
    : /^([가-힣]+?)(다|고|으며|며)$/.exec(word)?.[1];
  if (!stem) return undefined;
  if (finalConsonant(stem) === "" && !/[하되]$/.test(stem)) return [stem, "-이다"];
  return [word.endsWith("다") && !isFormal ? word : plainPresent(stem)];
}

function splitParticle(word: string): string[] {
  const [, noun, particle] = NOUN_AND_PARTICLE.exec(word) ?? [];
  const isSound = noun !== undefined && (noun.length > 1 || /^[그이뒤곳것주과문목]$/.test(noun)) &&
    !/[하되있]$/.test(noun) && particleAfter(noun, particle) === particle;
  return isSound ? [noun, `-${baseParticle(particle)}`] : [word];
}

function clause(raw: string[], fact: Fact, before: Discourse | undefined): Clause | undefined {
  const kept = raw.filter((word) => !FILLER.test(word));
  const ending = plainEnding(kept.at(-1) ?? "");
  if (ending === undefined) return undefined;
  const words = [...kept.slice(0, -1).flatMap(splitParticle), ...ending];
  const anchor = ([SUBJECT, OBJECT] as const).find((slot) => !words.includes(slot));
  if (anchor === undefined) return { fact, link: before ? LINKS.and : LINKS.sentence, body: words };
  const hasPronoun = PRONOUN.test(words[0]) && words[1].startsWith("-");
  const isOwned = words[0] !== SUBJECT && words[0] !== OBJECT && words.includes("-은");
  const frame = hasPronoun ? words.with(0, anchor) : [anchor, isOwned ? "-의" : "-은", ...words];
  const link = [LINKS.andTopic, LINKS.andOwner].find(({ implies }) => implies[0] === frame[1]);
  return before && link
    ? { fact, link, anchor, body: frame.slice(2) }
    : { fact, link: before ? LINKS.and : LINKS.sentence, body: frame };
}

function asPattern(clause: Clause): { kind: string; body: string[] } | undefined {
  const frame = frameOf(clause).join(" ");
  const kind = /^<s> -의 [^<]+ -은 <o> -이다$/.test(frame)
    ? "noun"
    : frame.startsWith("<s> -은 <o> ")
    ? "verb"
    : undefined;
  return kind && { kind, body: korean.patterns[kind][0].slice(impliedWords(clause).length) };
}

/** The topic, and the last clause if the other entity starts it: "X는 [...] Y에서 태어났다". */
const trim: Reader["trim"] = ({ first, between, second, after }) => {
  const topic = /^ ?([은는]|의 [가-힣]+[은는]) /.exec(between)?.[1];
  const ending = /^ ?((?:[가-힣]* ){0,2}[가-힣]*다)(?:\.|$)/.exec(after)?.[1];
  const hasOtherTopic = /[가-힣] ?[은는이가] .*[은는] |다\. /.test(between.slice(2));
  if (topic === undefined || ending === undefined || hasOtherTopic) return [];
  const gap = after.startsWith(" ") && !PARTICLE.test(ending.split(" ")[0]) ? " " : "";
  return [`${first}${topic} ${second}${gap}${ending}.`];
};

export const reader: Reader = {
  mentions,
  sentences,
  clauseEnd,
  clause,
  trim,
  observe: () => ({}),
  asPattern,
};
