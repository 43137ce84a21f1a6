/** What a format's reader finds at one line of a file, before it is checked against a schema. */
export type RawRecord =
  | { line: number; value: unknown; category?: string }
  | { line: number; reason: string };

/** Yields the records of each piece of text together, which is far cheaper than one at a time. */
export type Reader = (text: AsyncIterable<string>) => AsyncGenerator<RawRecord[]>;

/** An upload's files that can be read only with another, by name, and what to say if none comes. */
export type Waiting = Map<string, { text: string; reason: string }>;

/** The most text that one line or one XML entry may take. */
export const MAX_RECORD_CHARACTERS = 1_000_000;

/** The record of what `make` returns, or of why it threw. */
export function attempt(line: number, make: () => unknown): RawRecord {
  try {
    return { line, value: make() };
  } catch (error) {
    return { line, reason: (error as Error).message };
  }
}

export function mapValues(
  read: Reader,
  change: (value: unknown, line: number) => RawRecord,
): Reader {
  return async function* (text) {
    for await (const records of read(text)) {
      yield records.map((record) => "value" in record ? change(record.value, record.line) : record);
    }
  };
}
