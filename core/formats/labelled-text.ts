/** Texts with their labels: tables, JSON, fastText's lines, and lines that start with a number. */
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
    "categories intents topics tags " +
    "라벨 레이블 분류 감성 감정 범주 카테고리 의도 평가 긍부정").split(" "),
};
const FASTTEXT_LABEL = /(?<!\S)__label__(\S+)/g;
/** As the Stanford Sentiment Treebank is usually passed around. */
const NUMBERED = /^(-?\d{1,3}) (.*)$/s;
/** What people and tools put between the labels of a text that has several. */
const BETWEEN_LABELS = /\s*[,;|#]\s*/;
/** A cell that holds a list, as JSON or as Python writes one. */
const LIST = /^\[\s*(?:(?:"(?:[^"\\]|\\.)*"|'[^']*')\s*(?:,\s*|(?=\])))*\]$/;
const LIST_ITEM = /"(?:[^"\\]|\\.)*"|'([^']*)'/g;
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
  if (!labels.length) return "expected a __label__";
  return { text: row.replace(FASTTEXT_LABEL, "").replace(/^\s*, /, "").trim(), label: labels };
});

const readNumbered = lineReader((row) => {
  const [, label, text] = NUMBERED.exec(row) ?? [];
  return label ? { text: text.trim(), label } : "expected a number, a space and a text";
});

/** The fields of a JSON row, with the label where an annotation tool keeps it elsewhere. */
function fieldsOf(row: unknown, named: Named): Record<string, unknown> {
  if (isLabelStudioTask(row)) {
    const { data, annotations } = labelStudioTask(row);
    const [labels, ...others] = annotations.map((results) =>
      results.flatMap(({ value }): (string | number)[] =>
        value?.choices ?? (value?.rating === undefined ? [] : [value.rating])
      ).sort()
    );
    if (others.some((other) => String(other) !== String(labels))) {
      throw new RangeError("its annotations give different labels");
    }
    return { ...data, [named.label ?? "label"]: someChosen(labels) };
  }
  const fields = Object(row);
  if (named.label?.toLowerCase() === "answer") return fields;
  requireAccepted(fields);
  // Prodigy's choice interface.
  return Array.isArray(fields.accept) ? { ...fields, label: someChosen(fields.accept) } : fields;
}

/** In an annotation tool, no choice more often means that the text was passed over. */
function someChosen(labels: unknown[]): unknown[] {
  if (labels.length) return labels;
  throw new RangeError("no label was chosen for it");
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
        return { text, label };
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
      `line ${line}: "${label}" joins the labels ${parts.join(" and ")}. If a text may have ` +
        `several, set label_separator=${BETWEEN_LABELS.exec(label)![0].trim()} ; or else name it ` +
        `anew, as in rename=${JSON.stringify({ [label]: parts[0] })}`,
    );
  }
}

/** The labels in a row's field, which may be a list or hold one. */
function labelsIn(field: unknown, separator?: string): unknown[] {
  if (typeof field !== "string") return [field].flat();
  if (field.length <= 10_000 && LIST.test(field.trim())) {
    return [...field.matchAll(LIST_ITEM)].map(([quoted, plain]) => plain ?? JSON.parse(quoted));
  }
  return separator && field.trim() ? field.split(separator).filter((each) => each.trim()) : [field];
}

export function labelledTextReader(head: string, options: ReaderOptions): Reader {
  const names = new Map(Object.entries(options.rename ?? {}));
  const read = formatOf(head, { text: options.text_column, label: options.label_column });
  const firstLines = new Map<string, number>();
  function nameOf(label: unknown, line: number): unknown {
    if (!["string", "number", "boolean"].includes(typeof label)) return label;
    const written = String(label).trim().normalize();
    // pandas writes 1 as 1.0 in a column that has a gap.
    const plain = written.replace(/^(-?\d+)\.0+$/, "$1");
    const name = names.get(written) ?? names.get(plain) ?? plain;
    if (!firstLines.has(name) && firstLines.size < MAX_LABELS_COMPARED && name.length <= 100) {
      firstLines.set(name, line);
    }
    return name;
  }
  const readNamed = mapValues(read, (value, line) =>
    attempt(line, () => {
      const { text, label } = value as Example;
      const found = labelsIn(label, options.label_separator).map((each) => nameOf(each, line));
      // One form for each set of labels, so that a row that comes again is known.
      const labels = [...new Set(found)].sort();
      const own = typeof text === "string" ? text.trim() : text;
      return labels.length === 1 ? { text: own, label: labels[0] } : { text: own, labels };
    }));
  return async function* (text) {
    yield* readNamed(text);
    refuseJoined(firstLines);
  };
}
