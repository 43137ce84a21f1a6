/** Plans a whole text: which subject comes when, what is said in passing, and the paragraphs. */
import type { Entity } from "../graph/graph.ts";
import { isA } from "../lexicon/kinds.ts";
import references from "../lexicon/references.json" with { type: "json" };
import { entitiesIn, isSlot, listLength, type Phrase, type Sentence } from "../realising/phrase.ts";
import { classOf } from "./classes.ts";
import type { Context } from "./context.ts";
import type { Message } from "./messages.ts";
import { isClassing } from "./opening.ts";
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
const MAX_BRIEFS = 3;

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
      this.#waiting.has(each.object) &&
      this.#links.get(each.object)![0] === each;
    const { roles = [], others = [] } = Object.groupBy(
      own,
      (each) => isRole(each) ? "roles" : "others",
    );
    const values = new Map(others.map((each) => [each, this.#valueOf(each)]));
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
  #valueOf({ object, sense }: Statement): Phrase {
    const { context } = this;
    const name = { entity: object };
    const own = this.#waiting.get(object);
    if (own === undefined || object.value.type === "node") return name;
    // A director is a person, and a brand is a brand.
    const isExpected = (each: Statement) => {
      const given = isClassing(each, context) && each.sense!.id === "instance of" &&
        classOf(context.profiles.of(each.object).text);
      return given && !context.isAnswer &&
        (given.en === sense?.noun[0] || given.kind === sense?.object && given.en === given.kind);
    };
    context.ledger.omit(own.filter(isExpected), "implied");
    const kept = own.filter((each) => !isExpected(each));
    const isListed = object.source.startsWith("_:") ||
      this.#links.get(object)![0].triples.length === 0;
    const briefs = kept.filter((each) =>
      hasBrief(each) && !each.names && !context.phrased.has(each) && !each.qualifiers?.length &&
      !this.#waiting.has(each.object)
    );
    const isBrief = isListed && this.#links.get(object)!.length === 1 &&
      briefs.length <= MAX_BRIEFS;
    this.#waiting.set(object, isBrief ? kept.filter((each) => !briefs.includes(each)) : kept);
    return isBrief ? qualified(name, briefs, context) : name;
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
    if (sex || person || role || own.some(({ object }) => this.#waiting.has(object))) return;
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
  let written = 0;
  for (const { sentences, isRoot } of new Document(statements, context, named).sections()) {
    const sizes = sentences.map((sentence) => sentence.flatMap((each) => each.statements).length);
    let left = sizes.reduce((sum, size) => sum + size, 0);
    for (const [index, sentence] of sentences.entries()) {
      const isNewSubject = index === 0 && written >= MIN_PARAGRAPH &&
        (left >= MIN_PARAGRAPH || isRoot && left > 1);
      const startsParagraph = isNewSubject ||
        written >= MAX_PARAGRAPH && (index === 0 || left >= MIN_PARAGRAPH);
      written = (startsParagraph ? 0 : written) + Math.min(sizes[index], MIN_PARAGRAPH);
      left -= sizes[index];
      yield { sentence, startsParagraph };
    }
  }
}
