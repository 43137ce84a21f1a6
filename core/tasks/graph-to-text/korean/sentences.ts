/** Turns the network's Korean clauses into sentences for the realiser. */
import { spellValue } from "../graph/spell.ts";
import { asInCorpus } from "../wording/traits.ts";
import type { Phrase, Sentence } from "../realising/phrase.ts";
import { type Clause, OBJECT, PHRASE, SUBJECT } from "../wording/language.ts";

/** A word that starts with a hyphen attaches to the one before it. */
function phrasesOf({ fact, body, phrasing }: Clause, objects: Phrase[]): Phrase[] {
  const words = body.flatMap((word) => word === PHRASE ? phrasing!.phrase.split(" ") : word);
  return words.flatMap((word): Phrase[] => {
    if (word === SUBJECT) return [" ", { entity: fact.subject }];
    if (word === OBJECT) return [" ", { items: objects }];
    return [/^-[가-힣]/.test(word) ? word.slice(1) : ` ${word}`];
  });
}

function valueOf({ fact: { object }, phrasing }: Clause): Phrase {
  const isBare = !phrasing && object.value.type === "number";
  return { entity: object, text: isBare ? spellValue(asInCorpus(object.value), "ko") : undefined };
}

export function sentencesOf(clauses: Clause[]): Sentence[] {
  const sentences: Sentence[] = [];
  clauses.forEach((clause, index) => {
    if (clause.link.role === "list") return;
    const objects = [valueOf(clause)];
    for (let next = index + 1; clauses[next]?.link.role === "list"; next++) {
      objects.push(valueOf(clauses[next]));
    }
    if (clause.link.role !== "coordinate") sentences.push([]);
    const rest = phrasesOf(clause, objects);
    sentences.at(-1)!.push({ subject: clause.fact.subject, lead: "free", rest });
  });
  return sentences;
}
