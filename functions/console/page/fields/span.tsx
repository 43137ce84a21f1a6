/** A span of the form's text, given by its words and kept true as the text is edited. */
import { useEffect, useState } from "preact/hooks";
import type { Span } from "../parts/marked.tsx";
import type { Schema } from "../schema.ts";
import { t } from "../words.ts";
import type { ControlProps } from "./schemas.ts";

export const isSpan = ({ properties }: Schema) => !!(properties?.start && properties.end);

function spanOf(words: string, text: string): Span | undefined {
  const start = words ? text.indexOf(words) : -1;
  return start < 0 ? undefined : { start, end: start + words.length };
}

/** A span outside the edit moves with the text. One inside it is looked for anew. */
function moved(span: Span, before: string, after: string): Span | undefined {
  if (after.startsWith(before.slice(0, span.end))) return span;
  if (!after.endsWith(before.slice(span.start))) {
    return spanOf(before.slice(span.start, span.end), after);
  }
  const shift = after.length - before.length;
  return { start: span.start + shift, end: span.end + shift };
}

/** A value once the text has changed, with each span in it moved, or undefined if it is lost. */
export function afterEdit(value: unknown, before: string, after: string): unknown {
  if (Array.isArray(value)) return value.map((each) => afterEdit(each, before, after));
  if (value?.constructor !== Object) return value;
  if (typeof (value as Span).end === "number") {
    const span = moved(value as Span, before, after);
    return span && { ...value, ...span };
  }
  return Object.fromEntries(
    Object.entries(value).map(([name, own]) => [name, afterEdit(own, before, after)]),
  );
}

export function SpanControl({ common, value, onChange, text = "" }: ControlProps) {
  const span = value as Span | undefined;
  const covered = span && text.slice(span.start, span.end);
  // Words that the text lacks stay in the box, until either is corrected.
  const [words, setWords] = useState("");
  useEffect(() => {
    if (covered) setWords(covered);
    else if (spanOf(words, text)) onChange(spanOf(words, text));
  }, [covered, text]);
  const fault = words && !span ? t("These words are not in the text.", "글에 없는 말입니다.") : "";
  const takeSelection = ({ currentTarget }: { currentTarget: HTMLButtonElement }) => {
    const box = currentTarget.form!.querySelector<HTMLTextAreaElement>("[name=text]")!;
    const { selectionStart: start, selectionEnd: end } = box;
    if (start < end) onChange({ start, end });
  };
  return (
    <>
      <input
        {...common}
        type="text"
        autocomplete="off"
        ref={(input) => input?.setCustomValidity(fault)}
        value={covered ?? words}
        onInput={({ currentTarget: { value } }) => (setWords(value), onChange(spanOf(value, text)))}
      />
      <button type="button" onClick={takeSelection}>
        {t("Use the selected text", "선택한 부분 쓰기")}
      </button>
    </>
  );
}
