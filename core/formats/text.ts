/** Raw text: plain, in JSON, or a column of a table. */
import { jsonReader } from "./json-array.ts";
import { linesOf } from "./lines.ts";
import type { ReaderOptions } from "./reader-options.ts";
import { MAX_RECORD_CHARACTERS, type RawRecord, type Reader } from "./record.ts";
import { tableReader } from "./tables/table.ts";

const COLUMNS = { text: "sentence document content body 텍스트 문장 본문 내용 문서".split(" ") };
const MAX_JOINED = 5_000;

/** Each line is an example, but one that was wrapped in mid-sentence is joined to the next. */
async function* readPlainText(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  let line = 0;
  let last: { line: number; value: { text: string } } | undefined;
  for await (const rows of linesOf(text, MAX_RECORD_CHARACTERS)) {
    const records: RawRecord[] = [];
    for (const row of rows) {
      const [before, own] = [last?.value.text ?? "", row.trim()];
      line++;
      if (
        before.length < MAX_JOINED && /[\p{L},]/u.test(before.slice(-1)) && /^\p{Ll}/u.test(own)
      ) {
        last!.value.text += ` ${own}`;
        continue;
      }
      if (last) records.push(last);
      last = own ? { line, value: { text: own } } : undefined;
    }
    yield records;
  }
  if (last) yield [last];
}

/** Prose has commas too, so only its name or an option shows a file to be a table. */
export function textReader(
  { head, name }: { head: string; name: string },
  options: ReaderOptions,
): Reader {
  const isTable = options.text_column !== undefined || /\.(csv|tsv|xlsx)(\.gz)?$/i.test(name);
  return jsonReader(head) ??
    (isTable ? tableReader(COLUMNS, { text: options.text_column }) : readPlainText);
}
