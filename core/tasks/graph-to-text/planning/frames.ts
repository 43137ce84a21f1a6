/** Finds a fact's frame in the lexicon, or else has one guessed from its predicate's words. */
import { indefiniteArticle } from "../../../text/english/articles.ts";
import { isParticiple, isPlural, singularOf } from "../../../text/english/inflection.ts";
import { tagsOf } from "../../../text/english/tags.ts";
import { PREPOSITIONS } from "../../../text/english/words.ts";
import { valueType } from "../graph/spell.ts";
import type { Guesser } from "../guessing/guesser.ts";
import type { LanguageCode } from "../languages.ts";
import { isA } from "../lexicon/kinds.ts";
import { inLanguage, phrase } from "../lexicon/phrases.ts";
import { spellingKey } from "../lexicon/spelling.ts";
import { stateNamed } from "../lexicon/values.ts";
import { type Attribute, type Circumstances, holds } from "./senses.ts";

/** A housekeeping concept stands for many predicates, so one that is stated keeps its own words. */
export const needsGuess = ({ sense }: Attribute): boolean =>
  !sense || sense.isUnworded === true || sense.unstated === "housekeeping";

function isNounPhrase(words: string[]): boolean {
  const last = words.at(-1)!;
  return tagsOf(singularOf(last)).includes("NN") && !isParticiple(last) &&
    !/^(is|has|date)$/.test(words[0]) &&
    words.every((word) => tagsOf(singularOf(word)).length > 0 && !PREPOSITIONS.has(word));
}

/** The user's English noun for a column, unless the lexicon's only completes it: "start date". */
function ownEnglishNoun({ predicate: { words, isColumn }, sense }: Attribute): string | undefined {
  if (!isColumn || sense!.if?.is !== undefined || !isNounPhrase(words)) return undefined;
  const [spelled, noun] = [singularOf(words.join(" ")), sense!.noun[0]];
  const isCompleted = noun.replace(/ \S+$/, "") === spelled || noun.startsWith("number of") ||
    spellingKey(noun) === spellingKey(spelled) || sense!.object === "date" && words.length === 1;
  return isCompleted ? undefined : spelled;
}

/** A Korean noun that the user chose, and the lexicon's word that it replaces. */
export function ownKoreanNoun({ predicate, sense }: Attribute): string | undefined {
  const spelled = predicate.words.join(" ");
  const isNoun = /^[가-힣A-Z ]+$/.test(spelled) && /[가-힣]/.test(spelled) &&
    !/([다됨함음됐된한은는]|여부)$/.test(spelled);
  const isRespaced = spelled.replaceAll(" ", "") === sense?.noun[1].replaceAll(" ", "");
  return isNoun && !isRespaced && sense?.if?.is === undefined ? spelled : undefined;
}

/** A thing "has a width of" so much. A record, a plural or a superlative does not. */
function isMeasure({ sense, object: { value } }: Attribute, { kind }: Circumstances): boolean {
  const { topic, object, noun: [noun] } = sense!;
  return (topic === "size" || topic === "specification") && value.type === "number" && !object &&
    !isA(kind, "record") && !isPlural(noun) && !/ (of|per|to) |est |\bnumber\b/.test(noun);
}

export class Frames {
  constructor(readonly language: LanguageCode, private readonly guesser?: Guesser) {}

  #guess({ predicate, object: { value } }: Attribute, subject?: string) {
    const words = this.language === "en" ? predicate.gloss ?? predicate.words : predicate.words;
    const on = value.type === "flag" ? value.on : undefined;
    const hasUnit = value.type === "number" && Boolean(value.unit ?? value.impliedUnit);
    const type = valueType(value);
    return this.guesser!.frame({ words, subject }, { type, on, hasUnit }, this.language);
  }

  hasNoun(attribute: Attribute): boolean {
    return !needsGuess(attribute) || this.#guess(attribute).noun !== undefined;
  }

  /** What the value is called. */
  nounOf(attribute: Attribute): string {
    if (needsGuess(attribute)) {
      return this.#guess(attribute).noun ?? attribute.predicate.words.join(" ");
    }
    const own = this.language === "ko" ? ownKoreanNoun(attribute) : ownEnglishNoun(attribute);
    const noun = own ?? inLanguage(attribute.sense!.noun, this.language);
    const isTime = !own && attribute.object.value.type === "time";
    return isTime
      ? noun.replace(/\bdate\b/, "time").replace(/(?<=..)일$|^날짜$/, " 시간").trim()
      : noun;
  }

  frameOf(attribute: Attribute, circumstances: Circumstances): string {
    if (needsGuess(attribute)) return this.#guess(attribute, circumstances.kind).frame;
    const { language } = this;
    const { sense, object: { value } } = attribute;
    const state = sense!.object === "state" && value.type === "name" && !sense!.if?.is
      ? stateNamed(value.name)
      : undefined;
    if (state) {
      const narrower = state.senses?.find((each) => holds(each.if, value, circumstances));
      return narrower?.[language] ?? state[language];
    }
    const noun = this.nounOf(attribute);
    const frame = sense![language];
    if (frame === undefined) {
      return language === "en" && isMeasure(attribute, circumstances)
        ? phrase("measure", language, `${indefiniteArticle(noun)} ${noun}`)
        : phrase("attribute", language, noun);
    }
    const usual = new RegExp(`(?<=^\\{s\\}의 )${RegExp.escape(sense!.noun[1])}(?=[은는] )`);
    return language === "ko" ? frame.replace(usual, () => noun) : frame;
  }
}
