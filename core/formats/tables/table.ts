/** CSV and TSV with any usual separator, and whatever stands above the header. */
import { MAX_RECORD_CHARACTERS, type RawRecord, type Reader } from "../record.ts";
import { RowCutter, SEPARATORS, type TableRow, unguardFormula } from "./cells.ts";
import { columnFinder, type Columns, type Named } from "./columns.ts";

const MAX_ROWS_ABOVE_HEADER = 50;
const ROWS_AT_ONCE = 2_000;

interface Layout {
  separator: string;
  /** Of each field. */
  places: number[];
  width: number;
  header?: TableRow;
}

const isBlank = ({ cells }: TableRow) => cells.every((cell) => !cell.trim());
const firstRows = (text: string, separator: string) =>
  new RowCutter(separator).cut(text, text.length).filter((row) => !isBlank(row))
    .take(MAX_ROWS_ABOVE_HEADER).toArray();

/** With no header, the separator is the one that most often gives the same number of cells. */
function numberedLayout(text: string, places: number[]): Layout | RawRecord {
  const shapes = SEPARATORS.flatMap((separator) =>
    [...Map.groupBy(firstRows(text, separator), ({ cells }) => cells.length)]
      .map(([width, rows]) => ({ separator, width, places, rows: rows.length }))
  ).filter(({ width }) => width > Math.max(...places)).sort((a, b) => b.rows - a.rows);
  return shapes[0] ?? { line: 1, reason: `no row has ${Math.max(...places) + 1} columns` };
}

function findLayout(text: string, columns: Columns, named: Named): Layout | RawRecord {
  const numbers = Object.keys(columns).map((field) => named[field] ?? "");
  if (numbers.every((number) => /^[1-9]\d{0,3}$/.test(number))) {
    return numberedLayout(text, numbers.map((number) => Number(number) - 1));
  }
  const find = columnFinder(columns, named);
  // A tab is seldom part of a text, so where a separator is in doubt the earlier one wins.
  const tries = SEPARATORS.flatMap((separator) =>
    firstRows(text, separator).map((header) => ({ separator, header, ...find(header.cells) }))
  ).sort((a, b) => a.header.line - b.header.line);
  const misses = [];
  for (const { header, ...rest } of tries) {
    if ("places" in rest) return { ...rest, header, width: header.cells.length };
    misses.push({ ...rest, line: header.line, splits: Number(header.cells.length > 1) });
  }
  const [nearest] = misses.sort((a, b) => b.found - a.found || b.splits - a.splits);
  return { line: nearest?.line ?? 1, reason: nearest?.reason ?? "it is empty" };
}

function recordsOf(
  row: TableRow,
  fields: string[],
  { places, width, header }: Layout,
): RawRecord[] {
  const { line, cells } = row;
  if (isBlank(row) || line < (header?.line ?? 0)) return [];
  // The header itself, or that of a file which was joined on.
  if (header && places.every((place) => cells[place]?.trim() === header.cells[place].trim())) {
    return [];
  }
  if (cells.slice(width).some((cell) => cell.trim())) {
    const reason = `${cells.length} cells where there are ${width} columns; quote a cell that ` +
      "holds the separator";
    return [{ line, reason }];
  }
  const values = places.map((place, i) => [fields[i], unguardFormula(cells[place]?.trim() ?? "")]);
  return [{ line, value: Object.fromEntries(values) }];
}

/** Each row gives a string for each field of `columns`. */
export function tableReader(columns: Columns, named: Named = {}): Reader {
  const fields = Object.keys(columns);
  return async function* (text) {
    let [buffer, layout]: [string, Layout | RawRecord | undefined] = ["", undefined];
    let cutter: RowCutter;

    /** Reads all but the last `lookAhead` characters, which a quoted cell may need to close. */
    function* drain(lookAhead: number): Generator<RawRecord[]> {
      if (!layout) {
        layout = findLayout(buffer, columns, named);
        if ("line" in layout) yield [layout];
        else cutter = new RowCutter(layout.separator);
      }
      if ("line" in layout) return void (buffer = "");
      const rows = cutter.cut(buffer, buffer.length - lookAhead);
      let [records, next] = [[] as RawRecord[], rows.next()];
      for (; !next.done; next = rows.next()) {
        if (records.push(...recordsOf(next.value, fields, layout)) < ROWS_AT_ONCE) continue;
        yield records;
        records = [];
      }
      buffer = buffer.slice(next.value);
      yield records;
    }

    for await (const piece of text) {
      if ((buffer += piece).length > 2 * MAX_RECORD_CHARACTERS) yield* drain(MAX_RECORD_CHARACTERS);
    }
    yield* drain(0);
  };
}
