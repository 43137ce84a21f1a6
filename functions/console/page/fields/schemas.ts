/** Fitting the server's schemas to a form. */
import type { Schema } from "../schema.ts";
import { nameOf, t } from "../words.ts";

export type Values = Record<string, unknown>;

/** The schema with some fields changed or added, and those given as null left out. */
export function amended(schema: Schema, changes: Record<string, Schema | null>): Schema {
  const properties = { ...schema.properties };
  for (const [name, change] of Object.entries(changes)) {
    if (!change) delete properties[name];
    else properties[name] = { description: properties[name]?.description, ...change };
  }
  return { ...schema, properties };
}

/** A body's fields, after the name that goes in its route's path. */
export const named = ({ properties, required = [] }: Schema): Schema => (
  { properties: { name: { type: "string" }, ...properties }, required: ["name", ...required] }
);

/** A choice among the server's codes, which are shown in words. */
export const codeOf = (codes: string[]): Schema => ({ type: "string", enum: codes });
/** A choice among users' names, which are shown as they are. */
export const oneOf = (names: string[]): Schema => ({ ...codeOf(names), enumNames: names });
export const someOf = (names: string[]): Schema => ({ type: "array", items: oneOf(names) });
/** Any text, with these offered. */
export const suggesting = (names: string[]): Schema => ({ type: "string", examples: names });
export const longText: Schema = { type: "string", maxLength: Infinity };
/** Texts typed one a line. */
export const lines: Schema = { type: "array", format: "lines", maxLength: Infinity };

export const optionsOf = (schema?: Schema): Schema | null =>
  schema ? { ...schema, title: t("Options", "설정") } : null;

export const choiceOf = ({ enum: choices, enumNames }: Schema, choice: unknown, field: string) =>
  enumNames?.[choices!.indexOf(choice)] ?? nameOf(`${choice}`, field);

export const isLong = ({ maxLength = 0 }: Schema) => maxLength > 2_000;

/** An emptied field is undefined, so that the server's default applies. */
export interface FieldProps {
  label: string;
  name: string;
  /** Where the value is among the form's. */
  pointer: string;
  schema: Schema;
  isRequired: boolean;
  value: unknown;
  onChange(value: unknown): void;
  /** The text that spans point into. */
  text?: string;
}

/** What a field gives its control: the element's id, and how it is described. */
export interface ControlProps extends FieldProps {
  common: { id: string; name: string; required: boolean };
}
