/** Raw text: plain, in JSON, or a column of a table. */
import { jsonReader } from "./json-array.ts";
import { linesOf } from "./lines.ts";
import type { ReaderOptions } from "./reader-options.ts";
import {
  attempt,
  mapValues,
  MAX_RECORD_CHARACTERS,
  type RawRecord,
  type Reader,
} from "./record.ts";
import { SEPARATORS } from "./tables/cells.ts";
import { columnFinder } from "./tables/columns.ts";
import { tableReader } from "./tables/table.ts";

const COLUMNS = { text: "sentence document content body 텍스트 문장 본문 내용 문서".split(" ") };
const MAX_JOINED = 5_000;
/** Prose is not wrapped narrower than this. */
const MIN_WRAPPED = 40;

/** Whether `next` goes on with a sentence. Chat has neither the capital nor lines this full. */
function isWrapped(paragraph: string, lastLine: string, next: string): boolean {
  return paragraph.length < MAX_JOINED && /^\P{L}*\p{Lu}/u.test(paragraph) &&
    (lastLine.endsWith(",") || lastLine.length >= MIN_WRAPPED && /[\p{L}\d]$/u.test(lastLine)) &&
    /^\p{Ll}/u.test(next);
}

/** Each line is an example, but one that was wrapped in mid-sentence is joined to the next. */
async function* readPlainText(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  let [line, own] = [0, ""];
  let last: { line: number; value: { text: string } } | undefined;
  for await (const rows of linesOf(text, MAX_RECORD_CHARACTERS)) {
    const records: RawRecord[] = [];
    for (const row of rows) {
      const before = own;
      own = row.trim();
      line++;
      if (last && isWrapped(last.value.text, before, own)) {
        last.value.text += ` ${own}`;
        continue;
      }
      if (last) records.push(last);
      last = own ? { line, value: { text: own } } : undefined;
    }
    yield records;
  }
  if (last) yield [last];
}

/** Whether the first line is short headings, one of them the text's, and the next has as many cells. */
function startsWithHeader(head: string): boolean {
  const [first, second = ""] = head.trim().split(/[\r\n]+/);
  return SEPARATORS.some((separator) => {
    const headings = first.replaceAll('"', "").split(separator);
    return headings.length > 1 && headings.every((each) => /^[^.?!]{0,30}$/.test(each)) &&
      second.split(separator).length >= headings.length &&
      "places" in columnFinder(COLUMNS, {})(headings);
  });
}

/** Prose has commas too, so only its name, a header or an option shows a file to be a table. */
export function textReader(
  { head, name }: { head: string; name: string },
  options: ReaderOptions,
): Reader {
  const isTable = options.text_column !== undefined || /\.(csv|tsv|xlsx)(\.gz)?$/i.test(name) ||
    startsWithHeader(head);
  const [json, named] = [jsonReader(head), { text: options.text_column }];
  if (!json) return isTable ? tableReader(COLUMNS, named) : readPlainText;
  const find = columnFinder(COLUMNS, named);
  return mapValues(json, (row, line) =>
    attempt(line, () => {
      const placing = find(Object.keys(Object(row)));
      if ("reason" in placing) throw new RangeError(placing.reason);
      return { text: Object.values(Object(row))[placing.places[0]] };
    }));
}
