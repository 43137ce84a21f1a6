/**
 * Clauses that put a corpus's own pairs of names around other verbs. A corpus of facts alone would
 * teach that any verb between two such names states one.
 */
import type { RelationsExample, Span } from "../../formats/relations/example.ts";
import { particleAfter } from "../../text/korean/particles.ts";
import { languageOf } from "../../text/language.ts";
import type { Language } from "../../text/tokenisers/prune.ts";
import { words } from "../../text/words.ts";
import { isFact } from "./facts.ts";

/** With fewer verbs, a model would learn that those are the only ones that do not count. */
const MIN_VERBS = 20;
const PREPOSITIONS = ["", "", "", " with", " to", " from", " for", " against", " about"];
const PARTICLES = ["를", "를", "와", "에", "에게"];
/** So many letters tell a verb from another, whatever its ending. */
const STEM = { en: 4, ko: 2 };

/** Known words that their endings show to be verbs. A Korean noun is one if it takes 하다. */
function verbsAmong(known: string[], language: Language): string[] {
  if (language === "ko") {
    const stems = known.flatMap((word) =>
      /^([가-힣]{2})(?:하|했|할|해|한다)/.exec(word)?.[1] ?? []
    );
    return [...new Set(stems)].flatMap((stem) => [`${stem}했다`, `${stem}한다`]);
  }
  const all = new Set(known);
  return known.filter((word) => /^[a-z]{3,}ed$/.test(word)).flatMap((
    past,
  ) => [
    past,
    ...[`${past.slice(0, -1)}s`, `${past.slice(0, -2)}s`].filter((form) => all.has(form)),
  ]);
}

export function clauseMaker(known: string[], examples: RelationsExample[]) {
  const text = examples.map(({ text }) => text).join("\n");
  const language = languageOf(text);
  const stemOf = (word: string) => word.toLowerCase().slice(0, STEM[language]);
  // A verb of the corpus may state its relation.
  const used = new Set(words(text).map(({ text }) => stemOf(text)));
  const verbs = verbsAmong(known, language).filter((verb) => !used.has(stemOf(verb)));
  const pairs = examples.flatMap(({ text, entities, relations }) =>
    relations.filter(isFact).map(({ head, tail }) =>
      [head, tail].map((index) => text.slice(entities[index].start, entities[index].end))
    )
  );
  if (verbs.length < MIN_VERBS || pairs.length === 0) return undefined;

  return (random: () => number): { text: string; names: Span[] } => {
    const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
    const [subject, object] = random() < 0.7 ? pick(pairs) : pick(pairs).toReversed();
    const [between, after] = language === "ko"
      ? [
        `${particleAfter(subject, "는")} `,
        `${particleAfter(object, pick(PARTICLES))} ${pick(verbs)}`,
      ]
      : [` ${pick(verbs)}${pick(PREPOSITIONS)} `, ""];
    const start = subject.length + between.length;
    return {
      text: `${subject}${between}${object}${after}.`,
      names: [{ start: 0, end: subject.length }, { start, end: start + object.length }],
    };
  };
}
