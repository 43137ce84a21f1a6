/** Plans a whole text: which subject comes when, what is said in passing, and the paragraphs. */
import { singularOf } from "../../../text/english/inflection.ts";
import type { Entity } from "../graph/graph.ts";
import { isA } from "../lexicon/kinds.ts";
import references from "../lexicon/references.json" with { type: "json" };
import { entitiesIn, isSlot, listLength, type Phrase, type Sentence } from "../realising/phrase.ts";

import type { Context } from "./context.ts";
import type { Message } from "./messages.ts";
import { needsGuess } from "./frames.ts";
import { classGivenBy } from "./kinds.ts";
import { hasBrief, qualified } from "./qualifiers.ts";
import type { Statement } from "./senses.ts";
import { messageFrom, planSubject } from "./subject.ts";

export interface Step {
  sentence: Sentence;
  startsParagraph: boolean;
}

/** In facts. Less than this is an aside, and joins the paragraph before it. */
const MIN_PARAGRAPH = 4;
const MAX_PARAGRAPH = 16;
const MAX_BRIEFS = 4;
const MAX_NOTES = 4;

class Document {
  /** The statements not yet planned. */
  readonly #waiting: Map<Entity, Statement[]>;
  readonly #links: Map<Entity, Statement[]>;

  constructor(
    statements: Statement[],
    private readonly context: Context,
    private readonly named: Set<Entity>,
  ) {
    this.#waiting = Map.groupBy(statements, ({ subject }) => subject);
    this.#links = Map.groupBy(statements, ({ object }) => object);
  }

