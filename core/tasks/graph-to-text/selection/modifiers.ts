/** Tells from word order and endings whether a word is part of one noun phrase with a cue. */
import data from "./questions.json" with { type: "json" };
import { isKorean, isWhole, spelled, type Token } from "./tokens.ts";

const VERBAL = new RegExp(data.endings.verbal);

const isBare = ({ ending = "" }: Token) => ending === "" || ending === "의";
export const isKoreanVerb = ({ ending = "", text }: Partial<Token> = {}) =>
  ending === text || VERBAL.test(ending);

/** In "the driver's phone" and "the fee for canceling", the word at `at` says whose or which. */
export function modifiesCue(tokens: Token[], at: number, isCue: (at: number) => boolean): boolean {
  const word = (at: number) => spelled(tokens[at]);
  const before = data.determiners.includes(word(at - 1)) ? at - 2 : at - 1;
  if (data.prepositions.includes(word(before)) && isCue(before - 1)) return true;
  if (word(at + 1) === "s") return isCue(at + 2);
  // In "does the coverage begin" and "is the technician coming", the cue is the verb.
  const carrier = tokens.slice(0, at).findLastIndex((token) =>
    data.verbCarriers.includes(spelled(token))
  );
  const isSubject = carrier >= 0 && !data.pronouns.includes(word(carrier + 1)) && !isCue(at + 2) ||
    /(ing|ed)$/.test(word(at + 1)) || isKoreanVerb(tokens[at + 1]);
  const next = !isWhole(tokens[at + 1]?.stem ?? "") && !isCue(at + 1) ? at + 2 : at + 1;
  return isBare(tokens[next - 1]) && isCue(next) && !isSubject;
}

/** In "the doctor's phone" and `담당자 연락처`, the word at `at` is what is asked, and the cue is not. */
export function headsCue(tokens: Token[], at: number, isCue: (at: number) => boolean): boolean {
  return isKorean(tokens[at].text)
    ? isCue(at - 1) && isBare(tokens[at - 1]) && !isKoreanVerb(tokens[at])
    : spelled(tokens[at - 1]) === "s" && isCue(at - 2);
}

/** In "What did the doctor prescribe?", the doctor is not what is asked. */
export function isActor(tokens: Token[], at: number): boolean {
  return at === 3 && tokens[0].stem === "?what" && data.verbCarriers.includes(spelled(tokens[1])) &&
    data.determiners.includes(spelled(tokens[2]));
}
