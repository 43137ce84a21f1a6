/** Accounts for the facts of one request that get no words of their own, or only guessed ones. */
import type { Fact, Graph } from "../graph/graph.ts";
import type { Output } from "../schemas.ts";

type Reason = Output["unstated"][number]["reason"];

const ascending = (indexes: Iterable<number>) => [...indexes].sort((a, b) => a - b);

export class Ledger {
  readonly #reasons: Map<number, Reason>;
  readonly #guessed = new Set<number>();
  readonly #plain = new Set<number>();

  constructor(unstated: Graph["unstated"] = []) {
    this.#reasons = new Map(unstated.map(({ index, reason }) => [index, reason]));
  }

  omit(facts: Fact[], reason: Reason): void {
    for (const index of facts.flatMap((fact) => fact.triples)) this.#reasons.set(index, reason);
  }

  guess(facts: Fact[]): void {
    for (const index of facts.flatMap((fact) => fact.triples)) this.#guessed.add(index);
  }

  wordByRule(facts: Fact[]): void {
    for (const index of facts.flatMap((fact) => fact.triples)) this.#plain.add(index);
  }

  report(): Pick<Output, "unstated" | "guessed" | "plain"> {
    const stated = (indexes: Set<number>) => ascending(indexes.difference(this.#reasons));
    return {
      plain: stated(this.#plain),
      guessed: stated(this.#guessed),
      unstated: ascending(this.#reasons.keys())
        .map((index) => ({ index, reason: this.#reasons.get(index)! })),
    };
  }
}
