/** Chooses the sense of each predicate, by the kind of its subject and the type of its value. */
import { isParticiple, isPlural } from "../../../text/english/inflection.ts";
import { PREPOSITIONS } from "../../../text/english/words.ts";
import type { Fact, Qualifier } from "../graph/graph.ts";
import type { Predicate } from "../graph/predicate.ts";
import { spellValue, valueType } from "../graph/spell.ts";
import { unitNamed } from "../graph/units.ts";
import type { Value } from "../graph/value.ts";
import { senseOfKey } from "../lexicon/domains.ts";
import type { Concept, Condition, Pair, Sense } from "../lexicon/entry.ts";
import { isA, isKind } from "../lexicon/kinds.ts";
import { spellingKey } from "../lexicon/spelling.ts";

export interface ChosenSense extends Sense {
  /** Its concept's. */
  id: string;
  /** The concept has no wording for such a value, so the predicate's own words must serve. */
  isUnworded?: boolean;
  /** The words for a column in its record's domain. */
  label?: Pair;
}

/** A fact and what it means. One whose predicate no concept has is without a sense. */
export interface Statement extends Fact {
  sense?: ChosenSense;
  qualifiers?: Attribute[];
}

/** A predicate and its value, of a subject or of one fact. */
export type Attribute = Pick<Statement, "predicate" | "object" | "sense">;

/** What a condition asks of a fact's subject. */
export interface Circumstances {
  kind?: string;
  concepts: ReadonlySet<string>;
}

export function holds(condition: Condition | undefined, value: Value, of: Circumstances): boolean {
  if (condition === undefined) return true;
  const spelled = value.type === "name"
    ? value.name
    : "digits" in value
    ? value.digits
    : value.type === "money"
    ? `${Number(value.amount)}`
    : undefined;
  const equals = (wanted: string | boolean) =>
    typeof wanted === "boolean"
      ? value.type === "flag" && value.on === wanted
      : spelled !== undefined && spellingKey(wanted) === spellingKey(spelled);
  return (condition.subject?.some((kind) => isA(of.kind, kind)) ?? true) &&
    (condition.value?.includes(valueType(value)) ?? true) &&
    (condition.is?.some(equals) ?? true) &&
    (condition.like === undefined ||
      new RegExp(condition.like, "u").test(spellValue(value, "en"))) &&
    (condition.with?.some((id) => of.concepts.has(id)) ?? true);
}

/** Whether a sense's frames can state this value. */
function fits(sense: Sense, value: Value): boolean {
  const type = valueType(value);
  if (sense.if?.is || sense.unstated) return true;
  if (type === "flag" || type === "duration" && sense.object === "term" && !sense.if) return false;
  // `passed: 412` counts what passed, and is no status.
  if (type === "number" && sense.noun[1].endsWith(" 여부") && !sense.if) return false;
  const unit = value.type === "number" && (value.unit ?? value.impliedUnit);
  if (sense.object === "money" && unit && unitNamed(unit)?.of === "weight") return false;
  if (sense.en?.includes("{when o}")) return type === "date" || type === "time";
  const hasOtherUnit = value.type === "number" && value.impliedUnit !== sense.unit;
  if (hasOtherUnit && sense.object === "count" && sense.en?.includes("(s)")) return false;
  if (sense.if?.value || sense.en === undefined) return true;
  if (sense.object === "count") {
    return type === "range" || type === "number" && !("unit" in value && value.unit);
  }
  if (sense.object === "money" || sense.object === "duration") {
    return type !== "name" || /\d/.test(spellValue(value, "en"));
  }
  const wantsName = isKind(sense.object) || sense.object === "class";
  return !wantsName || !/^(date|time|money|duration|number)$/.test(type);
}

function sensesOf(concept: Concept, value: Value, of: Circumstances): ChosenSense[] {
  if (!holds(concept.if, value, of)) return [];
  const narrower = (concept.senses ?? []).filter((sense) => holds(sense.if, value, of));
  // A sense with a noun of its own does not inherit frames that were written for another noun.
  const reset = { en: undefined, ko: undefined, brief: undefined, before: undefined };
  return [...narrower.map((sense) => ({ ...concept, ...sense.noun && reset, ...sense })), concept];
}

/** A column called `class` or `field` is not a ship's class or a scholar's field. */
function isStray(
  { id, about, noun }: Concept,
  column: Predicate,
  { kind }: Circumstances,
): boolean {
  if (!column.isColumn || about === undefined || isA(kind, about)) return false;
  const isMeant = [id, noun[1]].map(spellingKey).includes(spellingKey(column.words.join("")));
  return !(isMeant && (kind === undefined || isA(about, kind)));
}

function listedSense(
  { predicate, object: { value } }: Qualifier,
  of: Circumstances,
): ChosenSense | undefined {
  const senses = predicate.concepts.filter((concept) => !isStray(concept, predicate, of))
    .flatMap((concept) => sensesOf(concept, value, of));
  const last = predicate.words.at(-1)!;
  // `clients: 17` counts clients, and is none of them.
  const isTally = !predicate.isListed && value.type === "number" && !value.unit &&
    !value.impliedUnit &&
    /^[\d,]+$/.test(value.digits) && isPlural(last);
  const isCounted = (sense: Sense) =>
    !isTally || /^(count|money|duration|percent)$/.test(sense.object ?? "") || sense.unit ||
    sense.unstated || isPlural(sense.noun[0]);
  // `episode: 7` is the seventh, and no count of them.
  const isOrdinal = (sense: Sense) =>
    predicate.isColumn && sense.en?.includes(`{o} ${last}(s)`) &&
    predicate.words.length === 1;
  const fitting = senses.find((sense) =>
    fits(sense, value) && isCounted(sense) && !isOrdinal(sense)
  );
  if (fitting || senses.length === 0) return fitting;
  const { id, noun, topic, asks } = senses[0];
  const isUnworded = value.type === "flag" || isTally || predicate.isColumn ||
    PREPOSITIONS.has(last) ||
    isParticiple(last);
  return { id, noun, topic, asks, isUnworded };
}

export function chooseSense(fact: Qualifier, of: Circumstances): ChosenSense | undefined {
  const { predicate: { words, domains, unit }, object: { value } } = fact;
  const listed = listedSense(fact, of);
  if (!domains || listed?.unstated || value.type === "node") return listed;
  const subject = isA(of.kind, "person") ? "person" : "";
  const measure = unit && unitNamed(unit)?.of || "";
  const own = senseOfKey(words.join(" "), domains, [valueType(value), measure, subject]);
  if (!own || own.isDefault && listed?.if?.subject) return listed;
  const { label } = own;
  const { id = label[0], topic = "other", asks, object } = listed ?? {};
  return {
    id,
    noun: label,
    topic,
    asks,
    object: object === "term" ? object : undefined,
    label,
    isUnworded: true,
  };
}
