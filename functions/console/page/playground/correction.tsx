/** Correcting a wrong label or triple into a corpus, for the next training to learn from. */
import { useState } from "preact/hooks";
import type { InputOf, OutputOf } from "../../../../library/client.ts";
import { Refusal, worded } from "../faults.ts";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { someOf, suggesting, type Values } from "../fields/schemas.ts";
import { useDraft, useLoad } from "../hooks.ts";
import { Card } from "../parts/layout.tsx";
import type { Schema } from "../schema.ts";
import { allCorpora, client, linkTo, namesOf } from "../session.ts";
import { t } from "../words.ts";
import { triplesSchema } from "./input.tsx";
import type { Run } from "./run.ts";

interface Correctable {
  kind: string;
  /** What can be corrected, starting as the model had it. */
  schema: Schema;
  start: Values;
  exampleOf(corrected: Values): object;
}

function labelField(labels: { label: string }[]) {
  const label = {
    ...suggesting(labels.map(({ label }) => label)),
    title: t("Right label", "맞는 레이블"),
  };
  return { schema: { properties: { label }, required: ["label"] }, start: {} };
}

const correctables: Record<string, (input: never, output: never) => Correctable> = {
  classify: ({ text }: InputOf<"classify">, { labels, chosen }: OutputOf<"classify">) => ({
    kind: "labelled-text",
    ...chosen.length < 2 ? labelField(labels) : {
      schema: {
        properties: { labels: someOf(labels.map(({ label }) => label)) },
        required: ["labels"],
      },
      start: { labels: chosen },
    },
    exampleOf: (corrected) => ({ text, ...corrected }),
  }),
  "classify-relation": (
    { text, head, tail }: InputOf<"classify-relation">,
    { labels }: OutputOf<"classify-relation">,
  ) => ({
    kind: "relations",
    ...labelField(labels),
    exampleOf: ({ label }) => ({
      ...{ text, entities: [head, tail], relations: [{ head: 0, tail: 1, label }] },
      partial: ["entities", "relations"],
    }),
  }),
  "extract-relations": (
    { text }: InputOf<"extract-relations">,
    found: OutputOf<"extract-relations">,
  ) => ({
    kind: "relations",
    schema: { properties: { triples: triplesSchema() } },
    start: {
      triples: found.triples.map(({ subject, predicate, object }) => ({
        subject,
        predicate,
        object,
      })),
    },
    exampleOf: ({ triples = [] }) => ({ text, triples }),
  }),
};

function CorrectionForm({ kind, schema, start, exampleOf }: Correctable) {
  const [values, setValues] = useState(start);
  const [corpus, setCorpus] = useDraft<unknown>(`corrections ${kind}`, undefined);
  const [saved, setSaved] = useState<Values>();
  const fitting = useLoad(allCorpora).value?.filter((each) =>
    each.kind === kind && !each.synthetic
  );
  const name = {
    ...suggesting(namesOf(fitting)),
    title: t("Corpus", "말뭉치"),
    description: t("One that exists, or a new name.", "있는 말뭉치나 새 이름."),
  };
  const save = async () => {
    const [line, query] = [JSON.stringify(exampleOf(values)), {
      kind,
      filename: "correction.jsonl",
    }];
    // First, so that a refused row leaves no empty corpus.
    const [refused] = (await client.preview(`${corpus}`, line, query)).skipped;
    if (refused) throw new Refusal([worded(refused.reason, "저장할 수 없습니다.")]);
    await client.upload(`${corpus}`, line, { ...query, restore: true });
    setSaved(values);
  };
  return (
    <>
      <Form submit={t("Add to the corpus", "말뭉치에 추가")} onSubmit={save}>
        <Fields
          schema={{
            properties: { ...schema.properties, name },
            required: [...schema.required ?? [], "name"],
          }}
          value={{ ...values, name: corpus }}
          onChange={({ name, ...rest }) => (setCorpus(name), setValues(rest))}
        />
      </Form>
      {saved === values && (
        <p class="notice" role="status">
          <a href={linkTo("corpora", `${corpus}`)}>{`${corpus}`}</a>: {t(
            "saved. A model learns it when it is next trained on this corpus.",
            "저장했습니다. 이 말뭉치로 다음에 학습할 때 반영됩니다.",
          )}
        </p>
      )}
    </>
  );
}

export function Correction({ task, input, output }: Run) {
  const [isOpen, setOpen] = useState(false);
  if (!Object.hasOwn(correctables, task)) return null;
  const title = t("Correct this", "결과 고치기");
  if (!isOpen) return <button type="button" onClick={() => setOpen(true)}>{title}</button>;
  return (
    <Card title={title} opened>
      <CorrectionForm {...correctables[task](input as never, output as never)} />
    </Card>
  );
}
