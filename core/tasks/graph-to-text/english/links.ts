/** The ways that one English clause joins the next, and what each is taken to stand for. */
import { AUXILIARIES, PREPOSITIONS } from "../../../text/english/words.ts";
import { frameOf } from "../wording/discourse.ts";
import {
  type Cast,
  type Discourse,
  type Link,
  OBJECT,
  PHRASE,
  SUBJECT,
} from "../wording/language.ts";
import { takesList } from "./words.ts";

const last = (before: Discourse) => before.last?.value.type === "name" ? before.last : undefined;
const about = (before: Discourse) => before.about;
const topic = (before: Discourse) => before.topic;
const latestFinite = (before: Discourse) =>
  before.sentence.findLast(({ link }) => link.role !== "modifier" && link.role !== "list")!.link;
const inWhere = (before: Discourse) => latestFinite(before).form !== undefined;

/** "It" must not be mistaken for a later subject, and only things are "it". */
function itFits({ topic, about }: Discourse, _fact: unknown, cast: Cast): boolean {
  return topic !== undefined && topic === about && cast.get(topic)?.animacy === "thing";
}

/** "Its" can also carry on from "X's owner is Y", where "it" could be taken for the owner. */
function itsFits(before: Discourse, fact: unknown, cast: Cast): boolean {
  const [first, ...others] = before.sentence;
  const staysOnTopic = others.every((clause) => clause.fact.subject === first.fact.subject);
  return itFits(
    staysOnTopic ? { ...before, about: before.about ?? before.topic } : before,
    fact,
    cast,
  );
}

/** One "and" to a clause: more reads as a run-on. */
function andFits(before: Discourse): boolean {
  const link = latestFinite(before);
  if (link.closedBy !== undefined) return true;
  return link.role !== "coordinate" && before.clause.link.role !== "list";
}

/** A relative clause after a list would seem to be about all of it. */
function relative(name: string, animacy?: string): Link {
  return {
    name,
    role: "relative",
    antecedent: last,
    fits: (before, _fact, cast) =>
      before.clause.link.role !== "list" && before.last !== undefined &&
      (animacy === undefined || cast.get(before.last)?.animacy === animacy),
  };
}

/** The word that a trailing phrase would hang on: `born` in "born in Oslo on May 4". */
function governor({ clause }: Discourse): string {
  const words = frameOf(clause).filter((w) => w !== SUBJECT && w !== OBJECT);
  return words.findLast((word) => !PREPOSITIONS.has(word) && word !== "the") ?? "";
}

/** "Abilene, Texas, Texas" is what a comma after a qualified name would give. */
function commaFits(before: Discourse): boolean {
  const value = before.last?.value;
  return before.clause.link.role !== "list" &&
    !(value?.type === "name" && value.name.includes(","));
}

function trailing(name: string): Link {
  return {
    name,
    role: "modifier",
    form: (before) => `${name} ${governor(before)}`,
    antecedent: ({ clause, last }) =>
      last === clause.fact.object && clause.link.role !== "list" ? clause.fact.subject : undefined,
    // After "the nickname is A", a trailing phrase would be about the nickname.
    fits: (before) =>
      !AUXILIARIES.has(frameOf(before.clause).at(-2)!) && (name === "after" || commaFits(before)),
  };
}

function listFits({ clause }: Discourse): boolean {
  if (clause.body.at(-1) !== OBJECT || clause.phrasing?.tail) {
    return false;
  }
  if (clause.link.role === "list") return true;
  const frame = frameOf(clause);
  // A pattern's noun can be made plural; a learned frame's cannot.
  if (frame.includes(PHRASE)) return !/\ban?$/.test(clause.phrasing?.phrase ?? "");
  return takesList(frame);
}

const possessive = ["'s"];

export const LINKS = {
  sentence: { name: ".", role: "sentence" },
  it: { name: ". it", role: "sentence", antecedent: about, fits: itFits },
  its: { name: ". its", role: "sentence", antecedent: topic, implies: possessive, fits: itsFits },
  and: {
    name: ", and",
    role: "coordinate",
    fits: (before, fact) => andFits(before) && fact.subject !== before.about,
  },
  andVerb: {
    name: "and",
    role: "coordinate",
    antecedent: about,
    fits: (before) => andFits(before) && !inWhere(before),
  },
  commaVerb: {
    name: ",",
    role: "coordinate",
    antecedent: about,
    closedBy: "and",
    fits: (before) =>
      andFits(before) && !inWhere(before) && before.clause.link.role !== "list" &&
      before.clause.link.name !== ",",
  },
  andIts: {
    name: "and its",
    role: "coordinate",
    antecedent: topic,
    implies: possessive,
    fits: (before, fact, cast) => andFits(before) && itsFits(before, fact, cast),
  },
  which: relative(", which", "thing"),
  who: relative(", who", "person"),
  whose: { ...relative(", whose"), implies: possessive },
  where: { ...relative(", where", "thing"), form: () => "where" },
  andWhere: {
    name: "and there",
    role: "coordinate",
    form: () => "where",
    antecedent: about,
    fits: (before) => andFits(before) && inWhere(before),
  },
  modifier: { ...relative("modifier"), role: "modifier", form: () => "modifier" },
  apposition: {
    name: "apposition",
    role: "modifier",
    form: () => "apposition",
    antecedent: last,
    fits: commaFits,
  },
  trailing: trailing("after"),
  trailingComma: trailing("after-comma"),
  listEnd: { name: "list-end", role: "list", fits: listFits },
  listItem: { name: "list-item", role: "list", closedBy: "list-end", fits: listFits },
} satisfies Record<string, Link>;

/** A link's words, where they are not its name. */
export const LINK_WORDS = new Map<Link, string>([
  [LINKS.andWhere, "and"],
  [LINKS.modifier, ""],
  [LINKS.apposition, ","],
  [LINKS.trailing, ""],
  [LINKS.trailingComma, ","],
  [LINKS.listEnd, "and"],
  [LINKS.listItem, ","],
]);
