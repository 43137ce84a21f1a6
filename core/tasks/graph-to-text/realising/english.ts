/** Writes English: agreement, tense, pronouns, articles, lists, capitals and punctuation. */
import { capitalise, indefiniteArticle } from "../../../text/english/articles.ts";
import { conjugate, isParticiple, participleOf } from "../../../text/english/inflection.ts";
import { MODALS, PREPOSITIONS } from "../../../text/english/words.ts";
import type { Entity } from "../graph/graph.ts";
import { valueType } from "../graph/spell.ts";
import { isA } from "../lexicon/kinds.ts";
import references from "../lexicon/references.json" with { type: "json" };
import type { Profile, Profiles, Role } from "../planning/profile.ts";
import { Focus } from "./focus.ts";
import type { Page, Piece } from "./page.ts";
import {
  type Clause,
  entitiesIn,
  type Form,
  listLength,
  type Mention,
  type Phrase,
  type Realiser,
  type Sentence,
} from "./phrase.ts";

/** The subject, object and possessive forms. */
type Pronoun = [string, string, string];

function personalPronoun({ person, plural }: Profile): Pronoun | undefined {
  if (person === 1) return plural ? ["we", "us", "our"] : ["I", "me", "my"];
  return person === 2 ? ["you", "you", "your"] : undefined;
}

function thirdPronoun({ sex, kind, isInanimate, noun, plural }: Profile): Pronoun | undefined {
  if (sex) return sex === "male" ? ["he", "him", "his"] : ["she", "her", "her"];
  if (!isInanimate && (kind !== undefined || !noun)) return undefined;
  return plural ? ["they", "them", "their"] : ["it", "it", "its"];
}

/** A business record, or a part of any record, reads best as a form does: "The total is". */
function isFormLike({ isBlank, isRecord }: Entity, { kind, role, person }: Profile): boolean {
  return !person &&
    (isA(kind, "record") || isRecord && !isA(kind, "person") ||
      isBlank === true &&
        (kind === undefined || role?.owner !== undefined && !isA(kind, "person")));
}

const words = (text: string): Piece[] => [{ text }];
const firstText = (pieces: Piece[]) => pieces.find(({ text }) => text !== "")?.text ?? "";

function possessive(pieces: Piece[]): Piece[] {
  return [...pieces, { text: /[^sui]s$/.test(pieces.at(-1)!.text) ? "'" : "'s" }];
}

function timePreposition({ value }: Entity): string {
  if (value.type === "date") return value.day === undefined ? "in" : "on";
  return valueType(value) === "time" ? "at" : "in";
}

const firstWord = ({ rest: [first] }: Clause) =>
  typeof first === "string" ? first.trim().split(" ")[0] : "";

/** "was directed by A and edited by B" and "has a height of 2 and a width of 3" say a verb once. */
function sharesVerb(previous: Clause, clause: Clause): boolean {
  const tenseOf = ({ verb, isPast }: Clause) => isPast ? "past" : verb!.tense;
  if (previous.verb!.lemma !== clause.verb!.lemma || tenseOf(previous) !== tenseOf(clause)) {
    return false;
  }
  if (previous.time || clause.time || listLength(previous.rest) > 1) return false;
  const [before, next] = [previous, clause].map(firstWord);
  return clause.verb!.lemma === "be"
    ? isParticiple(before) && isParticiple(next) && before !== "born" ||
      [before, next].every((word) => /^(in|on|at|near)$/.test(word)) && before !== next ||
      before === "" && /^an?$/.test(next) && entitiesIn(previous.rest).length === 1
    : clause.verb!.lemma === "have"
    ? [before, next].every((word) =>
      word !== "no" && word !== "not" && word !== "been" && !isParticiple(word)
    ) && !(`${previous.rest[0]}`.endsWith(" of ") && next === "")
    : [previous, clause].every(({ rest }) => rest[0] === " " && rest.length > 2) ||
      [before, next].every((word) => PREPOSITIONS.has(word));
}

