/** Writes Korean: topics said once, particles by sound, tense, and the endings of a style. */
import { type Ending, pastOf, withEnding, withFinal } from "../../../text/korean/endings.ts";
import { codaOf, particleAfter } from "../../../text/korean/particles.ts";
import type { Entity } from "../graph/graph.ts";
import { isA } from "../lexicon/kinds.ts";
import references from "../lexicon/references.json" with { type: "json" };
import type { Profiles, Role } from "../planning/profile.ts";
import { Focus } from "./focus.ts";
import type { Page } from "./page.ts";
import {
  type Clause,
  type Form,
  isSlot,
  type List,
  type Mention,
  type Phrase,
  type Realiser,
  type Sentence,
  type Style,
} from "./phrase.ts";

/** Particles and copulas that have one form after a consonant and another after a vowel. */
const ALTERNATING =
  /^(?:[은는이가을를]|[과와][의는]?|으?로(?:부터|서|써)?[의는도]?|이?라[는고]|이?나|(?:이었|였)[가-힣]+|이에요|예요)(?![가-힣])/;

/** A word in the plain style, which may be a noun and its copula, in a tense and with an ending. */
function inflect(word: string, isPast: boolean, ending: Ending): [stem: string, copula: string] {
  if (/니다$/.test(word) && !/아니다$/.test(word)) return [word, ""];
  const [, noun, copula] = /^(.*?)(이다|이었다)$/.exec(word) ?? [];
  const plain = copula ?? word;
  const ended = withEnding(isPast ? pastOf(plain) : plain, ending);
  return copula ? [noun, ended] : [ended, ""];
}

/** "열린다" becomes "열릴 예정이었다". */
function asPlanned(verb: string): string {
  return `${withFinal(withEnding(verb, "며").slice(0, -1), "ㄹ")} 예정이었다`;
}

export class KoreanRealiser implements Realiser {
  readonly #focus = new Focus();
  readonly #hadPronoun = new Set<Entity>();

  constructor(
    private readonly page: Page,
    private readonly profiles: Profiles,
    private readonly style: Style,
  ) {}

  paragraph(): void {
    this.page.paragraph();
    this.#focus.clear();
  }

  write(sentence: Sentence): void {
    sentence.forEach((clause, index) => {
      const isLast = index === sentence.length - 1;
      this.page.space();
      if (clause.lead !== "free") this.#lead(clause, sentence[index - 1]);
      if (clause.time) this.#phrase([clause.time, " "]);
      if (clause.noun) this.#phrase([clause.noun, "은 "]);
      const last = clause.rest.at(-1);
      this.#phrase(clause.rest, undefined, typeof last === "string" ? -1 : undefined);
      const ending = isLast ? this.style : index === sentence.length - 2 && index > 0 ? "며" : "고";
      if (typeof last === "string") {
        this.#ending(clause.isPlanned ? asPlanned(last) : last, clause.isPast === true, ending);
      }
      if (!isLast && (sentence.length > 2 || clause.lead !== "subject")) this.page.add(",");
    });
    if (!/[.!?]$/.test(this.page.tail)) this.page.add(".");
    this.#focus.endSentence(sentence, (each) => isA(this.profiles.of(each).kind, "person"));
  }

