/** Finds how predicates are worded: in the lexicon, in texts of triples, and in running text. */
import type { Triple } from "../../../../formats/examples.ts";
import { AUXILIARIES } from "../../../../text/english/words.ts";
import { baseParticle, particleAfter } from "../../../../text/korean/particles.ts";
import { sentences } from "../../../../text/sentences.ts";
import { readInput } from "../../graph/graph.ts";
import { splitWords } from "../../graph/predicate.ts";
import { valueType } from "../../graph/spell.ts";
import { allConcepts } from "../../lexicon/concepts.ts";
import type { Sense } from "../../lexicon/entry.ts";
import { phrase, type ValueType } from "../candidate.ts";
import { isKorean } from "../guesser.ts";
import { verbFrame } from "../korean/candidates.ts";
import type { Wording } from "./examples.ts";

const TYPES = new Map(Object.entries({
  date: "date",
  money: "money",
  count: "number",
  percent: "number",
  duration: "duration",
  code: "code",
  text: "text",
}));

function valueOf({ object, unit, en, if: condition }: Sense): ValueType {
  const [on] = condition?.is ?? [];
  if (typeof on === "boolean") return { type: "flag", on };
  const implied = en?.includes("{when o}") ? "date" : unit ? "number" : "name";
  return { type: condition?.value?.[0] ?? TYPES.get(object ?? "") ?? implied };
}

/** Each spelling of each concept, with each of the frames that were written for it. */
export function lexiconWordings(): Wording[] {
  return allConcepts().flatMap((concept) => {
    const senses = [concept, ...(concept.senses ?? []).map((sense) => ({ ...concept, ...sense }))];
    return [concept.id, ...concept.names ?? []].map(splitWords).flatMap((words) =>
      senses.flatMap((sense) => {
        const text = (isKorean(words) ? sense.ko : sense.en)?.split(" // ")[0];
        return text ? { predicate: { words }, value: valueOf(sense), text, isExact: true } : [];
      })
    );
  });
}

const MAX_TRIPLES = 10;
/** Beyond its names and its predicate, a sentence with more words than this states other things. */
const MAX_OTHER_WORDS = 9;

const pattern = (name: string) =>
  new RegExp(RegExp.escape(name.replaceAll("_", " ").replace(/^"|"$/g, "")), "i");

/** The sentences that state one of the triples and little else. */
export function statedWordings({ triples, text }: { triples: Triple[]; text: string }): Wording[] {
  if (triples.length > MAX_TRIPLES || isKorean([text])) return [];
  const spans = triples.length === 1
    ? [text]
    : sentences(text).map(({ start, end }) => text.slice(start, end));
  return triples.flatMap((triple) => {
    const [fact] = readInput({ triples: [triple] }).facts;
    if (fact === undefined) return [];
    const { predicate: { words }, object: { value } } = fact;
    const on = value.type === "flag" ? value.on : undefined;
    const hasUnit = value.type === "number" && value.unit !== undefined;
    const [subject, object] = [triple.subject, triple.object].map(pattern);
    return spans.map((span) => span.replace(subject, "{s}").replace(object, "{o}"))
      .filter((text) => text.includes("{s}") && (on !== undefined || text.includes("{o}")))
      .filter((text) => text.split(" ").length <= 2 + words.length + MAX_OTHER_WORDS)
      .map((text) => ({
        predicate: { words },
        value: { type: valueType(value), on, hasUnit },
        text,
      }));
  });
}

/** "She was appointed to", "which is a member of", "It opened in 1990". */
const ENGLISH_CLAUSE =
  /\b([Hh]e|[Ss]he|who|It|which) (?:(is|was) )?(?:(?:also|then|later|first|\w+ly) )?(?:(an?|the) )?([a-z]{3,}) (in|on|at|to|for|from|with|by|into|as|of|against) (?=((?:\d\d? )?(?:[A-Z][a-z]+ )?(?:\d\d? ?, )?\d{4}\b)?)/g;
/** A word with its particle, and the verb that follows. */
const KOREAN_CLAUSE =
  /([가-힣]+?)(에 의해|으로부터|로부터|에게|에서|으로|에|로|을|를|과|와) ([가-힣]+?)(하였|하고|하여|하며|하는|한다|했|되었|되어|되고|되며|되는|된다|됐|받았|받고|받는|받아|다(?=[. ]))/g;

/** When or how, which any verb may have. */
const ADVERBIAL = /[년월일시초말중후전때번만기경세]에$|(적|음|유|일|분|세|례|대|시)으?로$/;

function englishClauses(text: string): Wording[] {
  return [...text.matchAll(ENGLISH_CLAUSE)].flatMap(
    ([, pronoun, be, article, head, preposition, date]) => {
      if (AUXILIARIES.has(head) || article && !be) return [];
      const isWhen = date !== undefined && /^(in|on)$/.test(preposition);

      const text = phrase(
        "{s}",
        be && "is",
        article,
        head,
        isWhen ? "{when o}" : `${preposition} {o}`,
      );
      const value = { type: date ? "date" : "name" };
      // A subject's kind is often unknown, so the clause teaches that case too.
      return [/^(it|which)$/i.test(pronoun) ? "thing" : "person", undefined].map((subject) => (
        {
          predicate: { words: [head, preposition], subject },
          value,
          text,
          isExact: true,
          isMined: true,
        }
      ));
    },
  );
}

function koreanClauses(text: string): Wording[] {
  return [...text.matchAll(KOREAN_CLAUSE)].flatMap(([, noun, particle, root, ending]) => {
    if (particleAfter(noun, particle) !== particle || ADVERBIAL.test(noun + particle)) return [];
    const light = ending === "다"
      ? ""
      : /^[되된됐]/.test(ending)
      ? "되었"
      : ending[0] === "받"
      ? "받았"
      : "했";
    const verb = `${root}${light}다`;
    const text = verbFrame(baseParticle(particle), verb);
    return {
      predicate: { words: [verb] },
      value: { type: "name" },
      text,
      isExact: true,
      isMined: true,
    };
  });
}

/** A clause's own verb and preposition serve as a predicate, whose voice or particle it shows. */
export function minedWordings(text: string): Wording[] {
  return isKorean([text]) ? koreanClauses(text) : englishClauses(text);
}
