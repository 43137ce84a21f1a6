/**
 * Cuts delimited text into cells. Corpora quote as spreadsheets do or not at all, and say neither,
 * so a quote counts only where it wraps a whole cell: a stray one must not swallow the next rows.
 */
import { UnreadableFile } from "../errors.ts";
import { MAX_RECORD_CHARACTERS } from "../record.ts";

export const SEPARATORS = ["\t", ",", ";", "|"];

export interface TableRow {
  /** The line that it starts on. */
  line: number;
  cells: string[];
}

const undouble = (inside: string) => inside.replaceAll('""', '"');
/** NSMC wraps a text that holds a quote twice over. */
const QUOTED_AGAIN = /^"([^"]*(?:""[^"]*)+)"$/;

export class RowCutter {
  #line = 1;
  readonly #cell: RegExp;

  constructor(readonly separator: string) {
    // In TSV a tab ends a cell, unless the cell closes its quote on the same line.
    const inside = (other: string) => `${other}*(?:""${other}*)*`;
    const quoted = separator === "\t"
      ? `${inside('[^"\\t]')}|${inside('[^"\\r\\n]')}`
      : inside('[^"]');
    const [mark, end] = [`[${separator}]`, `([${separator}]|\\r\\n|\\n|\\r|$)`];
    this.#cell = new RegExp(`(?: *"(${quoted})" *|((?:(?!${mark})[^\\r\\n])*?))${end}`, "y");
  }

  /** Yields the rows that start before `limit`, and returns where the next one starts. */
  *cut(text: string, limit: number): Generator<TableRow, number> {
    let at = 0;
    while (at < limit) {
      const [start, row] = [at, { line: this.#line++, cells: [] as string[] }];
      for (let end = this.separator; end === this.separator;) {
        this.#cell.lastIndex = at;
        const [whole, quoted, bare, ending] = this.#cell.exec(text)!;
        row.cells.push(bare ?? this.#unquote(quoted));
        at += whole.length;
        end = ending;
      }
      if (at - start >= MAX_RECORD_CHARACTERS) {
        throw new UnreadableFile(
          `line ${row.line} is longer than ${MAX_RECORD_CHARACTERS} characters, the limit`,
        );
      }
      yield row;
    }
    return at;
  }

  #unquote(inside: string): string {
    this.#line += inside.match(/\r\n|\n|\r/g)?.length ?? 0;
    const cell = undouble(inside).replace(/\r\n?|\u2028/g, "\n");
    const again = this.separator === "\t" && QUOTED_AGAIN.exec(cell);
    return again ? undouble(again[1]) : cell;
  }
}

export const quoteCell = (cell: string): string => `"${cell.replaceAll('"', '""')}"`;

/** What a spreadsheet would run as a formula gets the apostrophe that marks text. */
export const guardFormula = (cell: string): string => cell.replace(/^(?='*\s*[=+\-@])/, "'");
export const unguardFormula = (cell: string): string => cell.replace(/^'(?='*\s*[=+\-@])/, "");

/** One row of CSV that a spreadsheet shows as text, and that reads back as it was. */
export function csvLine(cells: string[]): string {
  return `${cells.map((cell) => quoteCell(guardFormula(cell))).join(",")}\r\n`;
}
