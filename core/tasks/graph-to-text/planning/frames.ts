/** Finds a fact's frame in the lexicon, or else has one guessed from its predicate's words. */
import { indefiniteArticle } from "../../../text/english/articles.ts";
import { isPlural, singularOf } from "../../../text/english/inflection.ts";
import type { Predicate } from "../graph/predicate.ts";
import { valueType } from "../graph/spell.ts";
import { type Guess, markedFrame } from "../guessing/candidate.ts";
import type { Guesser } from "../guessing/guesser.ts";
import type { LanguageCode } from "../languages.ts";
import { isA } from "../lexicon/kinds.ts";
import { inLanguage, phrase } from "../lexicon/phrases.ts";
import references from "../lexicon/references.json" with { type: "json" };
import { spellingKey } from "../lexicon/spelling.ts";
import { stateNamed } from "../lexicon/values.ts";
import { asColumn, asFlag, isTally, koreanLabel, ownEnglishNoun } from "./columns.ts";
import { type Attribute, type Circumstances, holds } from "./senses.ts";

/** A housekeeping concept stands for many predicates, so one that is stated keeps its own words. */
export const needsGuess = ({ sense }: Attribute): boolean =>
  !sense || sense.isUnworded === true || sense.unstated === "housekeeping";

/** A Korean noun that the user chose, in place of the lexicon's word. */
function ownKoreanNoun(attribute: Attribute): string | undefined {
  const [label, { sense }] = [koreanLabel(attribute), attribute];
  const isRespaced = spellingKey(label ?? "") === spellingKey(sense!.noun[1]);
  return isRespaced || sense!.if?.is !== undefined ? undefined : label;
}

/** A thing "has a width of" so much. A record, a plural or a superlative does not. */
function isMeasure({ sense, object: { value } }: Attribute, { kind }: Circumstances): boolean {
  const { topic, object, noun: [noun] } = sense!;
  return (topic === "size" || topic === "specification") && value.type === "number" && !object &&
    !isA(kind, "record") && !isPlural(noun) && !/ (of|per|to) |est |\bnumber\b/.test(noun);
}

/** "seats left" and "number sent", in the order of a Korean compound. */
const headLast = (noun: string) =>
  noun.replace(/^(number of )?(.+) left$/, "$1remaining $2")
    .replace(/^number (\w+)$/, "$1 count").replace(/^(date|amount) (\w+)$/, "$2 $1");

const FLAG_STATES = Object.entries(references.flagStates).map(([pattern, state]) =>
  [new RegExp(`^${pattern.replace("*", "(.+)")}$`), state] as const
);

export class Frames {
  constructor(readonly language: LanguageCode, private readonly guesser?: Guesser) {}

  #guess(attribute: Attribute, subject?: string): Guess {
    const { predicate, sense, object: { value } } = attribute;
    const on = value.type === "flag" ? value.on : undefined;
    const hasUnit = value.type === "number" && Boolean(value.unit ?? value.impliedUnit);
    const guess = (words: string[], language: LanguageCode) =>
      this.guesser!.frame({ words, subject }, { type: valueType(value), on, hasUnit }, language);
    if (sense?.label) {
      const label = inLanguage(sense.label, this.language);
      // A list's noun takes its number from its values.
      const noun = predicate.isListed && this.language === "en" ? singularOf(label) : label;
      if (on === undefined) return { noun, frame: phrase("attribute", this.language, noun) };
      const read = guess(noun.split(" "), this.language);
      return this.language === "en" ? asFlag(read, noun.split(" "), on) : read;
    }
    if (!predicate.isColumn || /[가-힣]/.test(predicate.words.join(""))) {
      const words = this.language === "en" ? predicate.gloss ?? predicate.words : predicate.words;
      return guess(words, this.language);
    }
    const listed = this.language === "ko" && on === undefined && value.type !== "node" &&
      this.guesser!.listedNoun(predicate.words.join(" "));
    if (listed && valueType(value) !== "date") {
      return { noun: listed, frame: phrase("attribute", "ko", listed) };
    }
    const english = asColumn(guess(predicate.words, "en"), attribute);
    if (this.language === "en") return english;
    const noun = english.noun && value.type !== "node" &&
      this.guesser!.koreanNoun(
        headLast(english.noun),
        predicate.domains,
      );
    if (on !== undefined) {
      const label = this.#flagLabel(predicate) ?? noun;
      const read = guess(label ? [label] : predicate.words, "ko");
      // A word that stayed in English may be a thing, a state or a deed.
      const isUnread = /[a-z]{3}/.test(read.frame);
      return isUnread ? { frame: markedFrame(predicate.words.join(" "), on, "ko") } : read;
    }
    return noun ? { noun, frame: phrase("attribute", "ko", noun) } : guess(predicate.words, "ko");
  }

  /** Korean names a flag by a thing and then its state, which is safer than a guessed clause. */
  #flagLabel({ words, domains }: Predicate): string | undefined {
    const text = words.join(" ").replace(/^is | (yn|flag)$/g, "");
    const whole = this.guesser!.listedNoun(text);
    if (whole) return whole;
    for (const [pattern, state] of FLAG_STATES) {
      const thing = pattern.exec(text)?.[1];
      if (thing) return `${this.guesser!.koreanNoun(thing, domains)} ${state}`;
    }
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
    const { value } = attribute.object;
    if (
      this.language === "en" && attribute.predicate.isColumn && isTally(attribute) &&
      attribute.predicate.words.some(isPlural) && !/\b(number|count|quantity|total)\b/.test(noun)
    ) {
      return `number of ${attribute.predicate.words.join(" ")}`;
    }
    if (!own && attribute.predicate.isColumn && value.type === "date" && !noun.endsWith(" due")) {
      return value.time
        ? noun.replace(/(?<=^(start|end) )date$/, "time").replace(/(?<=^..)일$/, " 일시")
        : noun.replace(/ time$/, " date").replace(/ 시[간각]$/, "일");
    }
    if (/ due$/.test(noun) && value.type === "date") return `${noun} date`;
    const isTime = !own && value.type === "time";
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
    const frame = sense!.id === "occupation" && value.type === "name"
      ? phrase("class", language)
      : sense![language];
    if (frame === undefined) {
      return language === "en" && !attribute.predicate.isColumn &&
          isMeasure(attribute, circumstances)
        ? phrase("measure", language, `${indefiniteArticle(noun)} ${noun}`)
        : phrase("attribute", language, noun);
    }
    const usual = new RegExp(`(?<=^\\{s\\}의 )${RegExp.escape(sense!.noun[1])}(?=[은는] )`);
    return language === "ko" ? frame.replace(usual, () => noun) : frame;
  }
}
