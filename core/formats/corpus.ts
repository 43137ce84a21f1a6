/** Reads an upload of any supported format as examples of one kind, in constant memory. */
import type { ReaderOptions } from "./reader-options.ts";
import { describeIssues, TooLarge, UnreadableFile } from "./errors.ts";
import { type CorpusKind, type ExampleOf, exampleSchemas } from "./examples.ts";
import { formats } from "./readers.ts";
import type { RawRecord, Waiting } from "./record.ts";
import { type Bytes, textFiles } from "./unpack.ts";

export interface Skipped {
  /** The path within the archive, when the upload is one. */
  file?: string;
  line: number;
  reason: string;
}

/** `category` is WebNLG's, or a question's exam. It is not part of the example. */
export type Row<Example> =
  | { file?: string; line: number; example: Example; category?: string }
  | Skipped;

/** An upload that has only bad rows for this long is of another format or kind. */
const MAX_LEADING_BAD_ROWS = 1_000;
const DOCUMENTATION = /(^|\/)(readme|licen[cs]e|notice|source)(\.(?![ct]sv|jsonl)\w+)?$|\.md$/i;

/** Yields rows in batches. Throws `UnreadableFile` if the upload is broken or has no example. */
export async function* readCorpus<Kind extends CorpusKind>(
  kind: Kind,
  upload: Bytes,
  filename = "The file",
  options: ReaderOptions = {},
): AsyncGenerator<Row<ExampleOf<Kind>>[]> {
  let where = filename;
  let firstBad: Skipped | undefined;
  let hidden: Skipped | undefined;
  let seen = 0;
  let found = false;
  const waiting: Waiting = new Map();
  try {
    for await (const file of textFiles(upload, options.encoding)) {
      where = file.member ? `${file.member} in ${filename}` : filename;
      if (file.sheet?.hidden) {
        hidden = { file: file.member, line: 1, reason: "the sheet is hidden; unhide it to add it" };
        yield [hidden];
        continue;
      }
      if (file.member && !file.sheet && DOCUMENTATION.test(file.member)) {
        for await (const _ of file.text);
        continue;
      }
      if (file.head.startsWith("PK\x03\x04")) {
        throw new Error("it is a zip archive; send tar or gzip");
      }
      const name = file.sheet ? `${file.member}.csv` : file.member ?? filename;
      const read = formats[kind].readerFor({ ...file, name }, options, waiting);
      for await (const records of read(file.text)) {
        const rows = records.map((record) => check(kind, record, file.member));
        found ||= rows.some((row) => "example" in row);
        firstBad ??= rows.find((row) => "reason" in row);
        if (!found && (seen += rows.length) > MAX_LEADING_BAD_ROWS) throw noExample(kind, firstBad);
        if (rows.length) yield rows;
      }
    }
    for (const { reason } of waiting.values()) {
      where = filename;
      throw new Error(reason);
    }
    if (!found) throw noExample(kind, firstBad ?? hidden);
  } catch (error) {
    if (error instanceof TooLarge) throw error;
    throw new UnreadableFile(`${where} cannot be read: ${(error as Error).message}`);
  }
}

function check<Kind extends CorpusKind>(
  kind: Kind,
  record: RawRecord,
  file?: string,
): Row<ExampleOf<Kind>> {
  if ("reason" in record) return { file, ...record };
  const { line, category } = record;
  const { data, error } = exampleSchemas[kind].safeParse(record.value);
  if (error) return { file, line, reason: describeIssues(error) };
  return { file, line, category, example: data as ExampleOf<Kind> };
}

function noExample(kind: CorpusKind, first?: Skipped): Error {
  const cause = first ? `; line ${first.line}: ${first.reason}` : "";
  return new Error(`it holds no ${kind} example in ${formats[kind].names}${cause}`);
}
