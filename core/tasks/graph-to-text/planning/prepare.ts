/** All that comes before planning: senses, what is left unstated, and what is known of entities. */
import type { Entity, Graph } from "../graph/graph.ts";
import type { Predicate } from "../graph/predicate.ts";
import type { Guesser } from "../guessing/guesser.ts";
import type { LanguageCode } from "../languages.ts";
import { loadTerms } from "../lexicon/values.ts";
import type { Input } from "../schemas.ts";
import type { Embed } from "../selection/meaning.ts";
import type { Context } from "./context.ts";
import { Frames, needsGuess } from "./frames.ts";
import { withoutHousekeeping, withoutMarkup } from "./housekeeping.ts";
import { interpret } from "./interpret.ts";
import { Ledger } from "./ledger.ts";
import { withoutShapeNodes } from "./nodes.ts";
import { Phrasebook } from "./phrasebook.ts";
import { Profiles } from "./profile.ts";
import type { Attribute, Statement } from "./senses.ts";
import { isTermReading } from "./terms.ts";

export interface Prepared {
  /** What the text is to state. */
  statements: Statement[];
  context: Context;
  /** Set only if there is a question. */
  answered?: boolean;
}

/** The facts that answer a question. A link to a nameless node brings all that is said of the node. */
async function answers(
  question: string,
  statements: Statement[],
  blanks: string[],
  embed?: Embed,
): Promise<Set<Statement>> {
  const { selectFacts } = await import("../selection/select.ts");
  const senseOf = (fact: Statement) => fact.sense;
  const selected = new Set<Statement>(
    await selectFacts({ question, facts: statements, senseOf, blanks, embed }),
  );
  const bySubject = Map.groupBy(statements, ({ subject }) => subject);
  const subjects = new Set<Entity>([...selected].map(({ subject }) => subject));
  for (const { object } of selected) {
    if (object.value.type !== "node" || subjects.has(object)) continue;
    for (const inner of bySubject.get(object) ?? []) selected.add(inner);
  }
  return selected;
}

/** The keys of the fields that were sent with no value. */
export function blanksOf({ unstated, fields }: Graph, triples?: Input["triples"]): string[] {
  const keys = unstated.filter(({ reason }) => reason === "empty")
    .map(({ index }) => fields?.[index].split("/").at(-1) ?? triples![index].predicate);
  return [...new Set(keys)];
}

function needsTerms({ object: { value }, sense }: Attribute, language: LanguageCode): boolean {
  if (value.type !== "name") return false;
  return language === "ko"
    ? /[A-Za-z]/.test(value.name)
    : isTermReading(sense?.object) && /[\p{Lu}가-힣]/u.test(value.name);
}

export async function prepare(
  graph: Graph,
  { question, you, phrasings = [], triples }: Input,
  language: LanguageCode,
  { loadGuesser, isLearned, embed }: {
    embed?: Embed;
    loadGuesser(): Promise<Guesser>;
    isLearned(fact: Statement): boolean;
  },
): Promise<Prepared> {
  const ledger = new Ledger(graph.unstated);
  const { statements: all, kinds, circumstancesOf } = interpret(
    withoutShapeNodes(withoutMarkup(graph.facts, ledger), ledger),
  );
  const phrasebook = new Phrasebook(phrasings, language);
  const phrased = new Map(
    [...Map.groupBy(all, ({ subject }) => subject).values()].flatMap((
      own,
    ) => [...phrasebook.match(own)]),
  );
  const known = withoutHousekeeping(
    all,
    { isPhrased: (each) => phrased.has(each), isLearned },
    ledger,
  );

  const asked = question === undefined
    ? undefined
    : await answers(question, known, blanksOf(graph, triples), embed);
  if (asked) {
    // A phrasing over several facts serves only if all of them were asked for.
    for (const [own, { others }] of phrased) {
      if (![own, ...others.flat()].every((each) => asked.has(each))) phrased.delete(own);
    }
    const named = new Set([...asked].flatMap(({ subject, object }) => [subject, object]));
    const isSaid = (each: Statement) => asked.has(each) || each.names && named.has(each.subject);
    ledger.omit(known.filter((each) => !isSaid(each)), "not_asked");
  }
  const statements = asked ? known.filter((each) => asked.has(each)) : known;

  const attributes = known.flatMap((each) => [each, ...each.qualifiers ?? []]);
  const translates = attributes.some((each) => needsTerms(each, language));
  const guesses = attributes.some(needsGuess) || translates && language === "ko";
  const guesser = guesses ? await loadGuesser() : undefined;
  const frames = new Frames(language, guesser);
  const terms = translates ? await loadTerms() : undefined;
  const now = Date.now();
  const nounOf = (statement: Statement) => frames.nounOf(statement);
  const translate = (text: string, { domains }: Predicate) => guesser!.koreanNoun(text, domains);
  const profiles = new Profiles(known, { language, kinds, terms, you, now, nounOf, translate });
  const isAnswer = asked !== undefined;
  return {
    statements,
    context: { language, now, isAnswer, kinds, profiles, frames, phrased, ledger, circumstancesOf },
    answered: asked && asked.size > 0,
  };
}
