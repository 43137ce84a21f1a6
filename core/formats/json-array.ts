/**
 * A JSON array of objects, read one element at a time however large the file is. Streaming parsers
 * are slower than `JSON.parse`, give no line numbers, and cannot go on past one bad element.
 */
import { UnreadableFile } from "./errors.ts";
import { readJsonLines } from "./json-lines.ts";
import { MAX_RECORD_CHARACTERS, type RawRecord, type Reader } from "./record.ts";

/** The reader for a file that starts so, if it is JSON: an array, or JSON Lines. */
export function jsonReader(head: string): Reader | undefined {
  if (/^\s*\[\s*(\{|\]\s*$)/.test(head)) return readJsonArray;
  if (/^\s*\{\s*"/.test(head)) return readJsonLines;
}

export async function* readJsonArray(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  let [line, elementLine, depth] = [1, 1, 0];
  let [inString, escaped] = [false, false];
  /** The part of the current element that earlier pieces held. */
  let begun = "";
  const refuse = (cause: string) => new UnreadableFile(`line ${line}: ${cause}`);

  for await (const piece of text) {
    const records: RawRecord[] = [];
    let start = 0;
    for (let at = 0; at < piece.length; at++) {
      const character = piece[at];
      if (character === "\n") line++;
      else if (escaped) escaped = false;
      else if (inString) {
        escaped = character === "\\";
        inString = character !== '"';
      } else if (character === "{" || character === "[") {
        if (++depth === 2) [start, elementLine] = [at, line];
      } else if (depth > 0 && (character === "}" || character === "]")) {
        if (--depth !== 1) continue;
        records.push(parse(begun + piece.slice(start, at + 1), elementLine));
        begun = "";
      } else if (depth > 1) inString = character === '"';
      else if (!/[\s,]/.test(character)) throw refuse(`expected an object, not ${character}`);
    }
    if (depth > 1 && (begun += piece.slice(start)).length > MAX_RECORD_CHARACTERS) {
      throw refuse(`an element is longer than ${MAX_RECORD_CHARACTERS} characters, the limit`);
    }
    yield records;
  }
  if (depth > 0) throw refuse("the JSON array is cut short");
}

function parse(json: string, line: number): RawRecord {
  try {
    return { line, value: JSON.parse(json) };
  } catch (error) {
    return { line, reason: `not JSON (${(error as Error).message})` };
  }
}
