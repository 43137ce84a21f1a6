/** Korean particles that change with the sound before them, whatever script spells that sound. */
import { disassembleCompleteCharacter } from "es-hangul";

/** How a word ends when read aloud in Korean. ㄹ counts as a vowel before 로. */
export type Coda = "vowel" | "ㄹ" | "consonant";

/** 영, 일, 이, 삼, 사, 오, 육, 칠, 팔, 구. */
const DIGIT_CODAS: Coda[] = [
  "consonant",
  "ㄹ",
  "vowel",
  "consonant",
  "vowel",
  "vowel",
  "consonant",
  "ㄹ",
  "ㄹ",
  "vowel",
];

function latinCoda(word: string, followsNumber: boolean): Coda {
  // Units are read as words: 그램 and 톤 end in a consonant; 미터, 리터 and the rest do not.
  if (followsNumber && /^([kmμ]?g|t|ppm|rpm|bpm|Nm)$/.test(word)) return "consonant";
  if (followsNumber && /^([kcmn]?m|m[lL]|[lL]|[kKM]?Wh|mAh|[kMG]?Hz)$/.test(word)) return "vowel";
  const isSpelledOut = word.length === 1 || !/[aeiouy]/i.test(word) || /[A-Z]$/.test(word) &&
      !/^[^AEIOU]?[^AEIOU][AEIOU]+[^AEIOU]{1,2}$/.test(word);
  if (isSpelledOut) return /[lr]$/i.test(word) ? "ㄹ" : /[mn]$/i.test(word) ? "consonant" : "vowel";
  if (/le?$/i.test(word)) return "ㄹ";
  return /([mn]e?|ng|mb|ck|ook|(^|[^aeiou])[aeiou][bckpt])$/i.test(word) ? "consonant" : "vowel";
}

/** Undefined when the reading is unknown, as for Chinese characters. */
export function codaOf(text: string): Coda | undefined {
  // A particle agrees with the word before a bracketed note, which is not read aloud.
  const spoken = text.slice(-200).normalize("NFC").replace(/(?<=\S)\s?[([][^()[\]]*[)\]]$/u, "")
    .replace(/[^\p{L}\p{N}%℃°+#]+$/u, "");
  const syllable = /[가-힣]$/.test(spoken) && disassembleCompleteCharacter(spoken.at(-1)!);
  if (syllable) {
    return !syllable.jongseong ? "vowel" : syllable.jongseong === "ㄹ" ? "ㄹ" : "consonant";
  }
  if (/([%℃°+]|°[CF]|[1-9]0{12,15})$/.test(spoken.replaceAll(",", ""))) return "vowel";
  if (spoken.endsWith("#")) return "consonant";
  if (/\d$/.test(spoken)) return DIGIT_CODAS[Number(spoken.at(-1))];
  const latin = /(\d ?)?(\p{Script=Latin}+)$/u.exec(spoken);
  if (latin === null) return undefined;
  return latinCoda(latin[2].normalize("NFD").replace(/\p{M}/gu, ""), latin[1] !== undefined);
}

/** The start of a particle after a consonant, and after a vowel. */
const ALTERNATIONS: [string, string][] = [
  ["으로", "로"],
  ["이었", "였"],
  ["이에요", "예요"],
  ["이라", "라"],
  ["이랑", "랑"],
  ["이나", "나"],
  ["은", "는"],
  ["을", "를"],
  ["과", "와"],
];

function forms(particle: string): [string, string] {
  if (particle === "이" || particle === "가") return ["이", "가"];
  for (const pair of ALTERNATIONS) {
    const start = pair.find((form) => particle.startsWith(form));
    if (start) {
      return [pair[0] + particle.slice(start.length), pair[1] + particle.slice(start.length)];
    }
  }
  return [particle, particle];
}

/** One spelling for both forms of a particle: the one that follows a consonant. */
export function baseParticle(particle: string): string {
  return forms(particle)[0];
}

/** The form of `particle`, given in either form, that follows `word`: `서울`, `으로` → `로`. */
export function particleAfter(word: string, particle: string): string {
  const [afterConsonant, afterVowel] = forms(particle);
  if (afterConsonant === afterVowel) return particle;
  const coda = codaOf(word);
  if (coda === undefined) {
    return afterConsonant.length > afterVowel.length
      ? afterConsonant.endsWith(afterVowel) ? `(${afterConsonant[0]})${afterVowel}` : afterConsonant
      : `${afterConsonant}(${afterVowel})`;
  }
  const isOpen = coda === "vowel" || (coda === "ㄹ" && afterConsonant.startsWith("으로"));
  return isOpen ? afterVowel : afterConsonant;
}
