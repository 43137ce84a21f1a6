import { useState } from "preact/hooks";
import { Form } from "../parts/controls.tsx";
import { amended, Fields, suggesting, type Values } from "../parts/fields.tsx";
import type { Schema } from "../schema.ts";
import { tasks } from "../session.ts";
import { t } from "../words.ts";
import { samplesOf } from "./samples.ts";

/** A triple is typed by its three names; the rest is for passing on an extractor's result. */
function withPlainTriples(schema: Schema): Schema {
  const triples = schema.properties?.triples;
  if (!triples?.items) return schema;
  const items = amended(triples.items, {
    object: triples.items.properties!.subject,
    qualifiers: null,
    score: null,
    head: null,
    tail: null,
  });
  return amended(schema, { triples: { ...triples, items } });
}

interface InputProps {
  task: string;
  /** Those to offer. Without them, the caller chooses the model. */
  models?: string[];
  onSubmit(input: Values): unknown;
}

/** A task's input, from its schema, starting at a sample. */
export function TaskInput({ task, models, onSubmit }: InputProps) {
  const { input: whole } = tasks.find(({ name }) => name === task)!;
  const samples = samplesOf(task, whole);
  const [input, setInput] = useState(samples[0]?.input ?? {});
  const schema = amended(withPlainTriples(whole), {
    stream: null,
    model: models ? suggesting(models) : null,
  });
  const buttons = samples.map((sample) => (
    <button
      type="button"
      key={sample.language}
      onClick={() => setInput({ ...sample.input, model: input.model })}
    >
      {sample.language === "ko"
        ? t("Korean example", "한국어 예시")
        : t("English example", "영어 예시")}
    </button>
  ));
  return (
    <Form submit={t("Run", "실행")} onSubmit={() => onSubmit(input)} also={buttons}>
      <Fields
        schema={schema}
        value={input}
        onChange={setInput}
        shown={[...Object.keys(samples[0]?.input ?? {}), "model"]}
      />
    </Form>
  );
}
