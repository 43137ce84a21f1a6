/** WebNLG's XML: each `<lex>` of an `<entry>` is one example of the entry's `<mtriple>`s. */
import { SaxesParser } from "saxes";
import { UnreadableFile } from "./errors.ts";
import { MAX_RECORD_CHARACTERS, type RawRecord } from "./record.ts";

const MAX_DEPTH = 32;

interface Entry {
  line: number;
  category?: string;
  triples: string[];
  texts: { line: number; text: string }[];
}

export async function* readWebNlg(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  const parser = new SaxesParser();
  const records: RawRecord[] = [];
  const open: { line: number; text: string }[] = [];
  let entry: Entry | undefined;
  let lastEntryEnd = 0;
  const refuse = (cause: string) => {
    throw new UnreadableFile(`line ${parser.line}: ${cause}`);
  };
  const append = (piece: string) => {
    if (open.length) open.at(-1)!.text += piece;
  };

  parser.on("error", (error) => refuse(`bad XML: ${error.message.replace(/^[\d:]+ /, "")}`));
  parser.on("text", append);
  parser.on("cdata", append);
  parser.on("opentag", ({ name, attributes }) => {
    const line = parser.line;
    if (open.push({ line, text: "" }) > MAX_DEPTH) refuse(`nested over ${MAX_DEPTH} deep`);
    if (name === "entry") entry = { line, category: attributes.category, triples: [], texts: [] };
  });
  parser.on("closetag", ({ name }) => {
    const element = open.pop()!;
    if (!entry) return;
    if (name === "mtriple") entry.triples.push(element.text);
    else if (name === "lex") entry.texts.push(element);
    // The enriched releases wrap the words of a <lex> in <text>.
    else if (name === "text") append(element.text);
    else if (name === "entry") {
      for (const record of examplesOf(entry)) records.push(record);
      entry = undefined;
      lastEntryEnd = parser.position;
      if (open.length) open.at(-1)!.text = "";
    }
  });

  let written = 0;
  for await (const piece of text) {
    parser.write(piece);
    if ((written += piece.length) - lastEntryEnd > MAX_RECORD_CHARACTERS) {
      refuse(`no <entry> ends within ${MAX_RECORD_CHARACTERS} characters, the limit`);
    }
    yield records.splice(0);
  }
  parser.close();
}

function examplesOf({ line, category, triples, texts }: Entry): RawRecord[] {
  if (!texts.length) return [{ line, reason: "the entry has no <lex>" }];
  const parts = triples.map((triple) => triple.trim().split(/\s+\|\s+/));
  if (parts.some((part) => part.length < 3)) {
    return [{ line, reason: "an <mtriple> is not of the form subject | predicate | object" }];
  }
  const graph = parts.map(([subject, predicate, ...object]) => (
    { subject, predicate, object: object.join(" | ") }
  ));
  return texts.map(({ line, text }) => (
    { line, category, value: { triples: graph, text: text.trim() } }
  ));
}
