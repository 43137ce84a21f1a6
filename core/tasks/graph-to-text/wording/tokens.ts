/**
 * How a plan and its clauses are shown to the network. It never sees a name: only predicates,
 * the traits of entities, and how each fact hangs on the last.
 */
import type { Packed } from "../../../nn/transformer/model.ts";
import { connection, type Entity, type Fact } from "../graph/graph.ts";
import { MAX_PASSAGE } from "./passages.ts";
import { type Lexicon, parseFrameKey, shapeOf } from "../learning/lexicon.ts";
import {
  type Cast,
  type Language,
  type Link,
  OBJECT,
  PHRASE,
  type Phrasing,
  SUBJECT,
  UNKNOWN,
} from "./language.ts";

/** Each position is the sum of this many embeddings. */
export const PER_TOKEN = 4;
export const START = "<start>";
export const END = "<end>";

/** A fact in its place in the plan. With a phrasing, the network treats its predicate as unknown. */
export interface Planned {
  fact: Fact;
  phrasing?: Pick<Phrasing, "kind">;
}

export const linkToken = (link: Link): string => `link:${link.name}`;
const predicateToken = ({ fact, phrasing }: Planned) =>
  phrasing ? `kind:${phrasing.kind}` : `predicate:${fact.predicate.key}`;

const CONNECTIONS = "first sibling same-subject chain reverse-chain same-object apart end";
const SHAPES = "name list year date number measure identifier flag person thing";
const prefixed = (prefix: string, names: string) => names.split(" ").map((n) => `${prefix}:${n}`);

/** The tokens that a lexicon needs, after those that `known` already numbers. */
export function growVocabulary(known: string[], language: Language, lexicon: Lexicon): string[] {
  const tokens = new Set([
    ...known,
    ...[UNKNOWN, START, END, SUBJECT, OBJECT, PHRASE, "type:?"],
    ...language.links.map(linkToken),
    ...Object.entries(language.patterns).flatMap(([kind, all]) => [`kind:${kind}`, ...all.flat()]),
    ...prefixed("connection", CONNECTIONS),
    ...prefixed("shape", SHAPES),
    ...prefixed("role", "new-subject given-subject new-object given-object"),
    ...Array.from({ length: MAX_PASSAGE }, (_, index) => [`at:${index}`, `left:${index}`]).flat(),
  ]);
  for (const [key, { frames }] of lexicon.predicates) {
    if (frames.size > 0) tokens.add(`predicate:${key}`);
    for (const word of [...frames.keys()].flatMap((key) => parseFrameKey(key).frame)) {
      tokens.add(word);
    }
  }
  for (const { predicates } of lexicon.entities.values()) {
    const [type, count = 0] = predicates.toSorted((a, b) => b[1] - a[1])[0] ?? [];
    if (count >= 5) tokens.add(`type:${type}`);
  }
  return [...tokens];
}

export class Vocabulary {
  readonly #ids: Map<string, number>;

  constructor(readonly tokens: string[]) {
    this.#ids = new Map(tokens.map((token, id) => [token, id]));
  }

  has(token: string): boolean {
    return this.#ids.has(token);
  }

  id(token: string): number {
    return this.#ids.get(token) ?? 0;
  }

  /** Three positions a fact: subject, predicate, object. */
  source(plan: Planned[], cast: Cast): number[] {
    const given = new Set<Entity>();
    const entity = (role: string, entity: Entity, at: string) => {
      const { type, animacy } = cast.get(entity) ?? {};
      const status = given.has(entity) ? "given" : "new";
      given.add(entity);
      const typeToken = this.has(`type:${type}`) ? `type:${type}` : "type:?";
      return [typeToken, at, `shape:${animacy ?? shapeOf(entity)}`, `role:${status}-${role}`];
    };
    return plan.flatMap((planned, index) => {
      const { fact } = planned;
      const at = `at:${index}`;
      const link = `connection:${connection(plan[index - 1]?.fact, fact)}`;
      return [
        ...entity("subject", fact.subject, at),
        ...[predicateToken(planned), at, link, `left:${plan.length - 1 - index}`],
        ...entity("object", fact.object, at),
      ];
    }).map((token) => this.id(token));
  }

  /** What tells the decoder which fact it is wording, and how the next one hangs on it. */
  features(plan: Planned[], index: number): number[] {
    const next = plan[index + 1];
    const link = next ? connection(plan[index].fact, next.fact) : "end";
    return [`at:${index}`, predicateToken(plan[index]), `connection:${link}`]
      .map((token) => this.id(token));
  }
}

export function pack(sequences: number[][]): Packed {
  return {
    ids: Int32Array.from(sequences.flat()),
    perToken: PER_TOKEN,
    lengths: sequences.map(({ length }) => length / PER_TOKEN),
  };
}
