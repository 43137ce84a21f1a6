/** Which Korean words can be replaced, by their morphemes. */
import type { Edit, Span } from "../../../text/edits.ts";
import { withFinal } from "../../../text/korean/endings.ts";
import { memoised } from "../../../text/memoised.ts";
import { particleAfter } from "../../../text/korean/particles.ts";
import { reconjugate, withParticles } from "../../../text/korean/reinflection.ts";
import { isParticles, runs, type Word } from "../../../text/words.ts";
import type { Grammar, Lemma, Slot } from "../grammar.ts";
import { joined, synonymsOf } from "../lexicon.ts";
import { ruleSet } from "../rules.ts";
import { analyse, type Morpheme } from "./analyser.ts";
import { lookOpposed, opposites } from "./opposites.ts";
import written from "./paraphrases.json" with { type: "json" };
import { longNegation, otherEnding } from "./restyle.ts";

/** A longer run was typed without spaces, and the analyser mostly guesses at it. */
const MAX_WORD = 12;
const NEGATION =
  /(?<![가-힣])(?:[안못](?![가-힣])|안[되돼됐된됨하해했한]|못[하해했한]|아[니닌닐님닙냐])|[않없]|지 ?(?:말|마[라세])/g;
/** Negations, words that need one, and verbs that are mostly grammar. */
const FIXED =
  /^(안|못|아니|별로|전혀|결코|절대로?|그다지|도무지|도저히|(있|없|않|말|아니|못하|하|되|같)다)$/;