/** " returned" in "can be returned within 30 days and free of charge", or " suitable". */
function sharedWords(previous: Clause, clause: Clause): string | undefined {
  const [before, next] = [previous, clause].map(({ rest: [first] }) =>
    /^ (be )?[a-z]{5,}(?= )/.exec(typeof first === "string" ? first : "")?.[0]
  );
  const isAlike = previous.verb!.lemma === clause.verb!.lemma && previous.isPast === clause.isPast;
  return isAlike && before === next && !previous.time ? next : undefined;
}

export class EnglishRealiser implements Realiser {
  readonly #focus = new Focus();

  constructor(private readonly page: Page, private readonly profiles: Profiles) {}

  paragraph(): void {
    this.page.paragraph();
    this.#focus.clear();
  }

  write(sentence: Sentence): void {
    const pieces = this.#clauses(sentence).filter(({ text }) => text !== "");
    const [first] = pieces;
    // `iPhone` and `user_7` keep their spelling even at the start.
    const plainStart = first.entity?.isBlank ? /^[\p{Ll}-]+ /u : /^\p{Ll}+([ ,]|$)/u;
    if (!first.entity || plainStart.test(first.text)) {
      first.text = capitalise(first.text);
    }
    this.page.space();
    pieces.forEach(({ text, entity }, index) => {
      // A name's own full stop also ends its sentence.
      const isEnded = !entity && pieces[index - 1]?.text.endsWith(".");
      this.page.add(isEnded ? text.replace(/^\.(?!\.)/, "") : text, entity);
    });
    if (!/[.!?]”?$/.test(pieces.slice(-2).map(({ text }) => text).join(""))) this.page.add(".");
    this.#focus.endSentence(sentence, (each) => isA(this.profiles.of(each).kind, "person"));
  }

