/** What may vary in each kind of example, and what must stay for its labels to hold. */
import type { CorpusKind, ExampleOf } from "../../formats/examples.ts";
import type { QuestionExample } from "../../formats/questions/example.ts";
import { fixedSpans } from "../../formats/questions/markup.ts";
import { applyEdits, type Edit, moveSpan, type Span } from "../../text/edits.ts";

export interface Field {
  text: string;
  protect: Span[];
  /** A name or a phrase, which rules for whole sentences would misread. */
  isFragment?: boolean;
}

export interface Variable<Example> {
  fields: Field[];
  /** The example with each field edited. Undefined if that would spoil it. */
  rebuild(edits: Edit[][], variant: number): Example | undefined;
}

/** Where any of `parts` occurs in a text, in whatever letter case. */
function spansOf(text: string, parts: string[]): Span[] {
  if (parts.length === 0) return [];
  const literals = parts.flatMap((part) => [part.normalize("NFC"), part.normalize("NFD")])
    .sort((a, b) => b.length - a.length).map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${[...new Set(literals)].join("|")})`, "giu");
  return [...text.matchAll(pattern)]
    .map(({ 0: match, index }) => ({ start: index, end: index + match.length }));
}

function oneField<Key extends string, Example extends Record<Key, string>>(
  example: Example,
  key: Key,
  protect: Span[] = [],
): Variable<Example> {
  return {
    fields: [{ text: example[key], protect, isFragment: key !== "text" }],
    rebuild: ([edits]) => ({ ...example, [key]: applyEdits(example[key], edits) }),
  };
}

const QUOTED = /(?<![\p{L}\p{N}])["'“‘]([^"'“”‘’\n]{1,200})["'”’]/gu;
/** Options this short tend to be single things, and two of them may be near synonyms. */
const SHORT_OPTION = 30;

const wordsOf = (text: string) => text.normalize().toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const isAmong = (option: string, options: string[]) =>
  options.some((other) => String(wordsOf(other)) === String(wordsOf(option)));

/** Markup stays, and so do words that the question quotes or that a short option names. */
function question(example: QuestionExample): Variable<QuestionExample> {
  const { question, passages, options } = example;
  const quoted = [question, ...options].flatMap((text) => [...text.matchAll(QUOTED)])
    .map(([, inside]) => inside);
  const named = options.filter(({ length }) => length <= SHORT_OPTION).flatMap(wordsOf)
    .filter((word) => word.length > (/[가-힣]/.test(word) ? 1 : 3));
  const texts = [question, ...passages.map(({ text }) => text), ...options];
  return {
    fields: texts.map((text, index) => ({
      text,
      protect: [...fixedSpans(text), ...spansOf(text, [...quoted, ...named])],
      isFragment: index > passages.length,
    })),
    rebuild(edits) {
      const [asked, ...rest] = texts.map((text, index) => applyEdits(text, edits[index]));
      const varied = rest.slice(passages.length);
      const clashes = (option: string, index: number) =>
        option !== options[index] &&
        isAmong(option, [...options.toSpliced(index, 1), ...varied.toSpliced(index, 1)]);
      return {
        ...example,
        question: asked,
        passages: passages.map((passage, index) => ({ ...passage, text: rest[index] })),
        options: varied.map((option, index) => clashes(option, index) ? options[index] : option),
      };
    },
  };
}

const NEGATIVE =
  /\b(not|never|except|false|incorrect|untrue)\b|n['’]t\b|않[은는]|아닌|없는|틀린|먼 것/i;

/** The right option's opposite takes the place of a wrong option, a different one each time. */
export function withWrongOption(example: QuestionExample, seed: number): Variable<QuestionExample> {
  const { question, passages, options, answer } = example;
  const asksForFalsehood = NEGATIVE.test(question.normalize());
  const right = options[answer];
  const stated = ` ${passages.map(({ text }) => wordsOf(text).join(" ")).join(" ")} `;
  return {
    fields: [{ text: right, protect: fixedSpans(right) }],
    rebuild([edits], variant) {
      const wrong = applyEdits(right, edits);
      // What the passage also says may be right as well, and so may a second falsehood.
      if (asksForFalsehood) return;
      if (isAmong(wrong, options) || stated.includes(` ${wordsOf(wrong).join(" ")} `)) return;
      const place = (answer + 1 + (seed + variant) % (options.length - 1)) % options.length;
      return { ...example, options: options.with(place, wrong) };
    },
  };
}

export const VARIABLES: {
  [Kind in CorpusKind]: (example: ExampleOf<Kind>) => Variable<ExampleOf<Kind>>;
} = {
  "graph-to-text"(example) {
    const entities = example.triples.flatMap(({ subject, object }) => [subject, object]);
    // Word by word, since a text may spell an entity its own way.
    const words = entities.flatMap(wordsOf).filter((word) => !/^[a-z]{1,2}$/.test(word));
    return oneField(example, "text", spansOf(example.text, words));
  },
  relations: (example) => ({
    fields: [{ text: example.text, protect: example.entities }],
    rebuild: ([edits]) => ({
      ...example,
      text: applyEdits(example.text, edits),
      entities: example.entities.map((entity) => moveSpan(entity, edits)),
      relations: example.relations.map((relation) =>
        relation.evidence
          ? { ...relation, evidence: relation.evidence.map((span) => moveSpan(span, edits)) }
          : relation
      ),
    }),
  }),
  "labelled-text": (example) => oneField(example, "text"),
  questions: question,
  triples: (example) => oneField(example, "object"),
  text: (example) => oneField(example, "text"),
  parallel: (example) => oneField(example, "text"),
  lexicon(example) {
    const { fields, rebuild } = oneField(example, "target");
    return {
      fields,
      rebuild: (edits, variant) =>
        [rebuild(edits, variant)].find((link) => link?.target !== example.word),
    };
  },
};
