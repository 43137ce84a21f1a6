/** How a task's result is shown. A task with no view here gets its text, or its JSON. */
import type { ComponentChildren } from "preact";
import type { InputOf, OutputOf, TaskName } from "../../../../library/client.ts";
import { Fact } from "../parts/example.tsx";
import type { Values } from "../parts/fields.tsx";
import { Drawing } from "../parts/graph.tsx";
import { Fold, Json } from "../parts/layout.tsx";
import { Marked } from "../parts/marked.tsx";
import { client } from "../session.ts";
import { number, percent, t } from "../words.ts";

const MAX_BARS = 10;

function Bars({ bars, best = 0 }: { bars: { label: string; score: number }[]; best?: number }) {
  return (
    <ul class="bars">
      {bars.map(({ label, score }, index) => (
        <li key={index} data-best={index === best || undefined}>
          <span>{label}</span>
          <b>{percent(score)}</b>
          <progress value={score} aria-hidden />
        </li>
      ))}
    </ul>
  );
}

function Vector({ values }: { values: number[] }) {
  const most = Math.max(...values.map(Math.abs)) || 1;
  const label = t(`${values.length} dimensions`, `${values.length}차원`);
  return (
    <>
      <svg
        class="vector"
        viewBox={`0 -1 ${values.length} 2`}
        preserveAspectRatio="none"
        role="img"
        aria-label={label}
      >
        <path d={values.map((value, at) => `M${at + 0.5} 0V${-value / most}`).join("")} />
      </svg>
      <p class="hint">{label}</p>
    </>
  );
}

/** The words of `text` that `original` lacks. */
function newWords(text: string, original: string) {
  const known = new Set(original.split(/\s+/));
  return [...text.matchAll(/\S+/g)].filter(([word]) => !known.has(word))
    .map(({ 0: word, index }) => ({ start: index, end: index + word.length }));
}

export function Facts({ entities, triples }: OutputOf<"extract-relations">) {
  if (!triples.length) {
    return <p class="empty">{t("No fact was found.", "찾은 사실이 없습니다.")}</p>;
  }
  return (
    <>
      <Drawing triples={triples} entities={entities} />
      <ul class="triples">{triples.map((triple, at) => <Fact key={at} {...triple} />)}</ul>
    </>
  );
}

export function Wording({ text, mentions, plain }: OutputOf<"graph-to-text">) {
  const byRule = plain.map((index) => index + 1).join(", ");
  return (
    <>
      <Marked text={text} spans={mentions} />
      {byRule && (
        <p class="hint">{t(`Worded by rule: fact ${byRule}`, `규칙으로 쓴 사실: ${byRule}번`)}</p>
      )}
    </>
  );
}

type View<Name extends string> = (
  output: OutputOf<Name>,
  input: InputOf<Name>,
) => ComponentChildren;

const views: { [Name in TaskName]?: View<Name> } = {
  "graph-to-text": (output, { triples }) => (
    <>
      <Wording {...output} />
      {triples && (
        <Drawing triples={triples.map((each) => ({ ...each, object: `${each.object}` }))} />
      )}
    </>
  ),
  "extract-relations": (output, { text }) => (
    <>
      <Marked text={text} spans={output.entities} />
      <Facts {...output} />
    </>
  ),
  "classify-relation": ({ labels }, { text, head, tail }) => (
    <>
      <Marked text={text} spans={[{ ...head, type: "head" }, { ...tail, type: "tail" }]} />
      <Bars bars={labels.slice(0, MAX_BARS)} />
    </>
  ),
  classify: ({ labels }) => <Bars bars={labels.slice(0, MAX_BARS)} />,
  generate: ({ texts, labels, scores }) => (
    <ol class="texts">
      {texts.map((text, at) => (
        <li key={at}>
          {text} <small class="score">{labels[at]} {percent(scores[at])}</small>
        </li>
      ))}
    </ol>
  ),
  answer: ({ answer, scores, evidence }, { options }) => (
    <>
      <Bars bars={options.map((label, at) => ({ label, score: scores[at] }))} best={answer} />
      {evidence.length > 0 && <h3>{t("Evidence", "근거")}</h3>}
      <ol class="texts">{evidence.slice(0, 3).map(({ text }, at) => <li key={at}>{text}</li>)}</ol>
    </>
  ),
  augment: ({ variants }, input) =>
    variants.length
      ? (
        <ol class="texts">
          {variants.map(({ text, similarity }, at) => (
            <li key={at}>
              <Marked text={text} spans={newWords(text, input.text)} />
              <small class="score">{t("similarity", "유사도")} {number(similarity)}</small>
            </li>
          ))}
        </ol>
      )
      : <p class="empty">{t("No variant was found.", "만들 수 있는 변형이 없습니다.")}</p>,
  embed: ({ embedding }) => <Vector values={embedding} />,
  "word-vectors": ({ vector, neighbours }) =>
    vector
      ? (
        <>
          <Vector values={vector} />
          <Bars
            bars={neighbours.map(({ word, similarity }) => ({ label: word, score: similarity }))}
          />
        </>
      )
      : <p class="empty">{t("The model lacks this word.", "모델에 없는 낱말입니다.")}</p>,
};

export interface Run {
  task: string;
  input: Values;
  output: OutputOf<string>;
  ms: number;
}

export async function run(task: string, input: Values): Promise<Run> {
  const startedAt = performance.now();
  const output = await client.predict(task, input);
  return { task, input, output, ms: Math.round(performance.now() - startedAt) };
}

/** Run is at the foot of a form, from where the result may be out of sight. */
export const reveal = (result: Element | null) => result?.scrollIntoView({ block: "nearest" });

export function Result({ task, input, output, ms }: Run) {
  const view = views[task as TaskName] as View<string> | undefined;
  const plain = typeof output.text === "string"
    ? <p class="marked">{output.text}</p>
    : <Json value={output} />;
  return (
    <div class="result" ref={reveal}>
      {view?.(output, input) ?? plain}
      <p class="hint">{output.model} · {number(ms)} ms</p>
      <Fold title="JSON">
        <Json value={{ request: input, result: output }} />
      </Fold>
    </div>
  );
}
