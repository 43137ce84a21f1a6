/** The line formats of public relation corpora, which mark entities within the text. */
import { linesOf } from "../lines.ts";
import { attempt, MAX_RECORD_CHARACTERS, type RawRecord } from "../record.ts";
import { type Entity, NO_RELATION, type RelationsExample } from "./example.ts";
import { markedPair } from "./spans.ts";

/** Wikipedia's titles stand in these corpora with underscores for spaces. */
const spaced = (text: string) => text.replaceAll("_", " ");

function fromTags(marked: string, label: string): RelationsExample {
  const offsets = new Map<string, number>();
  let removed = 0;
  const text = marked.replace(/<(\/?e[12])>/g, (tag, name, at) => {
    offsets.set(name, at - removed);
    removed += tag.length;
    return "";
  });
  const [head, tail] = ["e1", "e2"].map((name) => {
    const [start, end] = [offsets.get(name), offsets.get(`/${name}`)];
    if (start === undefined || end === undefined) throw new RangeError(`no <${name}>…</${name}>`);
    return { start, end };
  });
  return markedPair(text, head, tail, label);
}

/** A label and a sentence in either order, or a label, two names and a sentence. */
function fromTagRow(cells: string[]): RelationsExample {
  const at = cells.findIndex((cell) => /<e[12]>/.test(cell));
  if (at < 0) throw new RangeError("no column has a sentence with <e1> and <e2>");
  const label = cells.find((cell, index) => index !== at && !/^\d*$/.test(cell));
  if (!label) throw new RangeError("no column has a label");
  return fromTags(cells.length === 4 && at === 3 ? spaced(cells[at]) : cells[at], label);
}

/** kor-re-gold: a candidate from distant supervision, and whether people agreed with it. */
function fromJudgement([head, tail, label, sentence, , verdict]: string[]): RelationsExample {
  if (verdict !== "yes" && verdict !== "no") throw new RangeError("expected yes or no in column 6");
  const names = new Map([["_sbj_", `<e1>${head}</e1>`], ["_obj_", `<e2>${tail}</e2>`]]);
  const marked = sentence.replace(
    / ?\[\[ (.{1,300}?) \]\] ?/g,
    (_, link) => names.get(link) ?? link,
  );
  const example = fromTags(spaced(marked).trim(), verdict === "yes" ? label : NO_RELATION);
  if (verdict === "no") example.relations[0].candidate = label;
  return example;
}

/** SemEval-2010's records, `<e1>` TSV and kor-re-gold. */
export async function* readMarkedPairs(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  let line = 0;
  /** A SemEval sentence, whose label is on the next line. */
  let waiting: string | undefined;
  const unlabelled = () => ({ line: line - 1, reason: "the next line holds no label" });
  function read(row: string): RawRecord[] {
    const [sentence, cells] = [waiting, row.split("\t").map((cell) => cell.trim())];
    waiting = /^\d+\t"(.*)"\s*$/.exec(row)?.[1];
    if (sentence !== undefined) {
      const hasLabel = cells.length === 1 && cells[0];
      return [hasLabel ? attempt(line - 1, () => fromTags(sentence, cells[0])) : unlabelled()];
    }
    if (waiting !== undefined || !row.trim() || row.startsWith("Comment:")) return [];
    return [attempt(line, () => row.includes("_sbj_") ? fromJudgement(cells) : fromTagRow(cells))];
  }
  for await (const rows of linesOf(text, MAX_RECORD_CHARACTERS)) {
    yield rows.flatMap((row) => (line++, read(row)));
  }
  if (waiting !== undefined) yield [{ ...unlabelled(), line }];
}

/** KLUE-NER's types under KLUE-RE's names, so that one model can learn from both. */
const KLUE_TYPES = new Map(
  Object.entries({ PS: "PER", LC: "LOC", OG: "ORG", DT: "DAT", TI: "TIM", QT: "NOH" }),
);

/** KLUE-NER: a character and its BIO tag on each line, and a blank line after a sentence. */
export async function* readKlueNer(source: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  let [line, first, text, fault] = [0, 0, "", ""];
  let entities: Entity[] = [];
  function endSentence(): RawRecord[] {
    const value = { text, entities, relations: [], partial: ["relations"] };
    const records = fault ? [{ line: first, reason: fault }] : text ? [{ line: first, value }] : [];
    [first, text, fault, entities] = [0, "", "", []];
    return records;
  }
  function read(row: string): RawRecord[] {
    if (!row.trim()) return endSentence();
    if (row.startsWith("##") || fault) return [];
    first ||= line;
    const [, character, place, tag] = /^(.+)\t(?:O|([BI])-(\w+))\s*$/su.exec(row) ?? [];
    if (!character) fault = `line ${line} is not a character, a tab and a BIO tag`;
    else if (text.length > MAX_RECORD_CHARACTERS) fault = "no blank line ends the sentence";
    const [start, end, type] = [
      text.length,
      (text += character).length,
      KLUE_TYPES.get(tag) ?? tag,
    ];
    const last = entities.at(-1);
    if (place === "I" && last?.end === start && last.type === type) last.end = end;
    else if (place) entities.push({ start, end, type });
    return [];
  }
  for await (const rows of linesOf(source, MAX_RECORD_CHARACTERS)) {
    yield rows.flatMap((row) => (line++, read(row)));
  }
  yield endSentence();
}
