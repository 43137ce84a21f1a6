import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { amended, lines, longText, oneOf, type Values } from "../fields/schemas.ts";
import { useDraft } from "../hooks.ts";
import type { Schema } from "../schema.ts";
import { tasks } from "../session.ts";
import { t } from "../words.ts";
import { samplesOf } from "./samples.ts";

/** Never folded away, in the tasks that have them. */
const SHOWN = ["model", "language", "style", "question", "labels", "method"];

/** A triple is typed by its three names; the rest is for passing on an extractor's result. */
export function triplesSchema(): Schema {
  const names = ["subject", "predicate", "object"];
  const properties = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
  return { type: "array", items: { properties, required: names } };
}

/** Graph-to-text takes its facts pasted whole, or typed one by one. */
function withFacts(schema: Schema, isTyped: boolean): Schema {
  const record = {
    ...longText,
    format: "code",
    title: t("Record or page", "레코드나 페이지"),
    description: t(
      "JSON, JSON-LD, the source of a page that has JSON-LD, or Turtle.",
      "JSON, JSON-LD, JSON-LD가 든 페이지 소스, Turtle을 붙여 넣을 수 있습니다.",
    ),
  };
  const question = {
    type: "string",
    format: "wide",
    description: schema.properties!.question.description,
  };
  const facts: Record<string, Schema> = isTyped ? { triples: triplesSchema() } : { record };
  const rest = amended(schema, {
    ...{ triples: null, record: null, question: null, phrasings: null },
    ...isTyped && { subject: null },
  });
  return { properties: { ...facts, question, ...rest.properties }, required: Object.keys(facts) };
}

const asLines = (): Record<string, Schema> => ({
  labels: {
    ...lines,
    description: t(
      "Your own, with no training: one a line, as `name` or `name: description`.",
      "학습 없이 쓸 레이블. 한 줄에 하나씩 `이름` 또는 `이름: 설명`으로 씁니다.",
    ),
  },
  relations: { ...lines, description: t("Only these, one a line.", "찾을 관계만 한 줄에 하나씩.") },
});

function labelFrom(line: string) {
  const [, label, description] = line.match(/^(.+?): +(.+)/) ?? [];
  return label ? { label, description } : line;
}

export interface Offer {
  models: string[];
  /** The key may not be allowed the default model, so one is always named. */
  isLimited: boolean;
}

interface InputProps {
  task: string;
  /** Without it, the caller chooses the model. */
  offer?: Offer;
  onSubmit(input: Values): unknown;
}

/** A task's input, from its schema, starting at a sample. */
export function TaskInput({ task, offer, onSubmit }: InputProps) {
  const { input: whole } = tasks.find(({ name }) => name === task)!;
  const samples = samplesOf(task, whole);
  const [draft, setDraft] = useDraft<Values>(`input ${task}`, samples[0]?.input ?? {});
  const takesFacts = task === "graph-to-text";
  const schema = amended(takesFacts ? withFacts(whole, !!draft.isTyped) : whole, {
    ...Object.fromEntries(Object.entries(asLines()).filter(([name]) => name in whole.properties!)),
    stream: null,
    model: offer ? { ...oneOf(offer.models), description: undefined } : null,
  });
  if (offer?.isLimited) schema.required = [...schema.required ?? [], "model"];
  const model = offer?.models.find((name) => name === draft.model) ??
    (offer?.isLimited ? offer.models[0] : undefined);
  const values = { ...draft, model };
  const input = Object.entries({ ...values, labels: (draft.labels as string[])?.map(labelFrom) })
    .filter(([name]) => name in schema.properties!);

  const buttons = samples.map((sample) => (
    <button
      type="button"
      key={sample.language}
      onClick={() => setDraft({ ...sample.input, model, isTyped: draft.isTyped })}
    >
      {sample.language === "ko"
        ? t("Korean example", "한국어 예시")
        : t("English example", "영어 예시")}
    </button>
  ));
  const source = (isTyped: boolean, title: string) => (
    <label>
      <input
        type="radio"
        name="source"
        checked={isTyped === !!draft.isTyped}
        onChange={() => setDraft({ ...draft, isTyped, question: undefined })}
      />
      {title}
    </label>
  );
  return (
    <Form
      submit={t("Run", "실행")}
      onSubmit={() => onSubmit(Object.fromEntries(input))}
      also={buttons}
    >
      {takesFacts && (
        <div class="choices">
          {source(false, t("Paste a record", "레코드 붙여 넣기"))}
          {source(true, t("Type triples", "사실 직접 쓰기"))}
        </div>
      )}
      <Fields
        schema={schema}
        value={values}
        onChange={setDraft}
        shown={[...Object.keys(samples[0]?.input ?? {}), ...SHOWN]}
      />
    </Form>
  );
}
