/** Turns triples or a record into facts about shared entities. */
import type { Triple } from "../../../formats/examples.ts";
import type { Input } from "../schemas.ts";
import { Draft } from "./draft.ts";
import { factsOf } from "./facts.ts";
import { foldValues } from "./fold.ts";
import { liftGroups } from "./groups.ts";
import { dropHousekeeping } from "./housekeeping.ts";
import { nameNodes } from "./naming.ts";
import type { Predicate } from "./predicate.ts";
import { addRecord } from "./record.ts";
import { addTriples } from "./triples.ts";
import type { Value } from "./value.ts";

export { identity } from "./facts.ts";

export interface Entity {
  /** As it was sent. */
  source: string;
  value: Value;
  /** Stands for the name in a graph whose names were removed. */
  hash?: number;
  /** The class that keys suggest: "order" for `order_id`, `orders` or `주문번호`. */
  noun?: string;
  /** A record or a blank node, which its fields name, if anything does. */
  isBlank?: true;
  /** An object of plain JSON, whose keys are its author's own words and no vocabulary's. */
  isRecord?: boolean;
}

export interface Qualifier {
  predicate: Predicate;
  object: Entity;
}

export interface Fact {
  subject: Entity;
  predicate: Predicate;
  object: Entity;
  /** Indexes of the triples or leaves that state it. A link inside a record has none. */
  triples: number[];
  qualifiers?: Qualifier[];
  /** Its value gave the subject its name. */
  names?: true;
}

/** Every index of the input is in one fact, or in `unstated`. */
export interface Graph {
  facts: Fact[];
  unstated: { index: number; reason: "empty" | "housekeeping" | "implied" }[];
  /** For a record, the JSON pointer of each leaf. */
  fields?: string[];
}

export function readInput(input: Input): Graph {
  const draft = new Draft();
  const fields = input.record && addRecord(draft, input);
  if (input.triples) addTriples(draft, input.triples);
  dropHousekeeping(draft);
  foldValues(draft);
  nameNodes(draft);
  liftGroups(draft);
  const facts = factsOf(draft);
  return { facts, unstated: draft.unstated.sort((a, b) => a.index - b.index), fields };
}

export const readGraph = (triples: Triple[]): Fact[] => readInput({ triples }).facts;

export function entitiesOf(facts: Fact[]): Entity[] {
  return [...new Set(facts.flatMap((fact) => [fact.subject, fact.object]))];
}

/** Two values of one property, which a list can state together. */
export function areSiblings(one: Fact, other: Fact | undefined): boolean {
  return one.subject === other?.subject && one.predicate.key === other.predicate.key;
}

/** How a fact hangs on the one before it. */
export function connection(previous: Fact | undefined, fact: Fact): string {
  if (previous === undefined) return "first";
  if (areSiblings(previous, fact)) return "sibling";
  if (fact.subject === previous.subject) return "same-subject";
  if (fact.subject === previous.object) return "chain";
  if (fact.object === previous.subject) return "reverse-chain";
  return fact.object === previous.object ? "same-object" : "apart";
}