  /** Each subject's sentences, soon after the fact that introduces it. */
  *sections(): Generator<{ sentences: Message[][]; isRoot: boolean }> {
    const subjects = [...this.#waiting.keys()];
    const next = [...subjects.filter((each) => !this.#links.has(each)), ...subjects].reverse();
    for (let subject = next.pop(); subject; subject = next.pop()) {
      const own = this.#waiting.get(subject);
      if (own === undefined) continue;
      const sentences = this.#plan(subject);
      for (const sentence of sentences) this.#addRelative(sentence);
      const mentioned = sentences.flat().flatMap(({ rest }) => entitiesIn(rest));
      const children = new Set([...mentioned, ...own.map(({ object }) => object)]);
      for (const child of [...children].reverse()) next.push(child);
      yield { sentences, isRoot: !this.#links.has(subject) };
    }
  }

  #plan(subject: Entity): Message[][] {
    const own = this.#waiting.get(subject)!;
    this.#waiting.delete(subject);
    // The way that a nameless child is referred to states the link to it.
    const isRole = (each: Statement) =>
      this.context.profiles.of(each.object).role?.owner === subject &&
      !this.context.profiles.of(each.object).role?.isIntroduced &&
      this.#waiting.has(each.object) &&
      this.#links.get(each.object)![0] === each;
    const { roles = [], others = [] } = Object.groupBy(
      own,
      (each) => isRole(each) ? "roles" : "others",
    );
    // A role shows its type too.
    for (const link of roles) this.#valueOf(link, false);
    const siblings = Map.groupBy(others, ({ predicate }) => predicate.key);
    const values = new Map(
      others.map((
        each,
      ) => [each, this.#valueOf(each, siblings.get(each.predicate.key)!.length > 1)]),
    );
    const valueOf = (each: Statement) => values.get(each) ?? { entity: each.object };
    const extra = this.#counts(roles, others);
    const isNamedElsewhere = this.#links.has(subject) || this.named.has(subject) ||
      roles.length > 0;
    return planSubject(subject, others, { valueOf, extra, isNamedElsewhere }, this.context);
  }

  /** "has two offers", unless other facts show that these are not all. */
  #counts(roles: Statement[], others: Statement[]): Message[] {
    const { context } = this;
    return [...Map.groupBy(roles, ({ predicate }) => predicate.key).values()].flatMap((same) => {
      const { role, kind } = context.profiles.of(same[0].object);
      const isPartial = others.some((each) => context.frames.nounOf(each).includes(role!.noun));
      if (same.length < 2 || isPartial || context.isAnswer) return [];
      const count = context.language === "en" && references.cardinals[same.length - 1] ||
        `${same.length}`;
      return messageFrom(
        isA(kind, "person") ? "people" : "children",
        same,
        count,
        context,
        "children",
      );
    });
  }

  /** The object, with the facts about it that a phrase beside its name can hold. */
  #valueOf(link: Statement, isListed: boolean): Phrase {
    const [{ context }, { object, sense }] = [this, link];
    const { around, noun, text } = context.profiles.of(object);
    // "Its reviews are" need not go on with "the review".
    const isRoleClear = around && noun && around[0].includes(noun) &&
      singularOf(context.frames.nounOf(link)).endsWith(noun);
    const name: Phrase = isRoleClear
      ? {
        filler: { entity: object, text },
        form: object.isRecord && context.language === "ko" ? "bare" : "quoted",
      }
      : object.value.type === "numbered" && !sense?.[context.language] &&
          context.frames.nounOf(link) === noun
      ? { entity: object, text: object.value.id }
      : { entity: object };
    const own = this.#waiting.get(object);
    if (own === undefined) return name;
    // Markup gives every nested thing a type, which its role shows: a director is a person.
    const isExpected = (each: Statement) =>
      !context.isAnswer && each.sense?.id === "instance of" &&
      (object.isBlank || sense !== undefined && classGivenBy(each)?.en === sense.noun[0]);
    context.ledger.omit(own.filter(isExpected), "implied");
    const kept = own.filter((each) => !isExpected(each));
    const facts = kept.filter(({ names }) => !names);
    const isSmall = (each: Statement) =>
      !context.phrased.has(each) && !each.qualifiers?.length && !this.#waiting.has(each.object);
    // A relative clause can hold one fact of one thing, and only in English.
    const isTerse = isListed || context.language === "ko";
    const isAside = object.isRecord && !context.isAnswer && (facts.length > 1 || isTerse);
    const isShort = ({ object: { value }, sense }: Statement) =>
      isAside &&
        (isTerse
          ? !/^(text|node|hours)$/.test(value.type)
          : facts.length <= 2 && /^(name|identifier|number|money)$/.test(value.type)) ||
      /^(identifier|number|money|duration)$/.test(value.type) &&
        (isListed || sense?.topic === "reference") ||
      // Where a venue is, or how to reach a firm, needs no sentence of its own.
      !context.isAnswer && facts.length <= 2 && /^(address|identifier)$/.test(value.type) &&
        /^(location|contact)$/.test(sense?.topic ?? "");
    const briefs = facts.filter((each) => isSmall(each) && hasBrief(each));
    const notes = facts.filter((each) => isSmall(each) && !hasBrief(each) && isShort(each));
    const isWhole = briefs.length + notes.length === facts.length && notes.length <= MAX_NOTES;
    const isNested = object.isBlank && object.value.type !== "node" &&
      this.#links.get(object)!.length === 1 &&
      briefs.length <= MAX_BRIEFS;
    const beside = !isNested
      ? []
      : isWhole
      ? [...briefs, ...notes]
      : sense?.topic === "parts"
      ? briefs
      : [];
    context.ledger.guess(beside.filter(needsGuess));
    this.#waiting.set(object, kept.filter((each) => !beside.includes(each)));
    return qualified(name, beside, context);
  }

  /** "…was placed by Ann, whose email address is…", where that is all there is to say of her. */
  #addRelative(sentence: Message[]): void {
    const { context } = this;
    const last = sentence.at(-1)!;
    const end = last.rest.at(-1);
    if (context.language !== "en" || sentence.length > 2 || last.time || last.lead === "free") {
      return;
    }
    if (!isSlot(end) || end.form === "adjective" || listLength(end) > 1) return;
    const [entity, ...more] = entitiesIn(end);
    const own = this.#waiting.get(entity);
    if (own === undefined || more.length > 0) return;
    const { kind, sex, person, role } = context.profiles.of(entity);
    if (
      sex || person || role || context.profiles.of(entity).around ||
      own.some(({ object }) => this.#waiting.has(object))
    ) return;
    const sentences = this.#plan(entity);
    const [clauses] = sentences;
    const fits = sentences.length === 1 && clauses.length + sentence.length <= 3 &&
      clauses.every(({ lead }) =>
        lead === "subject" && kind || lead === "owner" && clauses.length === 1
      );
    if (fits) last.relative = clauses;
    else this.#waiting.set(entity, own);
  }
}

/** `named` are the entities that another part of the text names. */
export function* planDocument(
  statements: Statement[],
  context: Context,
  named = new Set<Entity>(),
): Generator<Step> {
  let [written, followsRoot] = [0, false];
  for (const { sentences, isRoot } of new Document(statements, context, named).sections()) {
    const sizes = sentences.map((sentence) => sentence.flatMap((each) => each.statements).length);
    let left = sizes.reduce((sum, size) => sum + size, 0);
    for (const [index, sentence] of sentences.entries()) {
      const isNewSubject = index === 0 && written >= MIN_PARAGRAPH &&
        (left >= MIN_PARAGRAPH || isRoot && left > 1 ||
          followsRoot && !isRoot && written >= 2 * MIN_PARAGRAPH);
      const startsParagraph = isNewSubject ||
        written >= MAX_PARAGRAPH && (index === 0 || left >= MIN_PARAGRAPH);
      written = (startsParagraph ? 0 : written) + Math.min(sizes[index], MIN_PARAGRAPH);
      left -= sizes[index];
      yield { sentence, startsParagraph };
    }
    if (sentences.length > 0) followsRoot = isRoot;
  }
}
