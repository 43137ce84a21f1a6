/** AGENDA's TSV: title, entities, their types, relations by index, and an abstract with placeholders. */
import { linesOf } from "../lines.ts";
import { attempt, MAX_RECORD_CHARACTERS, type RawRecord } from "../record.ts";

/** In the order of the corpus's `relations.vocab`. */
const RELATIONS = [
  "used for",
  "conjunction",
  "feature of",
  "part of",
  "compare",
  "evaluate for",
  "hyponym of",
];
const BRACKETS: Record<string, string> = {
  lrb: "(",
  rrb: ")",
  lsb: "[",
  rsb: "]",
  lcb: "{",
  rcb: "}",
};

export const looksLikeAgenda = (head: string): boolean =>
  /^[^\t\n]*\t[^\t\n]*\t<[a-z]+>/m.test(head);

function example(row: string) {
  const [, names, , links, abstract] = row.split("\t");
  if (abstract === undefined) throw new Error("expected AGENDA's six tab-separated columns");
  const entities = names.split(" ; ");
  function pick(list: string[], index: string, what: string): string {
    if (list[Number(index)] === undefined) throw new Error(`there is no ${what} ${index}`);
    return list[Number(index)];
  }
  const unescape = (text: string) => text.replace(/-([lr][rsc]b)-/g, (_, name) => BRACKETS[name]);
  const entity = (index: string) => unescape(pick(entities, index, "entity"));
  const triples = links.split(" ; ").filter(Boolean).map((link) => {
    const [head, relation, tail] = link.split(" ");
    return {
      subject: entity(head),
      predicate: pick(RELATIONS, relation, "relation"),
      object: entity(tail),
    };
  });
  return {
    triples,
    text: unescape(abstract).replace(/<[a-z]+_(\d+)>/g, (_, index) => entity(index)),
  };
}

export async function* readAgenda(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  let line = 0;
  for await (const rows of linesOf(text, MAX_RECORD_CHARACTERS)) {
    yield rows.flatMap((row) => (line++, row.trim() ? [attempt(line, () => example(row))] : []));
  }
}
