import { linesOf } from "./lines.ts";
import { MAX_RECORD_CHARACTERS, type RawRecord } from "./record.ts";

/** One JSON value a line. Blank lines are passed over. */
export async function* readJsonLines(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  let line = 0;
  for await (const rows of linesOf(text, MAX_RECORD_CHARACTERS)) {
    yield rows.flatMap((row) => parse(row, ++line));
  }
}

function parse(row: string, line: number): RawRecord[] {
  if (row.length > MAX_RECORD_CHARACTERS) {
    return [{ line, reason: `longer than ${MAX_RECORD_CHARACTERS} characters, the limit` }];
  }
  // Trimming also drops the byte-order mark that joining two files leaves in the middle.
  const json = row.trim();
  if (!json) return [];
  try {
    return [{ line, value: JSON.parse(json) }];
  } catch (error) {
    return [{ line, reason: `not one whole JSON value (${(error as Error).message})` }];
  }
}
