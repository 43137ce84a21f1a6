/** Changes the ending of a Korean verb or adjective that is given in its plain form (`속한다`). */
import { combineCharacter, disassembleCompleteCharacter } from "es-hangul";

export type Ending = "plain" | "formal" | "polite" | "고" | "며";

/** Stems whose ㄹ drops before -ㄴ다. */
const L_STEMS = /((?<![가-힣])(산|판|안|연|든|논|운|돈|번|건)|만든|이끈|머문|베푼)다$/;
const D_STEMS = /^(걷|묻)$|(듣|싣|깨닫|일컫)$/;
const S_STEMS = /^(낫|잇|붓|긋|젓)$|짓$/;
const H_STEMS = /[갛랗얗맣렇떻]$/;
const REGULAR_B_STEMS = /([입잡씹뽑접업집좁꼽]|수줍)$/;
const CONTRACTIONS: Record<string, string> = { ㅗ: "ㅗㅏ", ㅜ: "ㅜㅓ", ㅣ: "ㅕ", ㅗㅣ: "ㅗㅐ" };

function lastSyllable(word: string) {
  return disassembleCompleteCharacter(word.at(-1) ?? "") ??
    { choseong: "", jungseong: "", jongseong: "" };
}

export function finalConsonant(word: string): string {
  return lastSyllable(word).jongseong;
}

/** The word with the parts of its last syllable replaced. */
export function withFinal(word: string, final: string, vowel?: string): string {
  const { choseong, jungseong } = lastSyllable(word);
  return word.slice(0, -1) + combineCharacter(choseong, vowel ?? jungseong, final);
}

function stemOf(plain: string): string {
  if (plain.endsWith("는다")) return plain.slice(0, -2);
  const stem = plain.slice(0, -1);
  return finalConsonant(stem) === "ㄴ" ? withFinal(stem, L_STEMS.test(plain) ? "ㄹ" : "") : stem;
}

const isBStem = (stem: string) => finalConsonant(stem) === "ㅂ" && !REGULAR_B_STEMS.test(stem);

/** The stem as it stands before -면 or -며: `먹으`, `추우`, `살`. */
export function openStem(stem: string): string {
  if (D_STEMS.test(stem)) return `${withFinal(stem, "ㄹ")}으`;
  if (isBStem(stem)) return `${withFinal(stem, "")}우`;
  if (S_STEMS.test(stem)) return `${withFinal(stem, "")}으`;
  if (H_STEMS.test(stem)) return withFinal(stem, "");
  return ["", "ㄹ"].includes(finalConsonant(stem)) ? stem : `${stem}으`;
}

/** The stem with -ㅂ니 or -습니. */
export function formalStem(stem: string): string {
  return ["", "ㄹ"].includes(finalConsonant(stem)) ? `${withFinal(stem, "ㅂ")}니` : `${stem}습니`;
}

const isBright = (stem: string) => /^(ㅏ|ㅗ|ㅑ)$/.test(lastSyllable(stem).jungseong);

/** The stem with -아/-어. */
export function infinitive(stem: string): string {
  const { jungseong, jongseong } = lastSyllable(stem);
  const vowel = isBright(stem) && jongseong !== "ㅆ" ? "아" : "어";
  if (stem.endsWith("하")) return `${stem.slice(0, -1)}해`;
  if (stem === "아니") return "아니에";
  if (D_STEMS.test(stem)) return withFinal(stem, "ㄹ") + vowel;
  if (isBStem(stem)) return withFinal(stem, "") + (/^[돕곱]$/.test(stem) ? "와" : "워");
  if (S_STEMS.test(stem)) return withFinal(stem, "") + vowel;
  if (H_STEMS.test(stem)) return withFinal(stem, "", jungseong === "ㅑ" ? "ㅒ" : "ㅐ");
  if (jongseong) return stem + vowel;
  if (jungseong === "ㅡ") {
    const head = stem.slice(0, -1);
    if (stem.endsWith("르") && head && !/(따|치|이)르$/.test(stem)) {
      return withFinal(head, "ㄹ") + (isBright(head) ? "라" : "러");
    }
    return stem === "이르" ? "이르러" : withFinal(stem, "", isBright(head) ? "ㅏ" : "ㅓ");
  }
  if (jungseong in CONTRACTIONS) return withFinal(stem, "", CONTRACTIONS[jungseong]);
  return /^[ㅏㅓㅐㅔㅕ]$/.test(jungseong) ? stem : `${stem}어`;
}

/** The plain present of a verb stem: `속하` → `속한다`. */
export function plainPresent(stem: string): string {
  const final = finalConsonant(stem);
  if (final === "ㅆ" || stem.endsWith("없")) return `${stem}다`;
  return final === "" || final === "ㄹ" ? `${withFinal(stem, "ㄴ")}다` : `${stem}는다`;
}

export function plainPast(stem: string): string {
  return `${withFinal(infinitive(stem), "ㅆ")}다`;
}

/** The past of a plain form: `근무한다` → `근무했다`. A past stays as it is. */
export function pastOf(plain: string): string {
  if (!/[가-힣]다$/.test(plain)) return plain;
  const stem = stemOf(plain);
  if (finalConsonant(stem) === "ㅆ" && !stem.endsWith("있")) return plain;
  // Only the copula ends so: a verb such as 보이다 is 보인다 in the plain style.
  if (/(이|아니)다$/.test(plain) || stem.endsWith("되")) return `${stem}었다`;
  return plainPast(stem);
}

export function withEnding(plain: string, ending: Ending): string {
  if (ending === "plain" || !/[가-힣]다$/.test(plain)) return plain;
  const stem = stemOf(plain);
  if (ending === "고") return `${stem}고`;
  if (ending === "며") return `${openStem(stem)}며`;
  if (ending === "formal") return `${formalStem(stem)}다`;
  return plain === "이다" ? "이에요" : `${infinitive(stem)}요`;
}
