/** Other ways to end or negate a Korean sentence, with the same words and the same politeness. */
import {
  finalConsonant,
  formalStem,
  infinitive,
  plainPresent,
} from "../../../text/korean/endings.ts";
import { codaOf } from "../../../text/korean/particles.ts";
import { reconjugate } from "../../../text/korean/reinflection.ts";
import type { Morpheme } from "./analyser.ts";

type Swap = [from: string, to: string];

function statements(stem: string, isAdjective: boolean, hasSubject: boolean): Swap[] {
  const [formal, informal] = [`${formalStem(stem)}다`, infinitive(stem)];
  const plain = isAdjective ? `${stem}다` : plainPresent(stem);
  return [
    [formal, `${informal}요`],
    [`${informal}요`, formal],
    [plain, informal],
    // With no subject, a verb's informal present may be a command.
    ...isAdjective || hasSubject ? [[informal, plain] as Swap] : [],
  ];
}

function questions(stem: string, isAdjective: boolean): Swap[] {
  if (finalConsonant(stem) === "ㄹ") return [];
  const informal = infinitive(stem);
  return [
    [informal, `${stem}니`],
    [`${stem}니`, informal],
    [`${informal}요`, isAdjective ? `${formalStem(stem)}까` : `${stem}나요`],
  ];
}

function copulas(word: string): Swap[] {
  const isOpen = codaOf(word.replace(/(입니다|이다)$/, "")) === "vowel";
  return [["입니다", isOpen ? "예요" : "이에요"], ...isOpen ? [] : [["이다", "이야"] as Swap]];
}

/** 먹어요 ↔ 먹습니다 and 먹는다 → 먹어, for a word in the present tense that `mark` follows. */
export function otherEnding(
  word: string,
  morphemes: Morpheme[],
  mark: string | undefined,
  hasSubject: boolean,
): string | undefined {
  const [{ text: stem, pos }, ending] = morphemes.slice(-2);
  if (!ending?.pos.startsWith("E") || !/^[.!?]$/.test(mark ?? "")) return;
  const isAdjective = pos.endsWith("A") || stem === "싶";
  const swaps = pos === "VCP" && mark !== "?" && morphemes.length > 2
    ? copulas(word)
    : /^(V[VAX]|XS[VA])$/.test(pos)
    ? (mark === "?" ? questions : statements)(stem, isAdjective, hasSubject)
    : [];
  const [from, to] = swaps.find(([from]) => word.endsWith(from)) ?? [];
  return from && word.slice(0, -from.length) + to;
}

/** 안 갔어 → 가지 않았어, and 못 갔어 → 가지 못했어. */
export function longNegation(adverb: string, word: string, [first]: Morpheme[]) {
  const auxiliary = { 안: "않", 못: "못하" }[adverb];
  // 안 되다 is a word of its own.
  if (!auxiliary || !/^V[VA]$/.test(first.pos) || first.text === "되") return;
  const rest = reconjugate(word, first.pos === "VV" ? "verb" : "adjective", first.text, auxiliary);
  return rest && `${first.text}지 ${rest}`;
}
