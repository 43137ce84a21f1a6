/** A form for one example of any kind of corpus. */
import type { api } from "../../../../library/client.ts";
import { Refusal } from "../faults.ts";
import { Fields } from "../fields/fields.tsx";
import { Form } from "../fields/form.tsx";
import { amended, longText, someOf, suggesting, type Values } from "../fields/schemas.ts";
import { afterEdit } from "../fields/span.tsx";
import { Action } from "../parts/controls.tsx";
import type { Span } from "../parts/marked.tsx";
import type { Schema } from "../schema.ts";
import { client } from "../session.ts";
import { t } from "../words.ts";

/** The fields that a value has. */
function shapeOf(value: unknown, name?: string): Schema {
  if (Array.isArray(value)) return value.length ? { items: shapeOf(value[0]) } : {};
  if (!(value instanceof Object)) {
    return /^(text|translation|question)$/.test(name!) ? longText : { type: typeof value };
  }
  const fields = Object.entries(value).map(([name, own]) => [name, shapeOf(own, name)]);
  return { properties: Object.fromEntries(fields) };
}

/** A relation is edited as a choice of two of the text's entities. */
function relationsSchema({ text, entities }: Values, label: Schema): Schema {
  const enumNames = (entities as (Span | undefined)[])
    .map((span) => span ? `${text}`.slice(span.start, span.end) : "?");
  const entity = { enum: [...enumNames.keys()], enumNames };
  const properties = { head: entity, label, tail: entity };
  const relations = { items: { properties, required: Object.keys(properties) } };
  return { properties: { text: longText, relations }, required: ["text"] };
}

interface EditorProps {
  corpus: api.Corpus;
  row: api.Example;
  /** As it has been edited so far. */
  example: Values;
  onChange(example: Values): void;
  /** Those that the corpus has. */
  labels: string[];
  onDone(): void;
}

export function Editor({ corpus, row, example, onChange, labels, onDone }: EditorProps) {
  const stored = row.example as Values;
  const isRelations = corpus.kind === "relations";
  const schema = isRelations
    ? relationsSchema(example, suggesting(labels))
    : amended({ ...shapeOf(stored), required: ["text", "label"] }, {
      ..."label" in stored && { label: suggesting(labels) },
      ..."labels" in stored && { labels: someOf(labels) },
    });
  // A name that was typed over is marked again once it is back in the text.
  const change = (next: Values) => {
    if (!isRelations) return onChange(next);
    const found = afterEdit(stored.entities, `${stored.text}`, `${next.text ?? ""}`) as Span[];
    const entities = (next.entities as Span[]).map((span, at) => span ?? found[at]);
    const relations = (next.relations as Values[])?.map((relation) => (
      relation && { ...relation, evidence: (relation.evidence as Span[])?.filter(Boolean) }
    ));
    onChange({ ...next, entities, relations });
  };
  const save = async () => {
    if ((example.entities as unknown[])?.includes(undefined)) {
      const message = t(
        "A marked name is no longer in the text. Put it back.",
        "표시해 둔 이름이 글에서 사라졌습니다. 그 이름은 그대로 두세요.",
      );
      throw new Refusal([{ pointer: "/example/text", message }]);
    }
    // An emptied list stays a list.
    const lists = Object.keys(stored).filter((name) => Array.isArray(stored[name]));
    const kept = Object.fromEntries(lists.map((name) => [name, example[name] ?? []]));
    await client.editExample(corpus.name, row.id, { ...example, ...kept });
    onDone();
  };
  return (
    <Form
      submit={t("Save", "저장")}
      onSubmit={save}
      also={<Action run={onDone}>{t("Cancel", "취소")}</Action>}
    >
      <Fields schema={schema} value={example} onChange={change} pointer="/example" />
    </Form>
  );
}
