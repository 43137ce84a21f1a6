/**
 * The rule language. `2.0: LOC(X) & !PER(Y) -> is_location_of(X, Y)` says that the relation requires
 * a place as its head and no person as its tail. Several rules for a relation are alternatives.
 */
import { InputError } from "../../task.ts";

export interface Literal {
  type: string;
  negated: boolean;
}

export interface Rule {
  weight: number;
  relation: string;
  head: Literal[];
  tail: Literal[];
}

/** The names that rules may use. */
export interface Names {
  types: string[];
  labels: string[];
}

export const MAX_RULES_CHARACTERS = 100_000;

const WEIGHT = /(\d+\.?\d*|\.\d+)\s*:/y;
const BARE_NAME = /(?:(?!->)[^\s()&∧!¬→,#"])+/y;
const QUOTED_NAME = /"(?:[ !#-[\]-\uffff]|\\["\\bfnrt]|\\u[\da-f]{4})*"/y;

function parseLine(source: string, line: number, known?: Names): Rule | undefined {
  let at = 0;
  function fail(cause: string, where = at): never {
    throw new InputError(`line ${line}, column ${where + 1}: ${cause}`);
  }
  /** The next token, if it is of this pattern, and then any white space. */
  function take(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const token = pattern.exec(source)?.[0];
    for (at += token?.length ?? 0; /\s/.test(source[at] ?? "");) at++;
    return token;
  }
  const expect = (pattern: RegExp, what: string) =>
    take(pattern) ?? fail(`expected ${what}, not ${source[at] ?? "the end of the line"}`);
  function name(what: string, among?: string[]) {
    const [start, quoted] = [at, take(QUOTED_NAME)];
    const text: string = quoted ? JSON.parse(quoted) : expect(BARE_NAME, what);
    if (among?.includes(text) === false) {
      fail(`${text} is not ${what} of this model: ${among.slice(0, 40).join(", ")}`, start);
    }
    return { text, start };
  }
  function variables(count: number) {
    expect(/\(/y, "(");
    const found = Array.from({ length: count }, (_, index) => {
      if (index > 0) expect(/,/y, "a comma");
      return name("a variable");
    });
    expect(/\)/y, ")");
    return found;
  }

  take(/\s*/y);
  if (take(/#|$/y) !== undefined) return undefined;
  const start = at;
  const weight = parseFloat(take(WEIGHT) ?? "1");
  if (!(weight > 0 && weight <= 1_000)) fail("a weight must be above 0 and at most 1000", start);
  const literals = [];
  do {
    const negated = take(/[!¬]/y) !== undefined;
    const type = name("an entity type", known?.types);
    literals.push({ type, negated, variable: variables(1)[0] });
  } while (take(/&&?|∧/y));
  expect(/->|→/y, "& or ->");
  const relation = name("a relation", known?.labels).text;
  const [head, tail] = variables(2);
  if (head.text === tail.text) fail("the two variables must differ", tail.start);
  expect(/#|$/y, "the end of the line");

  const rule: Rule = { weight, relation, head: [], tail: [] };
  for (const { type, negated, variable } of literals) {
    const side = variable.text === head.text ? rule.head : variable.text === tail.text && rule.tail;
    if (!side) fail(`${variable.text} is not a variable of ${relation}`, variable.start);
    const conflicts = (other: Literal) =>
      other.type === type.text ? other.negated !== negated : !other.negated && !negated;
    if (side.some(conflicts)) {
      fail(`no entity can meet every condition on ${variable.text}`, type.start);
    }
    if (!side.some((other) => other.type === type.text)) side.push({ type: type.text, negated });
    if (side.length > 100) fail("a variable may have at most 100 conditions", type.start);
  }
  return rule;
}

/** One rule a line; `#` starts a comment. Throws `InputError` with the line and column at fault. */
export function parseRules(source: string, known?: Names): Rule[] {
  return source.normalize().split(/\r\n|\n|\r/)
    .flatMap((text, index) => parseLine(text, index + 1, known) ?? []);
}

/** A name as a rule must spell it. */
export function spell(name: string): string {
  BARE_NAME.lastIndex = 0;
  return BARE_NAME.exec(name)?.[0] === name && !/^[\d.]/.test(name) ? name : JSON.stringify(name);
}
