/** What a model knows of its corpus besides weights. All of it adds up, so it can keep growing. */
import { jsonTensor, readJsonTensor } from "../../../formats/json-tensor.ts";
import type { StoredTensor } from "../../../formats/model.ts";
import { type Entity, type Fact, identity } from "../graph/graph.ts";

/** How often each trait was seen to hold and not to hold. */
export interface Votes {
  person: number;
  thing: number;
  definite: number;
  bare: number;
  common: number;
  proper: number;
}

export interface EntityCounts {
  votes: Partial<Votes>;
  /** The predicates that it is the subject of, with their counts. */
  predicates: [string, number][];
}

export interface PredicateCounts {
  clauses: number;
  /** Distinct subjects. */
  subjects: number;
  /** An earlier version used its wording for new subjects. */
  wasOpen?: boolean;
  /** Its clauses by the broad kind of their subject, where that was known. */
  kinds?: Record<string, number>;
  /** Of its objects. */
  votes: Partial<Votes>;
  /** By `frameKey`: the count, then the hashes of the first two facts that it worded. */
  frames: Map<string, number[]>;
}

/** A corpus whose subjects seldom recur has shown that its wording suits new ones. */
export const isOpen = ({ subjects, clauses, wasOpen }: PredicateCounts): boolean =>
  wasOpen || subjects >= 3 && subjects >= 0.2 * clauses;

export interface Lexicon {
  predicates: Map<string, PredicateCounts>;
  /** By hash, so that a model holds none of its corpus's names. */
  entities: Map<number, EntityCounts>;
  /** The planner's weight for each feature. */
  planner: Map<string, number>;
  /** Graphs with their names removed, for a later job to rehearse on. */
  sketches: Sketch[];
  /** How many graphs the sketches were drawn from. */
  surveyed: number;
}

/** Subject, predicate key and object; entities are `[number, shape, hash]`. */
export type Sketch = [SketchEntity, string, SketchEntity][];
export type SketchEntity = [number, Entity["value"]["type"], number];

export function emptyLexicon(): Lexicon {
  return {
    predicates: new Map(),
    entities: new Map(),
    planner: new Map(),
    sketches: [],
    surveyed: 0,
  };
}

/** FNV-1a. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}

export function entityHash(entity: Entity): number {
  return entity.hash ?? hashText(identity(entity));
}

export function factHash(fact: Fact): number {
  return hashText(`${entityHash(fact.subject)} ${entityHash(fact.object)}`) >>> 12;
}

/** The kind of object that a frame was seen with: "born on" takes a date, "born in" a year. */
export function shapeOf({ value }: Entity): string {
  if (value.type === "date") return value.day === undefined ? "year" : "date";
  if (value.type === "number" && value.unit) return "measure";
  // Stored models saw free text, and codes other than plain digits, as names.
  const text = value.type === "text" ? value.text : value.type === "identifier" ? value.digits : "";
  if (/[^\d.]/.test(text)) return text.includes(",") ? "list" : "name";
  return value.type === "name" && !value.isTitle && value.name.includes(",") ? "list" : value.type;
}

export function frameKey(form: string, shape: string, frame: string[]): string {
  return `${form}\t${shape}\t${frame.join(" ")}`;
}

export function parseFrameKey(key: string): { form: string; shape: string; frame: string[] } {
  const [form, shape, frame] = key.split("\t");
  return { form, shape, frame: frame.split(" ") };
}

export function saveLexicon(lexicon: Lexicon): StoredTensor {
  return jsonTensor({
    ...lexicon,
    predicates: [...lexicon.predicates].map((
      [key, own],
    ) => [key, { ...own, frames: [...own.frames] }]),
    entities: [...lexicon.entities],
    planner: [...lexicon.planner],
  });
}

export async function loadLexicon(stored: StoredTensor): Promise<Lexicon> {
  // Each map was stored as its entries, which `new Map` takes just as it takes a map.
  const plain = await readJsonTensor<Lexicon>({ tensors: { stored } }, "stored");
  const predicates = new Map<string, PredicateCounts>(plain.predicates);
  for (const counts of predicates.values()) counts.frames = new Map(counts.frames);
  return {
    ...plain,
    predicates,
    entities: new Map(plain.entities),
    planner: new Map(plain.planner),
  };
}
