/**
 * Finds the markup in a question, option or passage: blanks, underlines, tables and the rest of
 * Markdown and simple HTML. Whatever else looks like a tag, such as `<보기>` or `a<b`, is text.
 * An HTML parser would drop it, and a Markdown one misses tables that are indented or have no rule.
 */

export interface Span {
  start: number;
  end: number;
}

export interface Mark extends Span {
  type:
    | "blank"
    | "underline"
    | "/underline"
    | "table"
    | "/table"
    | "row"
    | "/row"
    | "cell"
    /** Ends a paragraph. */
    | "break"
    /** A character reference such as `&amp;`, or a backslash escape. */
    | "escape"
    /** Looks only: emphasis, a link's address, a comment, a script. */
    | "style";
}

/** The circled letters and numbers by which exams name blanks and underlines. */
export const LABEL = /[㉠-㉻①-⑳Ⓐ-ⓩ]/;

const BLOCKS =
  "p|div|br|hr|li|ul|ol|dl|dt|dd|h[1-6]|blockquote|pre|section|article|caption|figure|" +
  "figcaption|header|footer|title";
const STYLES = "a|b|i|em|strong|span|font|small|big|sub|sup|mark|code|del|cite|img|center|" +
  "html|head|body|meta|link|thead|tbody|tfoot|colgroup|col";
// Attributes have values, which keeps `a<b and c>d` text.
const ATTRIBUTES = String.raw`(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+)){0,50}\s*/?`;
const opening = (names: string) => `<(?:${names})${ATTRIBUTES}>`;
const closing = (names: string) => String.raw`</(?:${names})\s*>`;
const either = (names: string) => `${opening(names)}|${closing(names)}`;

const PATTERNS: [Mark["type"], string][] = [
  ["style", String.raw`<!--[^]*?(?:-->|$)|<!doctype html>`],
  ["style", `${opening("script|style")}[^]*?(?:${closing("script|style")}|$)`],
  ["escape", String.raw`&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]\w{1,30});|\\[\\*_|<>#&()[\]]`],
  ["blank", String.raw`<blank\d{0,3}\s?/?>|_{2,}\s?\(?(?:\d{1,3}|${LABEL.source})\)?\s?_{2,}`],
  ["blank", String.raw`_{3,}|(?<!\S)_{1,2}(?![^\s.,?!])|\( *${LABEL.source} *\)|\( +\)`],
  ["underline", opening(String.raw`u|ins|under\d{0,3}`)],
  ["/underline", closing(String.raw`u|ins|under\d{0,3}`)],
  ["table", opening("table")],
  ["/table", closing("table")],
  ["row", opening("tr")],
  ["/row", closing("tr")],
  ["cell", opening("td|th")],
  ["break", String.raw`${either(BLOCKS)}|\n[^\S\n]*\n|(?<=^|\n)#{1,6} `],
  ["style", `${either(STYLES)}|${closing("td|th")}`],
  [
    "style",
    String.raw`\*\*(?=[^\s\d*])|(?<=[^\s*])\*\*(?!\d)|~~|(?<=\])\(https?:[^\s()]{1,2000}\)`,
  ],
];
// A run of underscores is tried from its start only, or a long one would take quadratic time.
const INLINE = new RegExp(
  `(?!(?<=_)_)(?:${PATTERNS.map(([, pattern]) => `(${pattern})`).join("|")})`,
  "gi",
);

const isRule = (line: string) => /^[\s|:-]+$/.test(line) && /\|/.test(line) && /-/.test(line);

/** A Markdown row has a bar at each end, or lies by the rule under a table's header. */
function* markdownTables(text: string): Generator<Mark> {
  if (!text.includes("|")) return;
  const lines = [...text.matchAll(/^.*$/gm)].filter(({ index }) => text[index - 1] !== "\r");
  let inTable = false;
  for (const [at, { 0: line, index: start }] of lines.entries()) {
    const [end, content] = [start + line.length, line.trim()];
    const isRow: boolean = /^\|.+\|$/.test(content) ||
      line.includes("|") && (inTable || isRule(lines[at + 1]?.[0] ?? ""));
    if (isRow !== inTable) yield { type: isRow ? "table" : "/table", start, end: start };
    inTable = isRow;
    if (!isRow) continue;
    if (isRule(line)) {
      yield { type: "style", start, end };
      continue;
    }
    const bars = [...line.matchAll(/(?<!\\)\|/g)].map(({ index }) => start + index);
    const from = content.startsWith("|") ? bars.shift()! + 1 : start;
    const to = /(?<!\\)\|$/.test(content) ? bars.pop() ?? end : end;
    yield { type: "row", start, end: from };
    for (const bar of bars) yield { type: "cell", start: bar, end: bar + 1 };
    yield { type: "/row", start: to, end };
  }
}

/** In order and never overlapping. A mark may be empty, as where a Markdown table starts. */
export function markupOf(text: string): Mark[] {
  const inline = [...text.matchAll(INLINE)].map((match): Mark => ({
    type: PATTERNS[match.findIndex((group, at) => at > 0 && group !== undefined) - 1][0],
    start: match.index,
    end: match.index + match[0].length,
  }));
  let reached = 0;
  return [...markdownTables(text), ...inline].sort((a, b) => a.start - b.start).filter((mark) => {
    if (mark.start < reached && mark.start < mark.end) return false;
    mark.start = Math.max(mark.start, reached);
    reached = mark.end = Math.max(mark.end, reached);
    return true;
  });
}

/**
 * What must survive rewriting byte for byte: all markup, circled labels, and underlined words,
 * which questions quote. In order, neither overlapping nor touching.
 */
export function fixedSpans(text: string): Span[] {
  const spans: Span[] = [...text.matchAll(new RegExp(LABEL, "g"))]
    .map(({ index }) => ({ start: index, end: index + 1 }));
  const open: number[] = [];
  for (const { type, start, end } of markupOf(text)) {
    if (type === "underline") open.push(start);
    spans.push({ start: type === "/underline" ? open.pop() ?? start : start, end });
  }
  if (open.length) spans.push({ start: open[0], end: text.length });
  const merged: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && span.start <= last.end) last.end = Math.max(last.end, span.end);
    else if (span.start < span.end) merged.push(span);
  }
  return merged;
}

/** How deeply tables and underlines lie within one another. */
export function nestingOf(text: string): number {
  let [depth, deepest] = [0, 0];
  for (const { type } of markupOf(text)) {
    if (type === "table" || type === "underline") deepest = Math.max(deepest, ++depth);
    else if (type === "/table" || type === "/underline") depth = Math.max(0, depth - 1);
  }
  return deepest;
}
