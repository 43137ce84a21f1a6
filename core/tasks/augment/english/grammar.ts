/** Which English words can be replaced, and how what stands around them is kept right. */
import pluralize from "pluralize";
import massNouns from "wink-lexicon/src/uncountable-nouns.js";
import { type PartOfSpeech, PARTS_OF_SPEECH } from "../../../formats/lexicon/example.ts";
import { capitalise, indefiniteArticle } from "../../../text/english/articles.ts";
import { isPlural, singularOf } from "../../../text/english/inflection.ts";
import { classesOf, type Tag, tag, type Token } from "../../../text/english/tagger.ts";
import { tagsOf } from "../../../text/english/tags.ts";
import { PARTICLES } from "../../../text/english/words.ts";
import type { Edit, Span } from "../../../text/edits.ts";
import { memoised } from "../../../text/memoised.ts";
import type { Grammar, Lemma, Slot } from "../grammar.ts";
import { joined, synonymsOf } from "../lexicon.ts";
import { ruleSet } from "../rules.ts";
import { type Form, inflect, readingsOf } from "./inflection.ts";
import written from "./paraphrases.json" with { type: "json" };
import { phrases, wordnet } from "./wordnet.ts";

const NEGATION =
  /\b(not|no|never|nor|neither|none|nothing|nobody|nowhere|cannot|without|hardly|scarcely|barely)\b|n['’]t\b/gi;

const OPPOSED_STARTS = ["in out", "in ex", "im ex", "up down", "over under", "max min", "in de"];
/** A word that touches anything else is part of an address, of code or of markup. */
const OPENS = /(^|\s|--|[—>|])["'“‘([*]*$/;
const CLOSES = /^["'”’)\]*.,;:!?…]*($|\s|--|[—<|])/;
/** Marks and tags may stand between it and its word. After a word, a capital A is a name. */
const ARTICLE = /((?<![\p{L}\p{N}'’-])an?|(?<![\p{L}\p{N}] ?)An?)\s+(?:["'“‘([*]|<[^<>]*>)*$/u;

const negations = (sentence: string) => sentence.match(NEGATION)?.length ?? 0;
const isOneOf = (token: Token | undefined, ...tags: Tag[]) => tags.includes(token?.tag ?? "mark");
const verbReadingsOf = memoised((word) => readingsOf(word, "verb"));
const isMass = (noun: string) => noun in massNouns || pluralize.plural(noun) === noun;

function isInPhrase(tokens: Token[], at: number, lemma: string): boolean {
  const [before, { text }, after] = [tokens[at - 1]?.text, tokens[at], tokens[at + 1]?.text ?? ""];
  return [text, lemma].some((own) =>
    phrases.has(`${before} ${own}`) || phrases.has(`${own} ${after}`) ||
    phrases.has(`${own} ${pluralize.singular(after)}`)
  );
}

/** Whether another word of its class would fit: complements and compounds belong to one word. */
function isFree(tokens: Token[], at: number): boolean {
  const [before, own, after, further] = [-1, 0, 1, 2].map((step) => tokens[at + step]);
  switch (own.tag) {
    case "noun":
      return !isOneOf(before, "noun", "name", "unsure") &&
        !isOneOf(after, "noun", "name", "unsure", "number") &&
        (isPlural(own.text) || !isOneOf(before, "preposition", "to"));
    case "adjective":
      return !isOneOf(after, "preposition", "to", "determiner", "subject", "name") &&
          after?.text !== "that" ||
        after?.text === "than";
    case "verb": {
      const rest = tokens.slice(at + 1, at + 5);
      const isPronoun = isOneOf(after, "object", "subject", "name") || after?.text === "her";
      return !isOneOf(after, "preposition", "to", "joiner", "verb", "unsure", "adverb", "be") &&
        !(isPronoun && !isOneOf(further, "mark", "preposition", "joiner", "adverb")) &&
        !rest.some(({ text, tag }, step) =>
          PARTICLES.has(text) || tag === "to" && isOneOf(rest[step + 1], "verb", "be", "have")
        );
    }
    default:
      return true;
  }
}

/** A capital at the start of a sentence may as well be a name's: Bill, Rose, Happy. */
function mayBeName({ text, tag }: Token, after: Token | undefined): boolean {
  if (tag === "noun") return !isPlural(text) || tagsOf(pluralize.singular(text)).length === 0;
  if (tag === "verb") return !isOneOf(after, "determiner", "object");
  return tag === "adjective" ? !isOneOf(after, "noun", "mark") : tagsOf(text).length === 0;
}

/** Of the forms that are spelled alike, the one that the words before it ask for. */
function formAt(tokens: Token[], at: number, forms: Form[]): Form | undefined {
  if (forms.length === 1) return forms[0];
  const before = tokens.slice(0, at).findLast((each) => !isOneOf(each, "adverb", "negation"));
  if (isOneOf(before, "be", "have")) return forms.find((form) => form === "participle");
  const isCommand = !before || before.text === "please";
  if (isCommand || isOneOf(before, "modal", "to")) return forms.find((form) => form === "base");
  return forms.includes("base") ? undefined : forms.find((form) => form === "past");
}

/** A noun with no determiner needs a mass noun in its place, and one after `a` a count noun. */
function countsAlike(tokens: Token[], at: number, form: Form, target: string): boolean {
  const before = tokens.slice(0, at).findLast((each) =>
    !isOneOf(each, "adjective", "adverb", "degree")
  );
  if (form === "plural" || /^(an?|one|each|every|another)$/.test(before?.text ?? "")) {
    return !isMass(target) || isMass(tokens[at].text);
  }
  return isOneOf(before, "determiner") || isMass(target) || !isMass(tokens[at].text);
}

/** Not part of an address or of code, and not a word that is quoted as a word. */
function isProse(sentence: string, { start, end }: Span): boolean {
  const [left, right] = [sentence.slice(0, start), sentence.slice(end)];
  const isMentioned = /["'“‘]$/.test(left) && /^[.,]?["'”’]/.test(right);
  return OPENS.test(left.slice(-8)) && CLOSES.test(right) && !isMentioned;
}

function edit(sentence: string, span: Span, words: string): Edit | undefined {
  const { start, end } = span;
  if (!isProse(sentence, span)) return;
  const old = sentence.slice(start, end);
  let word = sentence.includes("’") ? words.replaceAll("'", "’") : words;
  if (/\bI\b/.test(old)) word = word.replace(/\bi\b/g, "I");
  // `I` has its capital anywhere.
  const isCapital = /^[A-Z]/.test(old) &&
    !(/^I\b/.test(old) && /[\w,;] $/.test(sentence.slice(0, start)));
  const text = isCapital ? capitalise(word) : word;
  const [whole, article] = ARTICLE.exec(sentence.slice(0, start)) ?? [];
  const wanted = indefiniteArticle(word);
  if (!whole || article.length === wanted.length) return { start, end, text };
  const repaired = article[0] + wanted.slice(1) + whole.slice(article.length);
  return { start: start - whole.length, end, text: repaired + text };
}

function slots(sentence: string, isWanted: (lemma: Lemma) => boolean): Slot[] {
  const tokens = tag(sentence);
  return tokens.flatMap((token, at): Slot[] => {
    const { text, start, end } = token;
    const pos = token.tag as PartOfSpeech;
    if (!PARTS_OF_SPEECH.includes(pos) || !/^[a-z]+$/.test(text) || negations(text)) return [];
    const [left, right] = [sentence.slice(0, start), sentence.slice(end)];
    if (!isFree(tokens, at) || /[A-Z]/.test(sentence[start]) && mayBeName(token, tokens[at + 1])) {
      return [];
    }
    const reading = readingsOf(text, pos).find(({ lemma }) => isWanted({ word: lemma, pos }));
    const form = reading && formAt(tokens, at, reading.forms);
    if (!reading || !form || isInPhrase(tokens, at, reading.lemma)) return [];
    return [{
      word: reading.lemma,
      pos,
      negated: negations(left.split(/[,;:]/).at(-1) + right.split(/[,;:]/)[0]) > 0,
      fill(target) {
        const word = inflect(target, form);
        const isRepeated = tokens.slice(Math.max(0, at - 2), at + 3).some(({ text }) =>
          text === word
        );
        if (!word || isRepeated || negations(word)) return undefined;
        if (pos === "noun" && !countsAlike(tokens, at, form, target)) return undefined;
        return edit(sentence, token, word);
      },
    }];
  });
}

/** The lexicon has few names, so a first word that it lacks is taken for one. */
function keepsCapital(written: string, isFirst: boolean): boolean {
  if (!/[A-Z]/.test(written) || /^I\b/.test(written)) return false;
  if (!isFirst || /.[A-Z]/.test(written)) return true;
  const word = written.toLowerCase().replace(/n?['’].*/, "");
  return [word, `${word}n`, singularOf(word)].flatMap(tagsOf).every((tag) => tag.startsWith("NNP"));
}

/** A first word that can be a verb, and has an object or no other verb to compete with. */
function isCommand([first, ...rest]: Token[]): boolean {
  if (
    !tagsOf(first.text).includes("VB") || !isOneOf(first, "verb", "noun", "adjective", "unsure")
  ) return false;
  return first.tag === "verb" && !isOneOf(rest[0], "be", "have", "modal") ||
    isOneOf(rest[0], "determiner", "object") ||
    rest.length > 1 &&
      !rest.some((each) =>
        isOneOf(each, "be", "have", "modal", "verb", "mark") || each.text === "of"
      );
}

function tokens(sentence: string) {
  const all = tag(sentence);
  const opening = all.findIndex(({ tag }) => tag !== "mark");
  return all.map((token, at) => {
    const mayBeVerb = !isOneOf(all[at - 1], "determiner", "adjective", "number");
    const readings = mayBeVerb ? verbReadingsOf(token.text) : [];
    const written = sentence.slice(token.start, token.end);
    const isName = keepsCapital(written, at === opening);
    const own = at === opening && !/\bplease\b/i.test(sentence) && isCommand(all.slice(at))
      ? "command"
      : token.tag;
    return {
      ...token,
      text: isName ? written.replaceAll("’", "'") : token.text,
      tag: isName && own !== "determiner" ? "name" : own,
      verbs: readings.map(({ lemma }) => lemma),
      inflect(verb: string, target: string) {
        const form = formAt(all, at, readings.find(({ lemma }) => lemma === verb)!.forms);
        return form && inflect(target, form);
      },
    };
  });
}

function lookOpposed(a: string, b: string): boolean {
  const opposes = (word: string, other: string) =>
    other.endsWith(word) &&
      /^(un|i[nmlr]|dis|non|anti|mis|ab)$/.test(other.slice(0, -word.length)) ||
    word.endsWith("ful") && other === word.replace(/ful$/, "less") ||
    OPPOSED_STARTS.map((pair) => pair.split(" ")).some(([one, opposite]) =>
      word.startsWith(one) && other === opposite + word.slice(one.length)
    );
  return opposes(a, b) || opposes(b, a);
}

export const english: Grammar = {
  builtIn: joined(synonymsOf(written.synonyms), wordnet),
  tokens,
  edit,
  phrases: ruleSet({ tokens, edit }, written.phrases, written.classes),
  forms: ruleSet({ tokens, edit }, written.forms, written.classes),
  slots,
  isNoun: (word) => /^[a-z]{2,}$/.test(word) && classesOf(word)[0] === "noun" && !isPlural(word),
  rootOf: (word) => word,
  lookOpposed,
  negations,
};