/** Nouns that stand alone as adverbs, and so make no compound with the next. */
const TIMES = /^(오늘|어제|내일|지금|요즘|매일|올해|작년|방금|진짜|정말|완전)$/;
/** Verbs that here stand for "begin to", "wish" or "may". */
const AUXILIARY = /기 시작|면 좋|[도기] 좋/;
const DETACHED_PARTICLE = /^(["'’”)\]*]|<\/\w+>)+\p{sc=Hangul}/u;
const NUMERAL = /^(한|두|세|네|몇|첫|열|스무)$/;
/** Brackets and single quotes mark titles and terms. */
const TITLE = /[《〈<「『‘'[(][^《〈<「『‘'[()\]’』」>〉》]{1,30}[)\]'’』」>〉》]/g;

const isWord = (run?: Word): run is Word =>
  run !== undefined && run.text.length <= MAX_WORD && /^[가-힣]/.test(run.text);
const morphemesOf = memoised(analyse);

/** The analyser cannot tell whether a word in 하다 is a verb or an adjective. */
function lemmasOf(word: string, [first, ...rest]: Morpheme[]): Lemma[] {
  const [next, third] = rest;
  // It takes the past of some adjectives in ㅂ, such as 추웠다, for a noun.
  const misread = [first, ...rest].some(({ text }) => text.includes("웠")) &&
    /^[가-힣]+(?=웠)/.exec(word);
  if (misread) return [{ word: `${withFinal(misread[0], "ㅂ")}다`, pos: "adjective" }];
  if (/^V[VA]$/.test(first.pos) && next?.pos.startsWith("E")) {
    return [{ word: `${first.text}다`, pos: first.pos === "VV" ? "verb" : "adjective" }];
  }
  if (!word.startsWith(first.text)) return [];
  if (/^(NNG|XR)$/.test(first.pos) && /^XS[VA]$/.test(next?.pos) && third?.pos.startsWith("E")) {
    const lemma = `${first.text}${next.text}다`;
    return [{ word: lemma, pos: "verb" }, { word: lemma, pos: "adjective" }];
  }
  if (first.pos === "MAG" && !next) return [{ word, pos: "adverb" }];
  const after = next?.text === "들" && next.pos === "XSN" ? third : next;
  const isWhole = !after || /^(J(?!KV)|VCP)/.test(after.pos);
  return first.pos === "NNG" && isWhole ? [{ word: first.text, pos: "noun" }] : [];
}

/** Part of a compound such as 경제 성장, of a name, or of a count. */
function isBound(before: Word | undefined, own: Morpheme[], after: Word | undefined): boolean {
  if (before && /^[\p{L}\p{N}]/u.test(before.text) && !TIMES.test(before.text)) {
    if (!isWord(before) || NUMERAL.test(before.text)) return true;
    if (/^(NN|NR|XSN)/.test(morphemesOf(before.text).at(-1)!.pos)) return true;
  }
  if (own.length > 1 || !after || !/^[\p{L}\p{N}]/u.test(after.text)) return false;
  // A particle that was typed apart would not be repaired.
  if (isParticles(after.text)) return true;
  const next = isWord(after) ? morphemesOf(after.text)[0] : undefined;
  return !next || /^N/.test(next.pos) || /^(하|되|있|없|같|받)$/.test(next.text);
}

function edit(sentence: string, { start, end }: Span, text: string): Edit | undefined {
  const [left, old] = [sentence.slice(Math.max(0, start - 2), start), sentence.slice(start, end)];
  const right = sentence.slice(end, end + 20);
  // A particle of 3 or Apple, or a word with its gloss.
  if (/[\p{L}\p{N})\]%'’"”@#/·-]$/u.test(left) || /^[\p{L}\p{N}(·-]/u.test(right)) return;
  // A particle beyond a closing quote or tag could not be repaired.
  if (DETACHED_PARTICLE.test(right)) return;
  for (const { 0: title, index } of sentence.matchAll(TITLE)) {
    if (index < start && start < index + title.length && !/^<\/?[a-z]/.test(title)) return;
  }
  return { start, end, text: text.normalize(old === old.normalize() ? "NFC" : "NFD") };
}

function slots(sentence: string, isWanted: (lemma: Lemma) => boolean): Slot[] {
  const all = runs(sentence);
  return all.flatMap((run, at): Slot[] => {
    if (!isWord(run)) return [];
    const { text: word, start, end } = run;
    const [before, after] = [all[at - 1], all[at + 1]];
    const alone = morphemesOf(word);
    const lemmas = lemmasOf(word, alone).filter((each) => !FIXED.test(each.word) && isWanted(each));
    if (lemmas.length === 0) return [];
    if (lemmas[0].pos === "noun" && isBound(before, alone, after)) return [];

    if (lemmas[0].pos !== "noun" && AUXILIARY.test(`${before?.text} ${word}`)) return [];

    // Words are first analysed alone, which can be remembered; their neighbours must then agree.
    const [left, right] = [
      isWord(before) ? `${before.text} ` : "",
      isWord(after) ? after.text : "",
    ];
    const inContext = analyse(`${left}${word} ${right}`).filter((each) =>
      each.start === left.length
    );
    const [reading] = inContext.length > 0 ? lemmasOf(word, inContext) : [];
    if (reading?.word !== lemmas[0].word) return [];

    const negated = negations(`${sentence.slice(0, start)} ${sentence.slice(end)}`) > 0;
    return lemmas.map((lemma) => ({
      ...lemma,
      negated,
      fill(target) {
        const text = FIXED.test(target) ? undefined : inflect(word, inContext, lemma, target);
        return text === undefined ? undefined : edit(sentence, run, text);
      },
    }));
  });
}

function inflect(word: string, morphemes: Morpheme[], lemma: Lemma, target: string) {
  if (lemma.pos === "adverb") return target;
  if (lemma.pos === "noun") {
    return withParticles(lemma.word, word.slice(lemma.word.length), morphemes[1], target);
  }
  if (!/[가-힣]다$/.test(target)) return undefined;
  return reconjugate(word, lemma.pos, lemma.word.slice(0, -1), target.slice(0, -1));
}

function tokens(sentence: string) {
  return runs(sentence).map((run) => {
    const morphemes = isWord(run) ? morphemesOf(run.text) : [];
    const lemmas = morphemes.length > 0 ? lemmasOf(run.text, morphemes) : [];
    return {
      ...run,
      tag: morphemes.map(({ pos }) => pos).join("+"),
      verbs: lemmas.filter(({ pos }) => pos === "verb").map(({ word }) => word),
      inflect: (word: string, target: string) =>
        inflect(run.text, morphemes, { word, pos: "verb" }, target),
    };
  });
}

const writtenForms = ruleSet({ tokens, edit }, written.forms, written.classes);

function forms(sentence: string): Edit[] {
  const all = runs(sentence);
  const [noun, particle] = isWord(all[0]) ? morphemesOf(all[0].text) : [];
  // The topic of a command may be its object, or the listener.
  const hasSubject = particle?.pos === "JKS" && noun.pos !== "NP" ||
    particle?.pos === "JX" && noun.pos === "NNP";
  const restyled = all.flatMap((run, at) => {
    if (!isWord(run)) return [];
    const [before, morphemes] = [all[at - 1], morphemesOf(run.text)];
    const ended = otherEnding(run.text, morphemes, all[at + 1]?.text, hasSubject);
    // In 지 못 하다 the negation is long already.
    const negated = before && !all[at - 2]?.text.endsWith("지") &&
      longNegation(before.text, run.text, morphemes);
    return [
      ended && edit(sentence, run, ended),
      negated && edit(sentence, { start: before.start, end: run.end }, negated),
    ].flatMap((each) => each || []);
  });
  return [...writtenForms(sentence), ...restyled];
}

const negations = (sentence: string) => sentence.normalize().match(NEGATION)?.length ?? 0;

export const korean: Grammar = {
  builtIn: joined(synonymsOf(written.synonyms), opposites),
  tokens,
  edit,
  phrases: ruleSet({ tokens, edit }, written.phrases, written.classes),
  forms,
  slots,
  isNoun: memoised((word) => {
    if (!/^[가-힣]{1,12}$/.test(word)) return false;
    const [first] = analyse(word + particleAfter(word, "을"));
    return first.text === word && first.pos === "NNG";
  }),
  rootOf: (word) => word.replace(/(?<=..)[하되]다$/, ""),
  lookOpposed,
  negations,
};
