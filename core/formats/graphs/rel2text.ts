/** Rel2Text: `{"data": [{"in": "<head> S <rel> P <tail> O", "out": sentence}]}`. */
import { z } from "zod";
import { readJsonArray } from "../json-array.ts";
import { attempt, type RawRecord } from "../record.ts";

const row = z.object({ in: z.string(), out: z.string() });

export const looksLikeRel2Text = (head: string): boolean =>
  /^\s*\{\s*"data"\s*:\s*\[\s*\{\s*"(in|out)"/.test(head);

function example(value: unknown) {
  const { in: marked = "", out } = row.safeParse(value).data ?? {};
  const [, subject, predicate, object] = /^<head> (.+?) <rel> (.+?) <tail> (.+)$/s.exec(marked) ??
    [];
  if (object === undefined) {
    throw new Error('expected {"in": "<head> S <rel> P <tail> O", "out": sentence}');
  }
  return { triples: [{ subject, predicate, object }], text: out!.trim() };
}

/** The array alone, with its line breaks where they were. */
async function* unwrapped(text: AsyncIterable<string>): AsyncGenerator<string> {
  let hasBegun = false;
  /** A brace that is the file's last, unless more than white space follows it. */
  let held = "";
  for await (let piece of text) {
    if (!hasBegun) {
      hasBegun = piece.includes("[");
      piece = piece.replace(/^[^[]+/, (start) => start.replace(/\S/g, ""));
    }
    const joined = held + piece;
    const end = joined.trimEnd().endsWith("}") ? joined.lastIndexOf("}") : joined.length;
    held = joined.slice(end);
    yield joined.slice(0, end);
  }
}

export async function* readRel2Text(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  for await (const records of readJsonArray(unwrapped(text))) {
    yield records.map((record) =>
      "value" in record ? attempt(record.line, () => example(record.value)) : record
    );
  }
}
