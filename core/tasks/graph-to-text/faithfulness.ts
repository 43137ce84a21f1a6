/** Finds what a text leaves out or makes up, from the text alone: it trusts no list of mentions. */
import { entitiesOf, type Entity, type Fact } from "./graph/graph.ts";
import { placeNamed } from "./lexicon/values.ts";
import type { Language, Reader } from "./wording/language.ts";

export interface Faults {
  omitted: Entity[];
  /** Names and numbers that no triple gave. */
  invented: string[];
}

const wordsOf = (text: string) => text.normalize("NFC").toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

export function readFaults(
  language: Language,
  reader: Reader,
  text: string,
  facts: Fact[],
): Faults {
  const sentences = reader.sentences(text, facts);
  const mentioned = new Set(
    sentences.flat().flatMap((piece) => typeof piece === "string" ? [] : [piece.entity]),
  );
  const lowered = text.toLowerCase();
  const given = new Set<string>();
  for (const fact of facts) {
    const { words, gloss = [], unit = "" } = fact.predicate;
    for (const word of wordsOf([...words, ...gloss, unit].join(" "))) given.add(word);
    for (const entity of [fact.subject, fact.object]) {
      const spelled = language.spell(entity, fact);
      // "a Swedish film" names Sweden.
      const forms = [spelled, placeNamed(spelled)?.adjective ?? spelled];
      for (const word of forms.flatMap(wordsOf)) given.add(word);
      // The reader gives a stretch of text to one entity, though two may be spelled alike.
      if (forms.some((form) => lowered.includes(form.toLowerCase()))) mentioned.add(entity);
    }
  }
  const invented = sentences.flatMap((sentence) =>
    sentence.filter((piece, index): piece is string =>
      typeof piece === "string" && (index === 0 ? /^\d/ : /^[\p{Lu}\d]/u).test(piece) &&
      !wordsOf(piece).every((word) => given.has(word))
    )
  );
  // `true` and `false` are said with a verb ("is active"), not named.
  const omitted = entitiesOf(facts).filter((e) => !mentioned.has(e) && e.value.type !== "flag");
  return { omitted, invented };
}
