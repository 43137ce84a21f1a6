import { labelOf, nameOf, percent, titleOf } from "../words.ts";
import type { Triple } from "./graph.tsx";
import { Marked, type Span } from "./marked.tsx";

interface Known {
  text?: string;
  triples?: Triple[];
  entities?: Span[];
  relations?: { head: number; tail: number; label: string; score?: number }[];
}

type FactProps = Triple & { score?: number; evidence?: string };

export function Fact({ subject, predicate, object, score, evidence }: FactProps) {
  return (
    <li>
      {subject} <span class="predicate">{labelOf(predicate)}</span> {object}
      {score !== undefined && <small class="score">{percent(score)}</small>}
      {evidence && <q>{evidence}</q>}
    </li>
  );
}

/** An example of any kind of corpus. Fields with no view of their own are listed by name. */
export function Example({ example }: { example: unknown }) {
  const { text = "", triples = [], entities = [], relations = [], ...rest } = example as Known;
  const nameOf = (index: number) => text.slice(entities[index].start, entities[index].end);
  const facts = relations.map(({ head, tail, label, score }) => (
    { subject: nameOf(head), predicate: label, object: nameOf(tail), score }
  ));
  return (
    <div class="example">
      {text && <Marked text={text} spans={entities} />}
      {triples.length + facts.length > 0 && (
        <ul class="triples">
          {[...triples, ...facts].map((fact, at) => <Fact key={at} {...fact} />)}
        </ul>
      )}
      {Object.entries(rest).map(([name, value]) => (
        <p key={name} class="rest">
          <small class="hint">{titleOf(name)}</small>{" "}
          {name === "label" ? labelOf(`${value}`) : textOf(value)}
        </p>
      ))}
    </div>
  );
}

const textOf = (value: unknown): string =>
  value && typeof value === "object"
    ? Object.values(value).map(textOf).join(" · ")
    : typeof value === "boolean"
    ? nameOf(`${value}`)
    : `${value}`;