  /** The subject and its particle, unless the reader has them already. */
  #lead({ subject, lead, particle = "의" }: Clause, previous?: Clause): void {
    if (previous?.subject === subject && previous.lead !== "free") return;
    const { sex, noun, kind, person, role } = this.profiles.of(subject);
    if (role?.isAnonymous && role.ordinal === undefined && !this.#focus.hasLeft(subject)) return;
    // A record's fields follow one another, as on a form.
    const isObvious = role && !role.owner && role.ordinal === undefined &&
      !this.#focus.hasLeft(subject);
    if (subject.isRecord && !sex && (isObvious && lead === "owner" || this.#focus.is(subject))) {
      return;
    }
    const isClear = this.#focus.allowsPronoun(subject, lead, sex !== undefined);
    // One pronoun shows the sex; more would read as a translation.
    const showsSex = isClear && sex && !person && !this.#hadPronoun.has(subject);
    this.#focus.refer(isClear);
    if (isClear && !showsSex) return;
    if (showsSex) {
      this.#hadPronoun.add(subject);
      this.page.add(sex === "male" ? "그" : "그녀");
    } else if (this.#focus.is(subject) && noun && !isA(kind, "person")) this.page.add(`이 ${noun}`);
    else this.#mention({ entity: subject });
    this.#words(`${particle} `);
  }

  #ending(text: string, isPast: boolean, ending: Ending): void {
    const [, before, word] = /^(.*?)([가-힣]*다)$/s.exec(text) ?? [];
    if (word === undefined) return this.#words(text);
    this.#words(before);
    this.#verb(word, isPast, ending);
  }

  #verb(word: string, isPast: boolean, ending: Ending): void {
    const [stem, copula] = inflect(word, isPast, ending);
    if (stem) this.page.add(stem);
    if (!copula) return;
    const { tail } = this.page;
    const isShort = copula === "이다" && /[가-힣]$/.test(tail) && codaOf(tail) === "vowel";
    this.page.add(isShort && !tail.endsWith("다") ? "다" : particleAfter(tail, copula));
  }

  /** Text whose first particle follows what is on the page. A sentence that ends in it is restyled. */
  #words(text: string): void {
    const [, before, word, after] = /^(.*?)([가-힣]+다)([.!?] .*|[.!?])$/s.exec(text) ?? [];
    if (word !== undefined) {
      this.#words(before);
      this.#verb(word, false, this.style);
      return this.#words(after);
    }
    const fitted = text.replace(ALTERNATING, (found) => particleAfter(this.page.tail, found));
    if (/^\s/.test(fitted)) this.page.space();
    if (fitted.trim()) this.page.add(fitted.trim());
    if (/\s$/.test(fitted)) this.page.space();
  }

  /** Of an array, only the parts before `end` are written. */
  #phrase(phrase: Phrase, form?: Form, end?: number): void {
    if (typeof phrase === "string") this.#words(phrase);
    else if (Array.isArray(phrase)) {
      phrase.slice(0, end).forEach((part, at) => {
        // "A, B와 접해 있다", and not "A와 B와".
        const isBeforeAnd = /^[과와](?![가-힣])/.test(`${phrase[at + 1]}`) && isSlot(part) &&
          "items" in Object(part.filler);
        if (isBeforeAnd) this.#list((part.filler as List).items, ", ", part.form);
        else this.#phrase(part, at ? undefined : form);
      });
    } else if ("entity" in phrase) this.#mention(phrase, form);
    else if ("filler" in phrase) {
      this.#phrase(phrase.filler, phrase.form === "when" ? undefined : phrase.form ?? form);
      if (phrase.form === "when") this.page.add("에");
    } else if ("items" in phrase) {
      const { items, areRoles } = phrase;
      this.#list(items, areRoles ? "이자 " : items.length > 2 ? ", " : "과 ", form);
    }
  }

  #list(items: Phrase[], lastJoiner: string, form?: Form): void {
    items.forEach((item, index) => {
      if (index > 0) this.#words(index === items.length - 1 ? lastJoiner : ", ");
      this.#phrase(item, form);
    });
  }

  #mention({ entity, text }: Mention, form?: Form): void {
    const profile = this.profiles.of(entity);
    const isGiven = this.#focus.introduce(entity) === "given";
    if (profile.role && !profile.person) return this.#unnamed(profile.role, isGiven);
    const isQuoted = form === "quoted" || entity.value.type === "text";
    const [before, after] = (text ? undefined : profile.around) ?? (isQuoted ? ["“", "”"] : []);
    if (before) this.page.add(before);
    this.page.add(text ?? profile.text, entity);
    if (after) this.page.add(after);
  }

  #unnamed({ noun, owner, ordinal, isIntroduced }: Role, isGiven: boolean): void {
    if (
      owner && !isGiven && !isIntroduced && !this.profiles.of(owner).role?.isAnonymous &&
      !this.#focus.knows(owner)
    ) {
      this.#mention({ entity: owner });
      this.#words("의 ");
    }
    const place = ordinal === undefined
      ? owner ? undefined : "이"
      : references.ordinals[ordinal]?.[1] ?? `${ordinal + 1}번째`;
    this.page.add(place ? `${place} ${noun}` : noun);
  }
}
