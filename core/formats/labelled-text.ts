/** Texts with a label each: tables, JSON, fastText's lines, and lines that start with a number. */
import { isLabelStudioTask, labelStudioTask, requireAccepted } from "./annotation-tools.ts";
import { UnreadableFile } from "./errors.ts";
import { jsonReader } from "./json-array.ts";
import { linesOf } from "./lines.ts";
import type { ReaderOptions } from "./reader-options.ts";
import {
  attempt,
  mapValues,
  MAX_RECORD_CHARACTERS,
  type RawRecord,
  type Reader,
} from "./record.ts";
import { columnFinder, type Named } from "./tables/columns.ts";
import { tableReader } from "./tables/table.ts";

const COLUMNS = {
  text: ("texts document sentence review reviews review_text comment comments content message " +
    "body tweet utterance 텍스트 문장 리뷰 댓글 내용 본문 후기 문서 발화 리뷰내용").split(" "),
  label: ("labels sentiment class category target polarity intent topic emotion tag " +
    "라벨 레이블 분류 감성 감정 범주 카테고리 의도 평가 긍부정").split(" "),
};
const FASTTEXT_LABEL = /(?<!\S)__label__(\S+)/g;
/** As the Stanford Sentiment Treebank is usually passed around. */
const NUMBERED = /^(-?\d{1,3}) (.*)$/s;
/** What people and tools put between the labels of a text that has several. */
const BETWEEN_LABELS = /\s*[,;|#]\s*/;
const MAX_LABELS_COMPARED = 10_000;

type Example = { text: unknown; label: unknown };

function lineReader(parse: (row: string) => Example | string): Reader {
  return async function* (text) {
    let line = 0;
    for await (const rows of linesOf(text, MAX_RECORD_CHARACTERS)) {
      yield rows.flatMap((row): RawRecord[] => {
        line++;
        if (!row.trim()) return [];
        const value = parse(row.trim());
        return [typeof value === "string" ? { line, reason: value } : { line, value }];
      });
    }
  };
}

const readFastText = lineReader((row) => {
  const labels = [...row.matchAll(FASTTEXT_LABEL)].map(([, label]) => label.replace(/,$/, ""));
  if (labels.length !== 1) return `expected one __label__, not ${labels.length}`;
  return { text: row.replace(FASTTEXT_LABEL, "").replace(/^\s*, /, "").trim(), label: labels[0] };
});

const readNumbered = lineReader((row) => {
  const [, label, text] = NUMBERED.exec(row) ?? [];
  return label ? { text: text.trim(), label } : "expected a number, a space and a text";
});

/** The fields of a JSON row, with the label where an annotation tool keeps it elsewhere. */
function fieldsOf(row: unknown, named: Named): Record<string, unknown> {
  if (isLabelStudioTask(row)) {
    const { data, annotations } = labelStudioTask(row);
    const labels = annotations.flat().flatMap(({ value }): (string | number)[] =>
      value?.choices ?? (value?.rating === undefined ? [] : [value.rating])
    );
    return { ...data, [named.label ?? "label"]: [...new Set(labels)] };
  }
  const fields = Object(row);
  if (named.label?.toLowerCase() === "answer") return fields;
  requireAccepted(fields);
  // Prodigy's choice interface.
  return Array.isArray(fields.accept) ? { ...fields, label: fields.accept } : fields;
}

function onlyLabel(label: unknown): unknown {
  if (!Array.isArray(label)) return label;
  if (label.length === 1) return label[0];
  throw new RangeError(`it has ${label.length} labels, and an example takes one`);
}

function formatOf(head: string, named: Named): Reader {
  const json = jsonReader(head);
  if (json) {
    const find = columnFinder(COLUMNS, named);
    return mapValues(json, (row, line) =>
      attempt(line, () => {
        const fields = fieldsOf(row, named);
        const placing = find(Object.keys(fields));
        if ("reason" in placing) throw new RangeError(placing.reason);
        const [text, label] = placing.places.map((place) => Object.values(fields)[place]);
        return { text, label: onlyLabel(label) };
      }));
  }
  if (named.text !== undefined || named.label !== undefined) return tableReader(COLUMNS, named);
  const lines = head.trim().split(/[\r\n]+/);
  if (/^__label__|\s__label__\S+$/.test(lines[0].trim())) return readFastText;
  // The last line of the head may be cut short.
  const whole = lines.slice(0, Math.max(1, lines.length - 1));
  const isNumbered = whole.every((line) => NUMBERED.test(line) && !line.includes("\t"));
  return isNumbered ? readNumbered : tableReader(COLUMNS);
}

/** A label may hold a comma, so only the file's other labels show `billing,bug` to be two. */
function refuseJoined(firstLines: Map<string, number>): void {
  for (const [label, line] of firstLines) {
    const parts = label.split(BETWEEN_LABELS);
    if (parts.length < 2 || !parts.every((part) => firstLines.has(part))) continue;
    throw new UnreadableFile(
      `line ${line}: "${label}" joins the labels ${parts.join(" and ")}, and an example takes ` +
        `one; choose one, or name it anew, as in rename=${JSON.stringify({ [label]: parts[0] })}`,
    );
  }
}

export function labelledTextReader(head: string, options: ReaderOptions): Reader {
  const names = new Map(Object.entries(options.rename ?? {}));
  const read = formatOf(head, { text: options.text_column, label: options.label_column });
  const firstLines = new Map<string, number>();
  const readNamed = mapValues(read, (value, line) => {
    const { text, label } = value as Example;
    if (!["string", "number", "boolean"].includes(typeof label)) return { line, value };
    const written = String(label).trim().normalize();
    // pandas writes 1 as 1.0 in a column that has a gap.
    const plain = written.replace(/^(-?\d+)\.0+$/, "$1");
    const name = names.get(written) ?? names.get(plain) ?? plain;
    if (!firstLines.has(name) && firstLines.size < MAX_LABELS_COMPARED && name.length <= 100) {
      firstLines.set(name, line);
    }
    const own = typeof text === "string" ? text.trim() : text;
    return { line, value: { text: own, label: name } };
  });
  return async function* (text) {
    yield* readNamed(text);
    refuseJoined(firstLines);
  };
}
