/** What a format's reader finds at one line of a file, before it is checked against a schema. */
export type RawRecord =
  | { line: number; value: unknown; category?: string }
  | { line: number; reason: string };

/** Yields the records of each piece of text together, which is far cheaper than one at a time. */
export type Reader = (text: AsyncIterable<string>) => AsyncGenerator<RawRecord[]>;

/** The most text that one line or one XML entry may take. */
export const MAX_RECORD_CHARACTERS = 1_000_000;
