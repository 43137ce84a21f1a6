/** Each fact, with the words that may stand around it in a question. */
import { memoised } from "../../../text/memoised.ts";
import type { Entity, Fact, Qualifier } from "../graph/graph.ts";
import type { Sense } from "../lexicon/entry.ts";
import { isA } from "../lexicon/kinds.ts";
import { classNamed } from "../lexicon/values.ts";
import { type Cue, cuesOf, type Field, fieldOf, type Tokeniser, WEIGHTS, wordsOf } from "./cues.ts";
import data from "./questions.json" with { type: "json" };
import { isWhole, stemSet, stemsOf } from "./tokens.ts";
import { bestLikeness, isStop, WANTS } from "./words.ts";

/** What the facts of one subject share. */
export interface Setting {
  /** Words that tell this subject from others: its name, its place in a list, its role. */
  names: Set<string>;
  /** Words for its class. */
  nouns: Set<string>;
  /** The words of all its values, by which a row may be picked out. */
  values: Set<string>;
  /** Whether a word asks for any of its fields. */
  hasField(stem: string): boolean;
  /** Whether it names a field that holds a person or a company, who may have a phone of their own. */
  hasParty(stem: string): boolean;
  parent?: Setting;
  /** The words of the field that holds it. */
  role?: string;
}

export interface Candidate {
  fact: Fact;
  /** The fact's own, then its qualifiers'. */
  fields: Field[];
  setting: Setting;
}

type Described = Omit<Candidate, "setting">;

const TYPE_WORDS = stemSet(data.typeWords);
const NAMING = stemSet(data.namingWords);
const CLASSES = ["id:instance of", "id:type"];
const PARTIES = WANTS.who.fits!.filter((trait) => trait !== "label");

const hasTrait = ({ traits }: Field, any: string[]) => any.some((trait) => traits.has(trait));
const cuesFrom = ({ cues }: Field, least: number) =>
  cues.filter(({ weight }) => weight >= least).map(({ stems }) => stems);
const classOf = (noun: string) => classNamed(noun) ?? classNamed(noun.split(" ").at(-1)!);
const ordinal = (at: number) => data.ordinals[at]?.flatMap(stemsOf) ?? [];

/** What people call a thing of this kind: a booking is also a stay or a trip. */
const kindWords = memoised((kind) =>
  Object.entries(data.subjects).filter(([broader]) => isA(kind, broader))
    .flatMap(([, words]) => words.flatMap(stemsOf))
);

function nounsOf({ noun, value }: Entity, own: Described[]): string[] {
  const named = own.filter(({ fact }) => fact.object.value.type === "name");
  const classes = [
    ...noun ? [noun] : value.type === "numbered" ? [value.noun[0]] : [],
    ...named.filter(({ fields }) => hasTrait(fields[0], CLASSES))
      .map(({ fact }) => (fact.object.value as { name: string }).name),
  ];
  const kinds = [
    ...classes.map((each) => classOf(each)?.kind),
    ...own.map(({ fields }) => fields[0].about),
  ].filter((kind) => kind !== undefined);
  // A ticket with an `event` is spoken of as the concert.
  const held = named.flatMap(({ fact }) =>
    classNamed(fact.predicate.key)?.kind ?? fact.predicate.concepts[0]?.object ?? []
  )
    .filter((kind) => data.heldKinds.some((broader) => isA(kind, broader)));
  // A record with a "leave type" is about leave.
  const typed = own.flatMap(({ fields }) => cuesFrom(fields[0], WEIGHTS.name))
    .flatMap((stems) => TYPE_WORDS.has(stems.at(-1)!) ? stems.slice(0, -1) : []);
  // The field that names a record, or gives its code first of all, says what it is: `gift_card`.
  const isCoded = value.type === "node" && /^\p{Lu}+-?\d/u.test(own[0].fact.object.source);
  const keys = own.filter(({ fact }, at) => fact.names || at === 0 && isCoded).flatMap((
    { fields },
  ) => cuesFrom(fields[0], WEIGHTS.name))
    .flat().filter((stem) => !NAMING.has(stem));
  const isUnclassed = kinds.every((kind) => kindWords(kind).length === 0);
  return [
    ...[...classes, ...classes.flatMap((each) => classOf(each)?.ko ?? []), ...data.anySubject]
      .flatMap(stemsOf),
    ...[...new Set([...kinds, ...held, ...isUnclassed ? data.likelyKinds : []])].flatMap(kindWords),
    ...typed,
    ...keys,
  ].filter((stem) => isWhole(stem) && !isStop(stem));
}

