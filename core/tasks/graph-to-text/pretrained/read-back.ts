/** Reads a model's free text back against the facts, to see whether it states each of them. */
import { readFaults } from "../faithfulness.ts";
import type { Entity, Fact } from "../graph/graph.ts";
import { align } from "../learning/align.ts";
import type { Lexicon } from "../learning/lexicon.ts";
import { frameOf } from "../wording/discourse.ts";
import { frameShares, LEAST_SHARE, mirrored } from "../wording/frames.ts";
import { type Clause, type Language, type Piece, type Reader } from "../wording/language.ts";
import { usualPhrasing } from "../wording/phrasing.ts";

/** A word that this share of a predicate's clauses use is a sign of that predicate. */
const SIGN_SHARE = 0.02;
/** A predicate that is this often stated by position alone ("Oslo, Norway") needs no sign. */
const BARE_SHARE = 0.1;

export interface Reading {
  /** An entity is missing, a name or number is made up, or a relation is reversed or another one. */
  isWrong: boolean;
  /** Facts that no word of the text can be seen to state. */
  doubts: number;
}

export class ReadBack {
  readonly #shares = new Map<string, ReturnType<typeof frameShares>>();
  /** Verbs that the corpus uses for some predicates, and so not for just any. */
  readonly #telling = new Set<string>();

  constructor(
    private readonly language: Language,
    private readonly reader: Reader,
    lexicon: Lexicon,
  ) {
    for (const [key, counts] of lexicon.predicates) {
      const fact = { predicate: { key, words: key.split(" "), concepts: [] } };
      const shares = frameShares(language, counts, fact);
      this.#shares.set(key, shares);
      for (const [word, share] of shares.words) {
        if (share >= 0.3 && language.weigh(word, fact) === "verb") this.#telling.add(word);
      }
    }
  }

  read(text: string, facts: Fact[]): Reading {
    const { omitted, invented } = readFaults(this.language, this.reader, text, facts);
    const { clauses, sentences } = align(this.language, this.reader, facts, text);
    const isWrong = omitted.length + invented.length > 0 ||
      clauses.some((clause) => this.#misstates(clause, facts) || this.#addsKind(clause)) ||
      facts.some((fact) => isFlattened(fact, sentences));
    return { isWrong, doubts: facts.filter((fact) => !this.#isSigned(fact, sentences)).length };
  }

  #isSign(word: string, fact: Fact): boolean {
    const kind = this.language.weigh(word, fact);
    if (kind === "own") return true;
    if (kind === "function" || kind === "barred") return false;
    return (this.#shares.get(fact.predicate.key)?.words.get(word) ?? 0) >= SIGN_SHARE ||
      usualPhrasing(fact, this.language.code).phrase.split(" ").includes(word);
  }

  #isSigned(fact: Fact, sentences: Piece[][]): boolean {
    if ((this.#shares.get(fact.predicate.key)?.bare ?? 0) >= BARE_SHARE) return true;
    return sentences.some((sentence) =>
      sentence.some((piece) => typeof piece !== "string" && piece.entity === fact.object) &&
      sentence.some((piece) => typeof piece === "string" && this.#isSign(piece.toLowerCase(), fact))
    );
  }

  /** "is a dish from" says what the subject is, which no triple did. */
  #addsKind(clause: Clause): boolean {
    const [, kind] = /^<s> (?:is|was) a (\p{L}+) .*<o>/u.exec(frameOf(clause).join(" ")) ?? [];
    if (kind === undefined || this.language.weigh(kind, clause.fact, "a") !== "noun") return false;
    const share = this.#shares.get(clause.fact.predicate.key)?.words;
    return share !== undefined && (share.get(kind) ?? 0) < LEAST_SHARE.noun;
  }

  #misstates(clause: Clause, facts: Fact[]): boolean {
    const { language } = this;
    const { fact } = clause;
    const frame = frameOf(clause);
    const shares = this.#shares.get(fact.predicate.key);
    const [seen, seenReversed] = [frame, mirrored(frame)].map((f) =>
      shares?.frames.get(f.join(" ")) ?? 0
    );
    if (seenReversed > 2 * seen) return true;
    if (seen > 0) return false;
    if (
      language.readsBackwards(frame, fact) && frame.some((w) => language.weigh(w, fact) === "own")
    ) {
      return true;
    }
    const { kind, phrase } = usualPhrasing(fact, language.code);
    if (kind === "verb" && mirrored(frame).join(" ") === `<s> ${phrase} <o>`) {
      return !isSymmetric(fact, facts);
    }
    // A verb of another relation, with none of this one's words: "was born in" for a place of death.
    return frame.some((word) => this.#telling.has(word)) &&
      !frame.some((word) => this.#isSign(word, fact));
  }
}

/** "was preceded by A and B", where the fact is that A was preceded by B. */
function isFlattened({ subject, object }: Fact, sentences: Piece[][]): boolean {
  const is = (piece: Piece | undefined, entity: Entity) =>
    typeof piece === "object" && piece.entity === entity;
  const withObject = sentences.filter((sentence) => sentence.some((piece) => is(piece, object)));
  return withObject.length === 1 &&
    withObject.every((sentence) =>
      is(sentence.at(-3), subject) && sentence.at(-2) === "and" && is(sentence.at(-1), object)
    );
}

function isSymmetric(fact: Fact, facts: Fact[]): boolean {
  return facts.some((other) =>
    other.subject === fact.object && other.object === fact.subject &&
    other.predicate.key === fact.predicate.key
  );
}
