/** How a task's result is shown. A task with no view here gets its text, or its JSON. */
import type { ComponentChildren } from "preact";
import type { InputOf, OutputOf, TaskName } from "../../../../library/client.ts";
import { reveal } from "../hooks.ts";
import { Fact } from "../parts/example.tsx";
import { Drawing } from "../parts/graph.tsx";
import { Fold, Json } from "../parts/layout.tsx";
import { Marked } from "../parts/marked.tsx";
import { labelOf, number, percent, t } from "../words.ts";
import type { Run } from "./run.ts";
import { Wording } from "./wording.tsx";

const MAX_BARS = 10;

interface BarsProps {
  bars: { label: string; score: number }[];
  /** The indexes of those that stand out. */
  best?: number[];
}

function Bars({ bars, best = [0] }: BarsProps) {
  return (
    <ul class="bars">
      {bars.map(({ label, score }, index) => (
        <li key={index} data-best={best.includes(index) || undefined}>
          <span>{label}</span>
          <b>{percent(score)}</b>
          <progress value={score} aria-hidden />
        </li>
      ))}
    </ul>
  );
}

function Labels({ labels, chosen }: { labels: BarsProps["bars"]; chosen?: string[] }) {
  const bars = labels.slice(0, MAX_BARS).map((each) => ({ ...each, label: labelOf(each.label) }));
  const best = chosen?.map((name) => labels.findIndex(({ label }) => label === name));
  return <Bars bars={bars} best={best} />;
}

function Chosen({ chosen }: { chosen: string[] }) {
  if (chosen.length) {
    return (
      <p class="headline">
        <b>{chosen.map(labelOf).join(", ")}</b>
      </p>
    );
  }
  return (
    <p class="notice" data-word="paused">
      <b>{t("Unsure.", "확신이 없습니다.")}</b>{" "}
      {t("No label is likely enough to act on.", "믿고 쓸 만큼 확실한 레이블이 없습니다.")}
    </p>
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

export function Extraction(
  { text, entities, triples }: OutputOf<"extract-relations"> & { text: string },
) {
  return (
    <>
      <Marked text={text} spans={entities} />
      {!triples.length
        ? <p class="empty">{t("No fact was found.", "찾은 사실이 없습니다.")}</p>
        : (
          <>
            <Drawing triples={triples} entities={entities} />
            <ul class="triples">
              {triples.map(({ evidence, ...triple }, at) => (
                <Fact key={at} {...triple} evidence={text.slice(evidence.start, evidence.end)} />
              ))}
            </ul>
          </>
        )}
    </>
  );
}

type View<Name extends string> = (
  output: OutputOf<Name>,
  input: InputOf<Name>,
) => ComponentChildren;

const views: { [Name in TaskName]?: View<Name> } = {
  "graph-to-text": (output, input) => (
    <>
      <Wording input={input} output={output} />
      {input.triples && (
        <Drawing triples={input.triples.map((each) => ({ ...each, object: `${each.object}` }))} />
      )}
    </>
  ),
  "extract-relations": (output, { text }) => <Extraction text={text} {...output} />,
  "classify-relation": ({ labels }, { text, head, tail }) => (
    <>
      <Marked text={text} spans={[{ ...head, type: "head" }, { ...tail, type: "tail" }]} />
      <Labels labels={labels} />
    </>
  ),
  classify: (output) => (
    <>
      <Chosen {...output} />
      <Labels {...output} />
    </>
  ),
  generate: ({ texts, labels, scores }) => (
    <ol class="texts">
      {texts.map((text, at) => (
        <li key={at}>
          {text} <small class="score">{labelOf(labels[at])} {percent(scores[at])}</small>
        </li>
      ))}
    </ol>
  ),
  answer: ({ answer, scores, evidence }, { options }) => (
    <>
      <Bars bars={options.map((label, at) => ({ label, score: scores[at] }))} best={[answer]} />
      {evidence.length > 0 && <h3>{t("Evidence", "근거")}</h3>}
      <ol class="texts">{evidence.slice(0, 3).map(({ text }, at) => <li key={at}>{text}</li>)}</ol>
    </>
  ),
  augment: ({ variants, reason }, input) =>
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
      : <p class="empty">{t(reason!, "만들 수 있는 변형이 없습니다.")}</p>,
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
