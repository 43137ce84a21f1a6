/** A workbook stores `15%` as 0.15 and `9:30` as 0.396, beside a style that says how to show them. */
import { format, getFormatDateInfo, getFormatFromId, isValidFormat } from "numfmt";
import { SaxesParser } from "saxes";

/** Excel's own limit. */
const MAX_PATTERN_LENGTH = 255;
const DAYS_FROM_1900_TO_1904 = 1_462;
/** A cell up to the end of its value: the namespace prefix, the attributes and the value. */
const CELL =
  /<(\w+:|)c(\s[^<>]*)>\s*(?:<\1f\b[^<>]*>(?:[^<]*<\/\1f>)?\s*)?<\1v>([^<]+)(?=<\/\1v>)/g;

type Attributes = Record<string, string>;

/** Passes each element's name, its attributes, and the name of its parent. */
export function eachElement(
  xml: Uint8Array | undefined,
  visit: (name: string, attributes: Attributes, parent?: string) => void,
): void {
  if (!xml) return;
  const parser = new SaxesParser();
  const open: string[] = [];
  parser.on("opentag", (tag) => {
    const name = tag.name.replace(/^\w+:/, "");
    visit(name, tag.attributes, open.at(-1));
    open.push(name);
  });
  parser.on("closetag", () => void open.pop());
  parser.write(new TextDecoder().decode(xml)).close();
}

/** Some built-in dates follow the language of whoever opens the file. They are read as ISO dates. */
function builtIn(id: number): string {
  if (id === 22) return "yyyy-mm-dd h:mm";
  const isLocalDate = [14, 34, 35, 36].includes(id) || id >= 27 && id <= 31 || id >= 50 && id <= 58;
  return isLocalDate ? "yyyy-mm-dd" : getFormatFromId(id);
}

/** For each style, how it shows a number; nothing for one that shows it as it is. */
function stylesOf(xml: Uint8Array | undefined, from1904: boolean) {
  const custom = new Map<string, string>();
  const ids: string[] = [];
  eachElement(xml, (name, { numFmtId = "0", formatCode }, parent) => {
    if (name === "numFmt" && parent === "numFmts") custom.set(numFmtId, formatCode);
    if (name === "xf" && parent === "cellXfs") ids.push(numFmtId);
  });
  return ids.map((id) => {
    const pattern = custom.get(id) ?? builtIn(Number(id));
    if (/^(general|@)$/i.test(pattern) || pattern.length > MAX_PATTERN_LENGTH) return;
    if (!isValidFormat(pattern)) return;
    const { year, month, day } = getFormatDateInfo(pattern);
    const shift = from1904 && (year || month || day) ? DAYS_FROM_1900_TO_1904 : 0;
    return (value: number) => format(pattern, value + shift, { nbsp: false, throws: false }).trim();
  });
}

/** Gives what turns a sheet's styled numbers into the text that they show. `grow` is told its size. */
export function numbersAsShown(
  stylesXml: Uint8Array | undefined,
  from1904: boolean,
  grow: (characters: number) => void,
): (sheet: string) => string {
  const styles = stylesOf(stylesXml, from1904);
  return (sheet) =>
    sheet.replace(CELL, (whole, prefix, attributes: string, value) => {
      const show = styles[Number(/\ss=["'](\d+)/.exec(attributes)?.[1] ?? 0)];
      if (!show || /\st=["'](?!n["'])/.test(attributes) || !Number.isFinite(+value)) return whole;
      const text = show(+value).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      grow(text.length);
      return `<${prefix}c${attributes.replace(/\st=["']n["']/, "")} t="str"><${prefix}v>${text}`;
    });
}
