/** A result of graph-to-text: the text, and which facts it guessed at or left out. */
import type { InputOf, OutputOf } from "../../../../library/client.ts";
import { Marked } from "../parts/marked.tsx";
import { nameOf, t } from "../words.ts";

type Input = InputOf<"graph-to-text">;
type Output = OutputOf<"graph-to-text">;

/** Of RDF, a result says neither; of a whole page, only the predicate. */
export interface Fact {
  predicate?: string;
  object?: string | number | boolean | null;
}

export function factAt(index: number, { triples, record }: Input, { fields }: Output): Fact {
  if (triples) return triples[index];
  const keys = fields?.[index].split("/").slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return {
    predicate: keys?.findLast((key) => !/^\d+$/.test(key)),
    object: keys?.reduce((part, key) => Object(part)[key], record as unknown) as Fact["object"],
  };
}

export function Wording({ input, output }: { input: Input; output: Output }) {
  const { text, mentions, language, answered, guessed, unstated } = output;
  if (answered === false) {
    return (
      <p class="empty">{t("No fact answers this question.", "이 질문에 답할 사실이 없습니다.")}</p>
    );
  }
  const named = (indexes: number[]) =>
    [...new Set(indexes.map((index) => factAt(index, input, output).predicate ?? `#${index + 1}`))]
      .join(", ");
  // A question leaves most facts out, as it should.
  const reasons = Map.groupBy(answered ? [] : unstated, ({ reason }) => reason);
  return (
    <>
      <Marked text={text} spans={mentions} language={language} />
      {guessed.length > 0 && (
        <p class="hint">{t("Guessed wording", "추측한 문장")}: {named(guessed)}</p>
      )}
      {[...reasons].map(([reason, facts]) => (
        <p class="hint" key={reason}>
          {t("Not stated", "쓰지 않음")} ({nameOf(reason)}):{" "}
          {named(facts.map(({ index }) => index))}
        </p>
      ))}
    </>
  );
}
