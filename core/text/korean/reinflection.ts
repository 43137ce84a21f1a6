/** Puts one Korean word in the place of another, keeping what followed it. */
import {
  finalConsonant,
  formalStem,
  infinitive,
  openStem,
  plainPresent,
  withFinal,
} from "./endings.ts";
import { codaOf, particleAfter } from "./particles.ts";

const withoutL = (stem: string) => finalConsonant(stem) === "ㄹ" ? withFinal(stem, "") : stem;
const withN = (stem: string) =>
  /[있없]$/.test(stem) ? `${stem}는` : withFinal(openStem(stem), "ㄴ");

/** A shape of the stem, and what may follow that shape. The first that fits a word is its own. */
type Form = [shape: (stem: string) => string, follows: RegExp];

const AFTER_MODIFIER = /^($|[데가지것게건거듯걸])/;
const COMMON_FORMS: Form[] = [
  [(stem) => withFinal(infinitive(stem), "ㅆ"), /^./],
  [formalStem, /^[다까]/],
  [(stem) => stem, /^[고다지게겠기긴던더죠잖자거군구]|^도록/],
  [withoutL, /^(네|냐|나요)/],
  [openStem, /^([면며려러]|므로)/],
  [(stem) => withoutL(openStem(stem)), /^[니시세셨신실]/],
  [(stem) => withFinal(openStem(stem), "ㄹ"), /^($|[까수때것게거듯지텐])/],
  [(stem) => withFinal(openStem(stem), finalConsonant(stem) === "ㄹ" ? "ㄹㅁ" : "ㅁ"), /^$/],
  [infinitive, /^($|[요서도야져졌지진질])/],
];
const FORMS: Record<"verb" | "adjective", Form[]> = {
  verb: [[plainPresent, /^/], [withoutL, /^는/], ...COMMON_FORMS, [withN, AFTER_MODIFIER]],
  adjective: [...COMMON_FORMS, [withN, AFTER_MODIFIER]],
};

/** `word` is an inflection of `stem`: 추웠어요, 춥, 덥 → 더웠어요. Undefined for a rare ending. */
export function reconjugate(word: string, pos: "verb" | "adjective", stem: string, target: string) {
  const light = stem.at(-1)!;
  if (/^.+[하되]$/.test(stem) && target.endsWith(light) && word.startsWith(stem.slice(0, -1))) {
    return target.slice(0, -1) + word.slice(stem.length - 1);
  }
  for (const [shape, follows] of FORMS[pos]) {
    const rest = word.slice(shape(stem).length);
    if (word.startsWith(shape(stem)) && follows.test(rest)) return shape(target) + rest;
  }
}

/** After a vowel, the copula's 이 drops out or merges with its ending. */
function copulaAfter(noun: string, rest: string): string {
  const whole = rest.replace(/^예요/, "이에요").replace(/^였/, "이었").replace(/^여/, "이어")
    .replace(/^(?![이인일임입])/, "이");
  if (codaOf(noun) !== "vowel") return whole;
  return whole.replace(/^이에요/, "예요").replace(/^이었/, "였").replace(/^이어/, "여")
    .replace(/^이(?=[다라란야네든니])/, "");
}

/**
 * `rest` followed `noun`, and starts with the morpheme `next`. Undefined if the target's last sound
 * is unknown, or the morpheme is contracted.
 */
export function withParticles(
  noun: string,
  rest: string,
  next: { text: string; pos: string } | undefined,
  target: string,
): string | undefined {
  if (!next || next.pos === "XSN" || codaOf(noun) === codaOf(target)) return target + rest;
  if (codaOf(target) === undefined) return undefined;
  if (next.pos === "VCP" || /^이?(란|든|며|야|여|요|고)/.test(next.text)) {
    return target + copulaAfter(target, rest);
  }
  if (!rest.startsWith(next.text)) return undefined;
  return target + particleAfter(target, next.text) + rest.slice(next.text.length);
}
