/** The control for one value: a box to type in, a list to choose from, a tick or a file. */
import { useState } from "preact/hooks";
import { t } from "../words.ts";
import { choiceOf, type ControlProps, isLong } from "./schemas.ts";

function Select({ common, name, schema, isRequired, value, onChange }: ControlProps) {
  const choices = schema.enum ?? [true, false];
  const say = (choice: unknown) => choiceOf(schema, choice, name);
  const usual = schema.default === undefined ? t("Default", "기본값") : say(schema.default);
  const offered = isRequired ? choices : choices.filter((choice) => choice !== schema.default);
  return (
    <select
      {...common}
      value={offered.includes(value) ? `${value}` : ""}
      onChange={(event) => onChange(offered[event.currentTarget.selectedIndex - 1])}
    >
      <option value="">{isRequired ? t("Choose…", "고르세요") : usual}</option>
      {offered.map((choice) => <option key={choice} value={`${choice}`}>{say(choice)}</option>)}
    </select>
  );
}

function FileChooser({ common, value, onChange }: ControlProps) {
  // The browser's choice follows the form's, which outlasts the view.
  const follow = (input: HTMLInputElement | null) => {
    if (!input || input.files![0] === value) return;
    const transfer = new DataTransfer();
    if (value) transfer.items.add(value as File);
    input.files = transfer.files;
  };
  return (
    <input
      {...common}
      type="file"
      ref={follow}
      onChange={(event) => onChange(event.currentTarget.files![0])}
    />
  );
}

/** For a value that no control fits. What is not JSON is the server's to judge. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function Typed({ common, schema, value, onChange }: ControlProps) {
  // What was typed, since "0.10" would otherwise be rewritten as "0.1" under the cursor.
  const [typed, setTyped] = useState("");
  const type = [schema.type].flat()[0];
  const [isNumber, isLines] = [type === "number" || type === "integer", schema.format === "lines"];
  const read = (text: string) => {
    if (isLines) return text.match(/\S(.*\S)?/g) ?? undefined;
    return !text ? undefined : type === "string" ? text : isNumber ? Number(text) : parsed(text);
  };
  const written = isLines
    ? (value as string[] | undefined)?.join("\n")
    : typeof value === "string"
    ? value
    : JSON.stringify(value);
  const editable = {
    ...common,
    placeholder: schema.default === undefined ? undefined : `${schema.default}`,
    value: JSON.stringify(read(typed)) === JSON.stringify(value) ? typed : written ?? "",
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      setTyped(currentTarget.value);
      onChange(read(currentTarget.value));
    },
  };
  if (isLong(schema)) {
    const isCode = schema.format === "code";
    return <textarea {...editable} rows={3} class={isCode ? "code" : ""} spellcheck={!isCode} />;
  }
  if (isNumber) {
    const step = type === "integer" ? 1 : "any";
    return (
      <input {...editable} type="number" step={step} min={schema.minimum} max={schema.maximum} />
    );
  }
  const list = schema.examples && `${common.id}-list`;
  const plain = { ...editable, autocomplete: "off", autocapitalize: "off" } as const;
  if (schema.format === "password") return <input {...plain} type="password" />;
  return (
    <>
      <input {...plain} type="text" list={list} />
      {list && (
        <datalist id={list}>
          {schema.examples!.map((example) => <option key={example} value={`${example}`} />)}
        </datalist>
      )}
    </>
  );
}

export function Control(props: ControlProps) {
  const { common, schema, value, onChange } = props;
  if (schema.default === false) {
    const toggle = () => onChange(!value || undefined);
    return <input {...common} type="checkbox" checked={!!value} onChange={toggle} />;
  }
  if (schema.enum || schema.type === "boolean") return <Select {...props} />;
  return schema.format === "binary" ? <FileChooser {...props} /> : <Typed {...props} />;
}
