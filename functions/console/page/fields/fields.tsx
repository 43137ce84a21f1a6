/** A form for any JSON Schema, so that a new task or option needs nothing written here. */
import { useId } from "preact/hooks";
import { Fold } from "../parts/layout.tsx";
import type { Schema } from "../schema.ts";
import { said, t, titleOf } from "../words.ts";
import { Control } from "./control.tsx";
import { useFault } from "./form.tsx";
import { choiceOf, type FieldProps, isLong, type Values } from "./schemas.ts";
import { afterEdit, isSpan, SpanControl } from "./span.tsx";

interface FieldsProps {
  schema: Schema;
  value: Values;
  onChange(value: Values): void;
  /** If given, the optional fields that it does not name are folded away. */
  shown?: string[];
  pointer?: string;
  text?: string;
}

export function Fields(
  { schema, value, onChange, shown, pointer = "", text = value.text as string }: FieldsProps,
) {
  const { properties = {}, required = [] } = schema;
  const change = (name: string, next: unknown) => {
    const kept = name === "text" ? afterEdit(value, text ?? "", `${next ?? ""}`) : value;
    onChange({ ...kept as Values, [name]: next });
  };
  const field = (name: string) => (
    <Field
      key={name}
      {...{ name, text }}
      label={properties[name].title ?? titleOf(name)}
      pointer={`${pointer}/${name}`}
      schema={properties[name]}
      isRequired={required.includes(name)}
      value={value[name]}
      onChange={(next) => change(name, next)}
    />
  );
  const names = Object.keys(properties);
  const folded = names.filter((name) => shown && ![...shown, ...required].includes(name));
  return (
    <>
      <div class="fields">{names.filter((name) => !folded.includes(name)).map(field)}</div>
      {folded.length > 0 && (
        <Fold title={t("More options", "추가 설정")}>
          <div class="fields">{folded.map(field)}</div>
        </Fold>
      )}
    </>
  );
}

function groupFor(schema: Schema) {
  if (schema.items) return schema.items.enum ? Choices : Items;
  if (schema.properties && !isSpan(schema)) return Nested;
}

function Field(given: FieldProps) {
  const id = useId();
  const { label, name, pointer, schema, isRequired } = given;
  const { message, forget } = useFault(pointer, id);
  const props = { ...given, onChange: (next: unknown) => (forget(), given.onChange(next)) };
  const hint = schema.description && (
    <small class="hint" id={`${id}-hint`}>
      {said(schema.description).split("`").map((part, at) =>
        at % 2 ? <code key={at}>{part}</code> : part
      )}
    </small>
  );
  const Group = groupFor(schema);
  if (Group) {
    return (
      <fieldset data-pointer={pointer}>
        <legend>{label}</legend>
        {hint}
        {message}
        <Group {...props} />
      </fieldset>
    );
  }
  const common = {
    ...{ id, name, required: isRequired },
    "aria-invalid": !!message,
    "aria-describedby": message ? `${id}-fault` : hint && `${id}-hint`,
  };
  const One = isSpan(schema) ? SpanControl : Control;
  const isWide = isLong(schema) || ["binary", "wide"].includes(schema.format!);
  return (
    <div class="field" data-pointer={pointer} data-long={isWide || undefined}>
      <label for={id}>{label}</label>
      <One {...props} common={common} />
      {message}
      {hint}
    </div>
  );
}

function Nested({ schema, pointer, isRequired, value, onChange, text }: FieldProps) {
  return (
    <Fields
      {...{ pointer, text }}
      schema={isRequired || value ? schema : { ...schema, required: [] }}
      value={(value ?? {}) as Values}
      onChange={(next) =>
        onChange(Object.values(next).some((each) => each !== undefined) ? next : undefined)}
    />
  );
}

/** Stands for all the other choices, so it is never ticked along with any. */
export const EVERY = "*";

function Choices({ name, schema, isRequired, value = [], onChange }: FieldProps) {
  const [chosen, choices] = [value as string[], schema.items!.enum as string[]];
  if (!choices.length) {
    return <p class="hint">{t("None fits yet.", "고를 수 있는 것이 아직 없습니다.")}</p>;
  }
  const toggle = (choice: string) => {
    const next = choices.filter((each) => chosen.includes(each) !== (each === choice))
      .filter((each) => (each === EVERY) === (choice === EVERY));
    onChange(next.length ? next : undefined);
  };
  const say = (choice: string) => choiceOf(schema.items!, choice, name);
  return (
    <div class="choices">
      {choices.map((choice) => (
        <label key={choice}>
          <input
            type="checkbox"
            required={isRequired && !chosen.length}
            checked={chosen.includes(choice)}
            onChange={() => toggle(choice)}
          />
          {choice === EVERY ? t("All, also later ones", "전부 (앞으로 생길 것 포함)") : say(choice)}
        </label>
      ))}
    </div>
  );
}

function Items({ label, name, pointer, schema, value = [], onChange, text }: FieldProps) {
  const items = value as unknown[];
  const change = (next: unknown[]) => onChange(next.length ? next : undefined);
  const Item = groupFor(schema.items!) === Nested ? Nested : Field;
  const item = (own: unknown, index: number) => (
    <div class="item" key={index} role="group" aria-label={`${label} ${index + 1}`}>
      <div>
        <Item
          {...{ name, text }}
          label={`${index + 1}`}
          pointer={`${pointer}/${index}`}
          schema={schema.items!}
          isRequired
          value={own}
          onChange={(next) =>
            change(items.with(index, next))}
        />
      </div>
      <button
        type="button"
        aria-label={t(`Remove ${label} ${index + 1}`, `${label} ${index + 1} 빼기`)}
        onClick={() =>
          change(items.toSpliced(index, 1))}
      >
        ×
      </button>
    </div>
  );
  return (
    <>
      {items.map(item)}
      <button type="button" onClick={() => change([...items, undefined])}>
        {t("Add", "추가")}
      </button>
    </>
  );
}
