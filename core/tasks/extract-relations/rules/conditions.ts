/** Rules as tables over the types of a head and a tail. */
import { InputError } from "../../task.ts";
import { type Literal, type Names, parseRules, type Rule } from "./parse.ts";

const meets = (literals: Literal[], own: string) =>
  literals.every(({ type, negated }) => (type === own) !== negated);

export class Conditions {
  readonly #rules: Map<string, Rule[]>;

  /** Throws `InputError` if the rules are malformed, or name what the model does not know. */
  constructor(source: string, readonly names: Names) {
    try {
      this.#rules = Map.groupBy(parseRules(source, names), ({ relation }) => relation);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`rules: ${error.message}`) : error;
    }
  }

  governs(relation: string): boolean {
    return this.#rules.has(relation);
  }

  /** The greatest weight among the relation's rules that these types meet; 0 if they meet none. */
  weightOf(relation: string, head: string, tail: string): number {
    return (this.#rules.get(relation) ?? [])
      .filter((rule) => meets(rule.head, head) && meets(rule.tail, tail))
      .reduce((most, { weight }) => Math.max(most, weight), 0);
  }

  /** A relation that has no rules is free. */
  allows(relation: string, head: string, tail: string): boolean {
    return !this.governs(relation) || this.weightOf(relation, head, tail) > 0;
  }
}