function matcher(stems: string[]): (stem: string) => boolean {
  const distinct = new Set(stems);
  return memoised((stem) => bestLikeness(distinct, stem) > 0);
}

function settingOf(
  subject: Entity,
  own: Described[],
  isSubject: (entity: Entity) => boolean,
  tokenise: Tokeniser,
): Setting {
  const fields = own.map(({ fields }) => fields[0]);
  const plain = own.filter(({ fact }) => !fact.qualifiers && !isSubject(fact.object));
  return {
    names: new Set(wordsOf(subject, tokenise)),
    nouns: new Set(nounsOf(subject, own)),
    values: new Set(plain.flatMap(({ fields }) => fields[0].value)),
    hasField: matcher(fields.flatMap((field) => cuesFrom(field, WEIGHTS.ask).flat())),
    hasParty: matcher(
      fields.filter((field) => hasTrait(field, PARTIES))
        .flatMap((field) => cuesFrom(field, WEIGHTS.spelling))
        .filter((stems) => stems.filter(isWhole).length === 1).flat(),
    ),
  };
}

/** Marks lists and columns, and tells each nested subject by its role and its place. */
function relate(candidates: Candidate[], settings: Map<Entity, Setting>): void {
  for (const column of Map.groupBy(candidates, ({ fact }) => fact.predicate.key).values()) {
    const lists = Map.groupBy(column, ({ setting }) => setting);
    for (const [setting, list] of lists) {
      list.forEach(({ fact, fields: [field] }, at) => {
        if (lists.size > 1) field.traits.add("column");
        if (list.length > 1) field.traits.add("several");
        const child = settings.get(fact.object);
        if (child === undefined || child.parent || child === setting) return;
        const role = cuesFrom(field, WEIGHTS.spelling).flat().filter((stem) =>
          !setting.nouns.has(stem)
        );
        for (const stem of [...role, ...list.length > 1 ? ordinal(at) : []]) child.names.add(stem);
        child.parent = setting;
        child.role = fact.predicate.words.join(" ");
      });
    }
  }
  const rows = [...settings.values()].filter(({ parent }) => !parent);
  if (rows.length < 2) return;
  rows.forEach(({ names }, at) => ordinal(at).forEach((stem) => names.add(stem)));
}

export function candidatesOf(
  facts: Fact[],
  senseOf: (fact: Fact) => Sense | undefined,
  tokenise: Tokeniser,
): Candidate[] {
  const cues = new Map<string, Cue[]>();
  const describe = (fact: Fact) => {
    // A concept that may not suit the subject still says how its words are asked for.
    const sense = senseOf(fact) ?? fact.predicate.concepts[0];
    // The rows of a table share their cues, which are then matched once.
    const key = JSON.stringify([fact.predicate.words, sense?.noun, sense?.en, sense?.asks]);
    if (!cues.has(key)) cues.set(key, cuesOf(fact, sense, tokenise));
    return fieldOf(fact, sense, cues.get(key)!, tokenise);
  };
  const described = facts.map((fact) => ({
    fact,
    fields: [fact, ...fact.qualifiers ?? []].map((each: Qualifier) =>
      describe({ subject: fact.subject, triples: [], ...each })
    ),
  }));
  const bySubject = Map.groupBy(described, ({ fact }) => fact.subject);
  const isSubject = (entity: Entity) => bySubject.has(entity);
  const settings = new Map(
    [...bySubject].map(([subject, own]) => [subject, settingOf(subject, own, isSubject, tokenise)]),
  );
  const candidates = described.map((each) => ({
    ...each,
    setting: settings.get(each.fact.subject)!,
  }));
  relate(candidates, settings);
  return candidates;
}
