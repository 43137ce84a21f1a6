import type { ComponentChildren } from "preact";
import { labelOf } from "../words.ts";

export interface Span {
  start: number;
  end: number;
  /** Shown beside the span. Spans of one type share a colour. */
  type?: string;
}

const COLOURS = 6;

/** The same type has the same colour in a text and in its graph. */
export function paletteOf(spans: { type?: string }[]): (type?: string) => number {
  const types = [...new Set(spans.map(({ type }) => type))];
  return (type) => types.indexOf(type) % COLOURS;
}

/** A text with its spans highlighted. Of a span that overlaps an earlier one, the rest is. */
export function Marked(
  { text, spans, language }: { text: string; spans: Span[]; language?: string },
) {
  const parts: ComponentChildren[] = [];
  const colourOf = paletteOf(spans);
  let at = 0;
  for (const { start, end, type } of spans.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    if (end <= at) continue;
    parts.push(
      text.slice(at, Math.max(at, start)),
      <mark data-colour={colourOf(type)} data-type={type && labelOf(type)}>
        {text.slice(Math.max(at, start), end)}
      </mark>,
    );
    at = end;
  }
  return <p class="marked" lang={language}>{parts}{text.slice(at)}</p>;
}
