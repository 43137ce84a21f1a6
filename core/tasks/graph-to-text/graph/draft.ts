/** A graph while it is being read. Passes fold and drop its edges, and no index is lost. */
import { spellingKey } from "../lexicon/spelling.ts";
import { rankIn, type Role } from "./fields.ts";
import type { Entity, Graph } from "./graph.ts";
import { writtenOut } from "./keys.ts";
import { localName, parsePredicate, type Predicate, splitWords, type Use } from "./predicate.ts";
import type { Measure } from "./quantity.ts";
import type { Scalar, Value } from "./value.ts";

export class Node {
  /** The key of the record that it was found under. */
  key?: string[];
  /** What the request says to call it. */
  given?: string;
  noun?: string;
  /** An object of plain JSON, whose keys are its author's own words and no vocabulary's. */
  isRecord = false;
  /** It is a member of an array. */
  isListed = false;
  named?: Pick<Entity, "source" | "value">;
  readonly outgoing: Edge[] = [];
  readonly incoming: Edge[] = [];

  /** A node with no `label` is known only by its edges. */
  constructor(readonly label?: string) {}

  get edges(): Edge[] {
    return this.outgoing.filter((edge) => !edge.isGone && edge.subject === this);
  }

  /** The edges that lead to it. */
  get links(): Edge[] {
    return this.incoming.filter((edge) => !edge.isGone && edge.object === this);
  }

  /** As spelling keys. */
  get types(): string[] {
    return this.edges.filter(isType).map(({ object }) => spellingKey(localName(`${object}`)));
  }

  /** Its edge under the first of these spelling keys that it has. */
  edge(...fields: string[]): Edge | undefined {
    const { edges } = this;
    return fields.map((field) => edges.find((edge) => edge.field === field)).find(Boolean);
  }

  /** The edge to a plain value that plays a role most surely. */
  field(role: Role): Edge | undefined {
    const rank = (edge: Edge) => rankIn(edge.field, role) ?? Infinity;
    return this.edges.filter((edge) => rank(edge) < Infinity && !(edge.object instanceof Node))
      .sort((a, b) => rank(a) - rank(b))[0];
  }
}

/** A predicate as it was sent, in words, and as a spelling key. */
interface Key {
  spelling: string;
  words: string[];
  field: string;
}

export interface Edge extends Key {
  subject: Node;
  object: Node | Scalar;
  indexes: number[];
  /** Its place in the input. */
  order: number;
  qualifiers: Edge[];
  /** What other fields said of the value. */
  measure?: Measure;
  /** Set once several fields have been folded into it. */
  value?: Value;
  /** Its key as it was sent, if it has since been lifted out of a group. */
  sent?: string;
  /** Its value is one of an array's. */
  isListed?: boolean;
  names?: true;
  isGone?: true;
}

export const TYPE = "@type";
export const isType = (edge: Edge): boolean => edge.spelling === TYPE;
export const textOf = (edge?: Edge): string | undefined => edge && `${edge.object}`.trim();

export type Reason = Graph["unstated"][number]["reason"];

export class Draft {
  readonly nodes: Node[] = [];
  readonly edges: Edge[] = [];
  readonly unstated: Graph["unstated"] = [];
  readonly #keys = new Map<string, Key>();
  readonly #predicates = new Map<string, Predicate>();

  node(label?: string): Node {
    this.nodes.push(new Node(label));
    return this.nodes.at(-1)!;
  }

  /** The nodes with no label that still say something. */
  get blanks(): Node[] {
    return this.nodes.filter((node) => node.label === undefined && node.edges.length > 0);
  }

  key(spelling: string): Key {
    if (!this.#keys.has(spelling)) {
      const name = localName(spelling.normalize("NFC").trim()).replace(/(?<=\bNo)\.$/, "");
      const words = writtenOut(splitWords(name));
      this.#keys.set(spelling, { spelling, words, field: spellingKey(words.join("")) });
    }
    return this.#keys.get(spelling)!;
  }

  predicate({ spelling }: Key, use: Use = {}): Predicate {
    const key = [spelling, use.isNumber, use.isDated, use.parent, use.noun].join("\0");
    if (!this.#predicates.has(key)) this.#predicates.set(key, parsePredicate(spelling, use));
    return this.#predicates.get(key)!;
  }

  /** An edge that is in no node's list, as a qualifier is. */
  edge(subject: Node, spelling: string, object: Node | Scalar, indexes: number[]): Edge {
    const order = this.edges.length;
    return { ...this.key(spelling), subject, object, indexes, order, qualifiers: [] };
  }

  add(subject: Node, spelling: string, object: Node | Scalar, indexes: number[]): Edge {
    const edge = this.edge(subject, spelling, object, indexes);
    this.edges.push(edge);
    subject.outgoing.push(edge);
    if (object instanceof Node) object.incoming.push(edge);
    return edge;
  }

  respell(edge: Edge, spelling: string): void {
    Object.assign(edge, this.key(spelling));
  }

  /** Makes an edge one of another node. */
  move(edge: Edge, subject: Node): void {
    if (edge.subject !== subject) subject.outgoing.push(edge);
    edge.subject = subject;
  }

  /** Lets one edge stand for others too. */
  absorb(edge: Edge, others: (Edge | undefined)[]): void {
    for (const other of others) {
      if (!other || other === edge) continue;
      edge.indexes.push(...other.indexes.splice(0));
      other.isGone = true;
    }
  }

  omit(indexes: number[], reason: Reason): void {
    for (const index of indexes) this.unstated.push({ index, reason });
  }

  drop(edge: Edge, reason: Reason): void {
    this.omit(edge.indexes.splice(0), reason);
    edge.isGone = true;
  }
}
