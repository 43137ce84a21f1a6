/** What a reader has in mind, which decides between a name, a description and a pronoun. */
import type { Entity } from "../graph/graph.ts";
import { type Clause, entitiesIn, type Sentence } from "./phrase.ts";

/** Sentences in a row that may start without naming their subject. */
const MAX_RUN = 3;

export class Focus {
  readonly #introduced = new Set<Entity>();
  #subject?: Entity;
  /** The last sentence ended with "its capital is Turin", so "it" could be Turin. */
  #hasRival = false;
  #run = 0;
  /** Sentences in a row that have named the subject. */
  #namings = 0;
  #wasPronoun?: boolean;

  clear(): void {
    this.#subject = undefined;
  }

  is(entity: Entity): boolean {
    return this.#subject === entity;
  }

  /** The last sentence ended on one of its attributes. */
  isListing(entity: Entity): boolean {
    return this.is(entity) && this.#hasRival;
  }

  isRepeating(): boolean {
    return this.#namings > 1;
  }

  knows(entity: Entity): boolean {
    return this.#introduced.has(entity);
  }

  /** It was the subject once, and another has been since. */
  hasLeft(entity: Entity): boolean {
    return this.knows(entity) && this.#subject !== undefined && !this.is(entity);
  }

  introduce(entity: Entity): "new" | "given" {
    if (this.#introduced.has(entity)) return "given";
    this.#introduced.add(entity);
    return "new";
  }

  allowsPronoun(entity: Entity, lead: Clause["lead"], isPerson: boolean): boolean {
    if (!this.is(entity) || this.#run >= MAX_RUN) return false;
    return !this.#hasRival || lead === "owner" || isPerson && this.#run === 0;
  }

  /** Notes how the sentence refers to its subject. Only the first reference counts. */
  refer(isPronoun: boolean): void {
    this.#wasPronoun ??= isPronoun;
  }

  /** "It" cannot be taken for a person. */
  endSentence(sentence: Sentence, isPerson: (entity: Entity) => boolean): void {
    const last = sentence.at(-1)!;
    const rival = entitiesIn(last.rest).at(-1);
    const value = rival && (!isPerson(rival) || isPerson(last.subject)) ? rival.value : undefined;
    this.#hasRival = last.lead === "owner" &&
      (last.subject.isRecord || value?.type === "name" && !/^\p{Ll}/u.test(value.name));
    this.#namings = this.#wasPronoun ? 0 : this.is(last.subject) ? this.#namings + 1 : 1;
    this.#run = this.#wasPronoun ? this.#run + 1 : 0;
    this.#wasPronoun = undefined;
    // A free or a relative clause may have turned to something else.
    const hasTurned = last.lead === "free" || last.relative && !last.subject.isRecord;
    this.#hasRival ||= last.relative !== undefined;
    this.#subject = hasTurned ? undefined : last.subject;
    this.#introduced.add(last.subject);
  }
}
