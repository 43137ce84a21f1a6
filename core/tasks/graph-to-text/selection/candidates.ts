/** Each fact, with the words that may stand around it in a question. */
import type { Entity, Fact, Qualifier } from "../graph/graph.ts";
import type { Sense } from "../lexicon/entry.ts";
import {
  classWords,
  type Field,
  fieldOf,
  isWhole,
  kindWords,
  type Tokeniser,
  WEIGHTS,
  wordsOf,
} from "./cues.ts";
import data from "./questions.json" with { type: "json" };
import { stemSet, stemsOf } from "./tokens.ts";
import { WANTS } from "./words.ts";

/** What is shared by the facts of one subject. */
export interface Setting {
  /** Words that tell this subject from others: its name, its place in a list, its role. */
  names: Set<string>;
  /** Words for its class. */
  nouns: Set<string>;
  /** The words of all its values, by which a row may be picked out. */
  values: Set<string>;
  /** The words that ask for any of its fields. */
  fields: Set<string>;
  /** The names of those that hold a person or a company, which may have a phone of their own. */
  parties: Set<string>;
  parent?: Setting;
}

export interface Candidate {
  fact: Fact;
  /** The fact's own, then its qualifiers'. */
  fields: Field[];
  setting: Setting;
}

const SELF_DESCRIBING = stemSet(data.selfDescribing);
const CLASSES = ["id:instance of", "id:type"];

export function candidatesOf(
  facts: Fact[],
  senseOf: (fact: Fact) => Sense | undefined,
  tokenise: Tokeniser,
): Candidate[] {
  const settings = new Map<Entity, Setting>();
  const settingOf = (entity: Entity) => {
    const { noun = entity.value.type === "numbered" ? entity.value.noun[0] : undefined } = entity;
    return settings.get(entity) ?? settings.set(entity, {
      names: new Set(wordsOf(entity, tokenise)),
      nouns: new Set(noun ? classWords(noun) : kindWords()),
      values: new Set(),
      fields: new Set(),
      parties: new Set(),
    }).get(entity)!;
  };
  const add = (set: Set<string>, words: string[]) => words.forEach((word) => set.add(word));
  const namesOf = ({ cues }: Field, least: number) =>
    cues.filter(({ weight }) => weight >= least).flatMap(({ stems }) => stems);

  const subjects = new Set(facts.map(({ subject }) => subject));
  const candidates = facts.map((fact) => {
    const { subject, object, qualifiers = [] } = fact;
    // A concept that may not suit the subject still says how its words are asked for.
    const senses = [fact, ...qualifiers].map((each: Qualifier) =>
      senseOf({ subject, triples: [], ...each }) ?? each.predicate.concepts[0]
    );
    const fields = [fact, ...qualifiers].map((each, at) => fieldOf(each, senses[at], tokenise));
    const setting = settingOf(subject);
    if (qualifiers.length === 0 && !subjects.has(object)) add(setting.values, fields[0].value);
    add(setting.fields, namesOf(fields[0], WEIGHTS.ask));
    if (WANTS.who.fits!.some((trait) => trait !== "label" && fields[0].traits.has(trait))) {
      const short = fields[0].cues.filter(({ stems }) => stems.filter(isWhole).length === 1);
      add(setting.parties, namesOf({ ...fields[0], cues: short }, WEIGHTS.spelling));
    }
    add(setting.nouns, kindWords(senses[0]?.about));
    // A record with a "leave type" is about leave.
    for (const { stems, weight } of fields[0].cues) {
      const isTelling = weight === WEIGHTS.name && SELF_DESCRIBING.has(stems.at(-1)!);
      if (isTelling) add(setting.nouns, stems.slice(0, -1));
    }
    if (object.value.type === "name" && CLASSES.some((trait) => fields[0].traits.has(trait))) {
      add(setting.nouns, classWords(object.value.name));
    }
    return { fact, fields, setting };
  });

  const classless = kindWords().length;
  for (const { nouns } of settings.values().filter(({ nouns }) => nouns.size <= classless)) {
    add(nouns, data.unclassed.flatMap(kindWords));
  }

  const lists = Map.groupBy(candidates, ({ setting }) => setting).values()
    .flatMap((own) => Map.groupBy(own, ({ fact }) => fact.predicate.key).values());
  const objects = new Set(facts.map(({ object }) => object));
  const roots = [...settings].filter(([entity]) => !objects.has(entity)).map(([, own]) => own);
  const number = (setting: Setting, at: number) =>
    add(setting.names, (data.ordinals[at] ?? []).flatMap(stemsOf));
  if (roots.length > 1) roots.forEach(number);
  for (const peers of Map.groupBy(candidates, ({ fact }) => fact.predicate.key).values()) {
    const isColumn = peers.some(({ setting }) => setting !== peers[0].setting);
    for (const { fields } of isColumn ? peers : []) fields[0].traits.add("column");
  }
  for (const list of lists) {
    list.forEach(({ fact, fields, setting }, at) => {
      if (list.length > 1) fields[0].traits.add("several");
      const child = settings.get(fact.object);
      if (child === undefined || child.parent || child === setting) return;
      child.parent = setting;
      add(
        child.names,
        namesOf(fields[0], WEIGHTS.spelling).filter((stem) => !setting.nouns.has(stem)),
      );
      if (list.length > 1) number(child, at);
    });
  }
  return candidates;
}
