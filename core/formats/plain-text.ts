import { linesOf } from "./lines.ts";
import { MAX_RECORD_CHARACTERS, type RawRecord } from "./record.ts";

const MAX_JOINED = 5_000;

/** Each line is an example, but one that was wrapped in mid-sentence is joined to the next. */
export async function* readPlainText(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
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