  /** `relative` stands for the subject of the first clause. */
  #clauses(clauses: Clause[], relative?: string): Piece[] {
    const isPlain = clauses.every(({ lead }) => lead === clauses[0].lead && lead !== "free");
    const hasOneVerb = clauses.every((clause, index) =>
      clause.lead === "subject" && (index === 0 || sharesVerb(clauses[index - 1], clause))
    );
    return clauses.flatMap((clause, index) => {
      const previous = clauses[index - 1];
      const continues = previous?.lead === "subject" && clause.lead === "subject";
      const joiner = index < clauses.length - 1 ? ", " : isPlain ? " and " : ", and ";
      const pieces = words(previous ? joiner : "");
      if (relative && !previous) {
        pieces.push({ text: clause.lead === "owner" ? `whose ${clause.noun} ` : `${relative} ` });
      } else if (clause.lead !== "free" && !continues) {
        pieces.push(...this.#lead(clause, previous !== undefined), { text: " " });
      }
      const rest = this.#phrase(clause.rest, clause);
      if (continues && hasOneVerb) {
        rest[0].text = rest[0].text.trimStart();
      } else if (continues && clauses.length === 2 && sharedWords(previous, clause)) {
        rest[0].text = rest[0].text.slice(sharedWords(previous, clause)!.length).trimStart();
      } else if (clause.verb) pieces.push({ text: this.#verb(clause) });
      pieces.push(...rest);
      if (clause.time) pieces.push({ text: " " }, ...this.#phrase(clause.time, clause));
      return clause.relative ? [...pieces, ...this.#relative(clause.relative)] : pieces;
    });
  }

  #relative(clauses: Clause[]): Piece[] {
    const isPerson = isA(this.profiles.of(clauses[0].subject).kind, "person");
    return [{ text: ", " }, ...this.#clauses(clauses, isPerson ? "who" : "which")];
  }

  #verb({ verb, lead, subject, isPast, isPerfect, isPlanned }: Clause): string {
    const { lemma, tense, plural } = verb!;
    const { person, plural: isMany } = this.profiles.of(subject);
    const agreement = lead === "subject" ? { person, plural: isMany } : { plural };
    if (isPlanned) {
      return `${conjugate("be", { ...agreement, tense: "past" })} to ${
        MODALS.has(lemma) ? "" : lemma
      }`.trim();
    }
    if (isPerfect && !isPast && tense === "present" && !MODALS.has(lemma)) {
      return `${conjugate("have", { ...agreement, tense })} ${participleOf(lemma)}`;
    }
    return conjugate(lemma, { ...agreement, tense: isPast ? "past" : tense });
  }

  /** All that comes before the verb. */
  #lead({ subject, lead, noun }: Clause, isJoined: boolean): Piece[] {
    const profile = this.profiles.of(subject);
    const isTopic = isJoined || this.#focus.is(subject);
    const isAnonymous = profile.role?.isAnonymous &&
      (isTopic || profile.role.ordinal === undefined && !this.#focus.hasLeft(subject));
    if (isAnonymous) return words(lead === "owner" ? `the ${noun}` : `this ${profile.noun}`);
    if (lead === "owner" && isTopic && isFormLike(subject, profile)) return words(`the ${noun}`);
    const pronoun = personalPronoun(profile) ??
      (isJoined || this.#focus.allowsPronoun(subject, lead, profile.sex !== undefined)
        ? thirdPronoun(profile)
        : undefined);
    this.#focus.refer(pronoun !== undefined);
    if (pronoun) return words(lead === "subject" ? pronoun[0] : `${pronoun[2]} ${noun}`);
    // With no sex given there is "their", and with no kind given, "the".
    if (lead === "owner" && isJoined) {
      return words(`${profile.kind && !subject.isRecord ? "their" : "the"} ${noun}`);
    }
    // A third sentence in a row that starts with one name is tiresome.
    if (
      lead === "owner" && subject.isRecord &&
      (this.#focus.isListing(subject) || isTopic && this.#focus.isRepeating())
    ) {
      return words(`the ${noun}`);
    }
    const isDescribed = isTopic && profile.noun && !profile.plural &&
      (!isA(profile.kind, "person") || subject.value.type === "numbered");
    // "The music event" is next "the event", and its "event code" is no "event's event code".
    const head = isDescribed && / (of|in|for|and) /.test(profile.noun!)
      ? profile.noun
      : profile.noun?.split(" ").at(-1);
    if (isDescribed && noun?.startsWith(`${head} `)) return words(`the ${noun}`);
    const name = isDescribed ? words(`the ${head}`) : this.#mention({ entity: subject });
    if (lead === "subject") return name;
    if (subject.isRecord && isFormLike(subject, profile)) {
      return [{ text: "for " }, ...name, { text: `, the ${noun}` }];
    }
    const isShort = name.length === 1 && (!name[0].entity || isA(profile.kind, "person"));
    const isOwnedWith = noun!.split(" ").some((word) => PREPOSITIONS.has(word)) && !profile.around;
    return isShort || isOwnedWith
      ? [...possessive(name), { text: ` ${noun}` }]
      : [{ text: `the ${noun} of ` }, ...name];
  }

  #phrase(phrase: Phrase, clause: Clause, form?: Form): Piece[] {
    if (typeof phrase === "string") return words(phrase);
    if ("lemma" in phrase) {
      return words(conjugate(phrase.lemma, clause.isPast ? { ...phrase, tense: "past" } : phrase));
    }
    if ("filler" in phrase) {
      const own = phrase.form ?? form;
      const [entity] = entitiesIn(phrase.filler);
      const pronoun = entity && "entity" in Object(phrase.filler) &&
        personalPronoun(this.profiles.of(entity));
      if (pronoun && phrase.isPossessive) return words(pronoun[2]);
      const pieces = this.#phrase(phrase.filler, clause, own === "when" ? "bare" : own);
      if (own === "when") return [{ text: `${timePreposition(entity)} ` }, ...pieces];
      return phrase.isPossessive ? possessive(pieces) : pieces;
    }
    if ("entity" in phrase) return this.#mention(phrase, form);
    if ("items" in phrase) {
      const items = phrase.items.map((item) => this.#phrase(item, clause, form));
      const hasCommas = items.length > 2 &&
        items.some((item) => item.some(({ text }) => text.includes(", ")));
      const joiner = (index: number) =>
        index < items.length - 1 ? hasCommas ? "; " : ", " : hasCommas ? "; and " : " and ";
      return items.flatMap((item, index) => index ? [{ text: joiner(index) }, ...item] : item);
    }
    // An article goes before the first word, whichever part that is in.
    const opensWithWords = form === "a" && typeof phrase[0] === "string";
    const pieces = phrase.flatMap((part, index) =>
      this.#phrase(part, clause, opensWithWords ? "bare" : index === 0 ? form : undefined)
    );
    const isMass = opensWithWords && this.profiles.of(entitiesIn(phrase).at(-1)!).isMass;
    return opensWithWords && !isMass
      ? [{ text: `${indefiniteArticle(firstText(pieces))} ` }, ...pieces]
      : pieces;
  }

  #mention({ entity, text: given }: Mention, form?: Form): Piece[] {
    const profile = this.profiles.of(entity);
    const pronoun = personalPronoun(profile);
    if (pronoun) return words(pronoun[1]);
    if (profile.role) return this.#unnamed(entity, profile.role);
    if (form === "adjective") return [{ text: profile.adjective ?? profile.text, entity }];
    if (
      this.#focus.introduce(entity) === "given" && profile.shortName &&
      (given ?? profile.text) === profile.text
    ) {
      return words(profile.shortName);
    }
    // "order 7" has its capital back if it starts a sentence.
    const text = given ??
      (entity.value.type === "numbered"
        ? profile.text.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase())
        : profile.text);
    if (profile.around && !given) {
      return [{ text: profile.around[0] }, { text, entity }, { text: profile.around[1] }];
    }
    if (form === "quoted" || entity.value.type === "text" && !given) {
      return [{ text: "“" }, { text, entity }, { text: "”" }];
    }
    const takesArticle = entity.value.type === "name" && !/^(an?|the) /i.test(text);
    const isIndefinite = form === "a" && !profile.plural && !profile.isMass;
    const article = !takesArticle || form === "bare"
      ? undefined
      : isIndefinite
      ? indefiniteArticle(text)
      : form === "the" || profile.isDefinite
      ? "the"
      : undefined;
    return [...article ? words(`${article} `) : [], { text, entity }];
  }

  /** "this job", "its engine", "the second offer". */
  #unnamed(entity: Entity, { noun, owner, ordinal, isIntroduced }: Role): Piece[] {
    const isGiven = this.#focus.introduce(entity) === "given";
    if (isIntroduced && !isGiven) return words(`${indefiniteArticle(noun)} ${noun}`);
    const place = ordinal === undefined ? undefined : references.ordinals[ordinal]?.[0];
    const counted = ordinal === undefined ? noun : place && `${place} ${noun}`;
    if (counted === undefined) return words(`${noun} ${ordinal! + 1}`);
    if (owner === undefined) return words(`${isGiven || place ? "the" : "this"} ${counted}`);
    const profile = this.profiles.of(owner);
    const isClear = profile.role?.isAnonymous ||
      this.#focus.knows(owner) &&
        (place || owner.isBlank && !isA(profile.kind, "person") || isFormLike(owner, profile));
    if (isGiven || isClear) return words(`the ${counted}`);
    const pronoun = personalPronoun(profile) ?? (this.#focus.is(owner) && thirdPronoun(profile));
    if (pronoun) return words(`${pronoun[2]} ${counted}`);
    return [...possessive(this.#mention({ entity: owner })), { text: ` ${counted}` }];
  }
}
