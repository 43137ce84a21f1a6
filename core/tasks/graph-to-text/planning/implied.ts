/** Finds the facts that a subject's name or its other facts already show. */
import { spellValue } from "../graph/spell.ts";
import { spellingKey } from "../lexicon/spelling.ts";
import { stateNamed } from "../lexicon/values.ts";
import type { Context } from "./context.ts";
import { prefersNoun } from "./fitting.ts";
import type { Statement } from "./senses.ts";

const NAME_PARTS = new Set(["name", "full name", "given name", "family name"]);

/** A part of the subject's own name, or a value that is only "the flag of" the subject. */
function repeatsName({ subject, object, predicate, sense }: Statement): boolean {
  const [name, part] = [subject, object].map(({ value }) => spellValue(value, "en"));
  if (!NAME_PARTS.has(sense?.id ?? "")) {
    if (sense?.topic === "naming" && name === part) return true;
    if (sense?.object === "state" && subject.isBlank) {
      return name.toLowerCase().startsWith(`${part} `);
    }
    if (sense?.id === "brand" && subject.isBlank) return ` ${name} `.includes(` ${part} `);
    const owner = part.startsWith(`${predicate.key} of `) && part.slice(predicate.key.length + 4);
    return Boolean(owner && name.includes(owner.replace(/^the /, "")));
  }
  return spellingKey(name) === spellingKey(part) ||
    ` ${name.replace(/[(),]/g, " ")} `.includes(` ${part} `) ||
    /[가-힣]/.test(part) && name.includes(part);
}

/** Tells the status that another fact's verb shows: "was canceled on May 2", "is delayed by 1 hour". */
function shownStates(statements: Statement[], context: Context): (statement: Statement) => boolean {
  const shown = new Set(statements.map((statement) => {
    const { sense, subject } = statement;
    const [, word] = /^\{s\} (?:was|is) (\w+ed) (?:\{when o\}|by \{o\})$/.exec(sense?.en ?? "") ??
      [];
    const isVerbal = word && /^(date|duration)$/.test(sense!.object ?? "") &&
      !prefersNoun(sense![context.language] ?? "", statement, context);
    return isVerbal && subject.isRecord ? stateNamed(word) : undefined;
  }));
  shown.delete(undefined);
  // An event that "takes place" on a day is scheduled.
  if (statements.some(({ sense }) => sense?.id === "start time")) {
    shown.add(stateNamed("event scheduled"));
  }
  return ({ sense, object }) =>
    sense?.object === "state" && sense.topic === "status" &&
    shown.has(stateNamed(spellValue(object.value, "en")));
}

/** A "constitutional monarchy" is a monarchy, and a "football club" plays football. */
function shownTerms(statements: Statement[]): (statement: Statement) => boolean {
  const shown = new Set(statements.flatMap(({ predicate, sense, object: { value } }) => {
    const words = value.type === "name" ? value.name.split(" ") : [];
    if (sense?.id === "cause of death") return "manner of death: natural causes";
    if (words.length < 2) return [];
    return sense?.object === "class"
      ? `sport: ${words.slice(0, -1).join(" ")}`
      : `${sense?.id ?? predicate.key}: ${words.at(-1)}`;
  }));
  return ({ subject, sense, object }) =>
    sense?.object === "term" && !subject.isBlank && shown.has(`${sense.id}: ${object.source}`);
}

/** `escalated: true` beside `escalated_to`, and an end on the day of its start. */
function shownByFields(statements: Statement[]): (statement: Statement) => boolean {
  const deeds = new Set(
    statements.map(({ predicate: { words } }) => /^(to|by|at|on)$/.test(words[1]) && words[0]),
  );
  const start = statements.find(({ sense }) => sense?.id === "start time")?.object.source;
  return ({ predicate: { words }, sense, object: { value, source } }) =>
    value.type === "flag" && value.on && words.length === 1 && deeds.has(words[0]) ||
    sense?.id === "end time" && source === start;
}

export function impliedAmong(
  statements: Statement[],
  context: Context,
): (statement: Statement) => boolean {
  const tests = [
    repeatsName,
    shownStates(statements, context),
    shownTerms(statements),
    shownByFields(statements),
  ];
  return (statement) => tests.some((shows) => shows(statement));
}
