/** The least that an xlsx file needs. */
import { strToU8, zipSync } from "fflate";

export const workbook = (...sheets: string[]) => workbookOf(sheets.map((rows) => ({ rows })));

export function workbookOf(sheets: { rows: string; name?: string; state?: string }[], styles = "") {
  const relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const each = (make: (n: number) => string) => sheets.map((_, i) => make(i + 1)).join("");
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${relation}"><sheets>${
      each((n) =>
        `<sheet name="${sheets[n - 1].name ?? `S${n}`}" state="${
          sheets[n - 1].state ?? "visible"
        }" sheetId="${n}" r:id="r${n}"/>`
      )
    }</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${
      each((n) =>
        `<Relationship Id="r${n}" Type="${relation}/worksheet" Target="worksheets/s${n}.xml"/>`
      )
    }<Relationship Id="s" Type="${relation}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet>${styles}</styleSheet>`,
    ...Object.fromEntries(sheets.map(({ rows }, i) => [
      `xl/worksheets/s${i + 1}.xml`,
      `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
    ])),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([k, xml]) => [k, strToU8(xml)])));
}

export const sheetRow = (row: number, cells: (string | number)[], columns = ["A", "B"]) =>
  `<row r="${row}">${
    cells.map((cell, i) =>
      typeof cell === "number"
        ? `<c r="${columns[i]}${row}"><v>${cell}</v></c>`
        : `<c r="${columns[i]}${row}" t="inlineStr"><is><t>${cell}</t></is></c>`
    ).join("")
  }</row>`;
