/** The sheets of an Excel workbook, each as CSV whose lines are the sheet's rows. */
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { MAX_COMPRESSION_RATIO, overCompressed, RATIO_FREE_BYTES } from "../compression.ts";
import { TooLarge, UnreadableFile } from "../errors.ts";
import { quoteCell } from "./cells.ts";
import { eachElement, numbersAsShown } from "./number-formats.ts";

/** A workbook is read whole, so these bound the memory that it takes. */
export const MAX_WORKBOOK_BYTES = 128 * 2 ** 20;
export const MAX_WORKBOOK_CELLS = 20_000_000;

const tooLarge = (limit: string) =>
  new TooLarge(`The workbook is over ${limit}, the limit; save its sheets as CSV.`);

/** The cells of the rectangle that reaches to the sheet's last row and last column. */
function areaOf(xml: Uint8Array): number {
  let [rows, columns] = [0, 1];
  for (const [, letters, row] of new TextDecoder().decode(xml).matchAll(/\sr=["']([A-Z]*)(\d+)/g)) {
    const column = [...letters].reduce((sum, letter) => 26 * sum + parseInt(letter, 36) - 9, 0);
    [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
  }
  return rows * columns;
}

function cellText(value: unknown): string {
  const text = value instanceof Date
    ? value.toISOString().replace(/T00:00:00.000Z$|\.000Z$/, "")
    // Excel keeps 15 digits, so that 0.1 + 0.2 shows as 0.3.
    : String(typeof value === "number" && value % 1 ? +value.toPrecision(15) : value ?? "");
  // A line separator reads back as a line break, and does not count as a line of the file.
  return quoteCell(text.replace(/\r\n|\n|\r/g, "\u2028"));
}

export async function sheetsOf(
  upload: ReadableStream<Uint8Array>,
): Promise<{ name: string; csv: string; hidden: boolean }[]> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  const count = (more: number) => {
    if ((bytes += more) > MAX_WORKBOOK_BYTES) {
      throw tooLarge(`${MAX_WORKBOOK_BYTES} bytes unpacked`);
    }
    return true;
  };
  for await (const chunk of upload) if (count(chunk.length)) chunks.push(chunk);
  const packed = bytes;
  const parts = unzipSync(await new Blob(chunks as BlobPart[]).bytes(), {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name) || !count(originalSize)) return false;
      if (bytes > RATIO_FREE_BYTES + packed * MAX_COMPRESSION_RATIO) throw overCompressed();
      return true;
    },
  });
  if (!parts["xl/workbook.xml"]) {
    throw new UnreadableFile("it is a zip archive but no Excel workbook; send tar or gzip");
  }
  if (Object.values(parts).reduce((sum, xml) => sum + areaOf(xml), 0) > MAX_WORKBOOK_CELLS) {
    throw tooLarge(`${MAX_WORKBOOK_CELLS} cells`);
  }
  return await readParts(parts, count).catch((cause) => {
    if (cause instanceof TooLarge) throw cause;
    throw new UnreadableFile("the workbook is damaged; open it and save it again", { cause });
  });
}

async function readParts(parts: Record<string, Uint8Array>, grow: (bytes: number) => void) {
  const hidden = new Set<string>();
  let from1904 = false;
  eachElement(parts["xl/workbook.xml"], (element, { name, state = "visible", date1904 }) => {
    if (element === "sheet" && state !== "visible") hidden.add(name);
    if (element === "workbookPr") from1904 = date1904 === "1" || date1904 === "true";
  });
  const asShown = numbersAsShown(parts["xl/styles.xml"], from1904, grow);
  for (const [path, xml] of Object.entries(parts)) {
    if (path.startsWith("xl/worksheets/")) parts[path] = strToU8(asShown(strFromU8(xml)));
  }
  // Packed anew, so that only what was measured is read.
  const packed = new Blob([zipSync(parts, { level: 0 }) as BlobPart]);
  const sheets = await readWorkbook(packed, { trim: false });
  return sheets.filter(({ data }) => data.length > 0).map(({ sheet, data }) => ({
    name: sheet,
    csv: data.map((row) => row.map(cellText).join(",")).join("\n"),
    hidden: hidden.has(sheet),
  }));
}
