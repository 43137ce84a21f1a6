/** The text files of word2vec, fastText (`.vec`) and GloVe: a word and its numbers on each line. */
import { UnreadableFile } from "./errors.ts";
import { linesOf } from "./lines.ts";
import type { ModelFile } from "./model-file.ts";
import { storedTensor } from "./model.ts";
import { MAX_RECORD_CHARACTERS } from "./record.ts";
import { type Bytes, textFiles } from "./unpack.ts";

/** These files list the most frequent words first, and millions of rare ones after. */
export const MAX_IMPORTED_WORDS = 200_000;
const MAX_WIDTH = 1_024;

/** The model's metrics say how many words were kept, and how many were past the limit. */
export async function readWordVectors(upload: Bytes): Promise<ModelFile> {
  const rows = new Map<string, Float32Array>();
  let [line, width, leftOut] = [0, 0, 0];
  function read(row: string): void {
    if (!row.trim() || line === 1 && /^\d+ \d+\s*$/.test(row)) return;
    if (rows.size === MAX_IMPORTED_WORDS) return void leftOut++;
    const cells = row.trimEnd().split(/[ \t]/);
    width ||= Math.min(cells.length - 1, MAX_WIDTH);
    const vector = Float32Array.from(cells.slice(-width), (cell) => cell ? Number(cell) : NaN);
    // A word may hold spaces, but is not followed by spare numbers.
    const spare = cells.length - width - 1;
    const hasSpareNumber = spare > 0 && Number.isFinite(Number(cells[spare]));
    if (width === 0 || spare < 0 || hasSpareNumber || !vector.every(Number.isFinite)) {
      throw new UnreadableFile(`line ${line}: expected a word and ${width || "its"} numbers`);
    }
    const word = cells.slice(0, -width).join(" ").normalize();
    if (!rows.has(word)) rows.set(word, vector);
  }
  for await (const { text } of textFiles(upload)) {
    for await (const lines of linesOf(text, MAX_RECORD_CHARACTERS)) {
      for (const row of lines) line++, read(row);
    }
  }
  if (rows.size === 0) throw new UnreadableFile("The file holds no word vectors.");

  const vectors = new Float32Array(rows.size * width);
  rows.values().forEach((vector, row) => vectors.set(vector, row * width));
  const words = new TextEncoder().encode(JSON.stringify([...rows.keys()]));
  return {
    task: "word-vectors",
    config: { format: 1 },
    metrics: { words: rows.size, words_left_out: leftOut },
    tensors: {
      words: storedTensor("U8", [words.length], words),
      vectors: storedTensor("F32", [rows.size, width], vectors),
    },
  };
}
