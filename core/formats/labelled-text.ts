/** Texts with a label each: tables, JSON, fastText's lines, and lines that start with a number. */
import { jsonReader } from "./json-array.ts";
import { linesOf } from "./lines.ts";
import type { ReaderOptions } from "./reader-options.ts";
import { MAX_RECORD_CHARACTERS, type RawRecord, type Reader } from "./record.ts";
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

function mapValues(read: Reader, change: (value: unknown, line: number) => RawRecord): Reader {
  return async function* (text) {
    for await (const records of read(text)) {
      yield records.map((record) => "value" in record ? change(record.value, record.line) : record);
    }
  };
}

function formatOf(head: string, named: Named): Reader {
  const json = jsonReader(head);
  if (json) {
    const find = columnFinder(COLUMNS, named);
    return mapValues(json, (object, line) => {
      const placing = find(Object.keys(object ?? {}));
      if ("reason" in placing) return { line, reason: placing.reason };
      const [text, label] = placing.places.map((place) => Object.values(object!)[place]);
      return { line, value: { text, label } };
    });
  }
  if (named.text !== undefined || named.label !== undefined) return tableReader(COLUMNS, named);
  const lines = head.trim().split(/[\r\n]+/);
  if (/^__label__|\s__label__\S+$/.test(lines[0].trim())) return readFastText;
  // The last line of the head may be cut short.
  const whole = lines.slice(0, Math.max(1, lines.length - 1));
  const isNumbered = whole.every((line) => NUMBERED.test(line) && !line.includes("\t"));
  return isNumbered ? readNumbered : tableReader(COLUMNS);
}

export function labelledTextReader(head: string, options: ReaderOptions): Reader {
  const names = new Map(Object.entries(options.rename ?? {}));
  const read = formatOf(head, { text: options.text_column, label: options.label_column });
  return mapValues(read, (value, line) => {
    const { text, label } = value as Example;
    if (!["string", "number", "boolean"].includes(typeof label)) return { line, value };
    const name = String(label).trim().normalize();
    const own = typeof text === "string" ? text.trim() : text;
    return { line, value: { text: own, label: names.get(name) ?? name } };
  });
}
