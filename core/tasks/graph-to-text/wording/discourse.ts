/** Follows a text as a reader does, to know what each link would be taken to mean. */
import { areSiblings, type Fact } from "../graph/graph.ts";
import {
  type Cast,
  type Clause,
  type Discourse,
  entityIn,
  type Language,
  type Link,
  type Slot,
  slotOf,
  SUBJECT,
} from "./language.ts";

/** Longer sentences are hard to read. The items of a list do not count. */
const MAX_CLAUSES = 4;

/** The words of a frame that a link stands for. */
export function impliedWords({ link, anchor }: Pick<Clause, "link" | "anchor">): string[] {
  return anchor ? [anchor, ...link.implies ?? []] : [];
}

export function frameOf(clause: Clause): string[] {
  return [...impliedWords(clause), ...clause.body];
}

export function formOf(link: Link, before: Discourse | undefined): string {
  return (before && link.form?.(before)) ?? "clause";
}

export function after(
  language: Language,
  before: Discourse | undefined,
  clause: Clause,
): Discourse {
  const { fact, link, anchor, body, phrasing } = clause;
  const last = phrasing?.tail ? undefined : entityIn(fact, body.at(-1));
  const subject = entityIn(fact, language.subjectOf(frameOf(clause)));
  if (before === undefined || link.role === "sentence") {
    const owner = entityIn(fact, language.ownerOf?.(frameOf(clause)));
    return { clause, sentence: [clause], topic: subject ?? owner, about: subject, last };
  }
  const isFinite = link.role === "coordinate" || link.role === "relative";
  const about = !isFinite ? before.about : link.form ? entityIn(fact, anchor) : subject;
  return { clause, sentence: [...before.sentence, clause], topic: before.topic, about, last };
}

/** The slot that a link would stand for, if it can join `facts[index]` to the text so far. */
export function attach(
  link: Link,
  before: Discourse,
  facts: Fact[],
  index: number,
  cast: Cast,
): { anchor?: Slot } | undefined {
  const fact = facts[index];
  const { closedBy } = before.clause.link;
  if (closedBy !== undefined && link.name !== closedBy && link !== before.clause.link) return;
  if (link.role === "list") {
    const isLast = !areSiblings(fact, facts[index + 1]);
    const isNext = areSiblings(before.clause.fact, fact) &&
      isLast === (link.closedBy === undefined);
    return isNext && link.fits?.(before, fact, cast) !== false ? { anchor: SUBJECT } : undefined;
  }
  const length = before.sentence.filter((clause) => clause.link.role !== "list").length;
  if (link.role !== "sentence" && length + (link.closedBy ? 1 : 0) >= MAX_CLAUSES) return;
  if (link.fits?.(before, fact, cast) === false) return;
  if (link.antecedent === undefined) return {};
  const entity = link.antecedent(before);
  const anchor = slotOf(fact, entity);
  if (anchor === undefined) return;
  const following = facts[index + 1];
  const canClose = following?.subject === entity && !areSiblings(fact, following);
  return link.closedBy === undefined || canClose ? { anchor } : undefined;
}
