/** Keeps the decoder to texts in which every clause reads back as a licensed frame of its fact. */
import type { Guide } from "../../../nn/decoding/decode.ts";
import { areSiblings, type Fact } from "../graph/graph.ts";
import { after, attach, formOf, impliedWords } from "./discourse.ts";
import {
  type Cast,
  type Clause,
  type Discourse,
  type Language,
  OBJECT,
  type Phrasing,
  SUBJECT,
} from "./language.ts";
import type { Frames } from "./frames.ts";
import { END, linkToken, START, type Vocabulary } from "./tokens.ts";
import { Trie } from "./trie.ts";

export interface Licensed {
  fact: Fact;
  frames: Frames;
  phrasing?: Phrasing;
}

/** An unfinished clause, and the ways that its frame can go on. */
interface Open {
  clause: Clause;
  node: Trie;
}

export interface Draft {
  token: number;
  /** The finished clauses. */
  clauses: Clause[];
  before?: Discourse;
  /** The clause being worded, and what may follow in it. Absent when the text is complete. */
  open?: Open;
  /** The drafts one token on, once asked for. */
  moves?: Map<number, Draft>;
}

const LIST_ITEM = new Trie().add([OBJECT]);

/** The words that may extend a clause and still let it end. */
function extensions(language: Language, { clause, node }: Open, cast: Cast): Open[] {
  return [...node.next].filter(([word]) => language.permits(clause, word, cast))
    .map(([word, node]) => ({ clause: { ...clause, body: [...clause.body, word] }, node }))
    .filter((open) => open.node.isEnd || extensions(language, open, cast).length > 0);
}

/** Whether one of the frames can word the fact after this link. */
export function canWord(
  language: Language,
  { fact, frames, phrasing }: Licensed,
  start: Pick<Clause, "link" | "anchor">,
  cast: Cast,
): boolean {
  const node = frames.get("clause")?.walk(impliedWords(start));
  const clause = { ...start, fact, phrasing, body: [] };
  return node !== undefined && extensions(language, { clause, node }, cast).length > 0;
}

export function patternFrames(language: Language, phrasing: Phrasing): Frames {
  const trie = new Trie();
  for (const pattern of language.patterns[phrasing.kind]) trie.add(pattern);
  return new Map([["clause", trie]]);
}

export class WordingGuide implements Guide<Draft> {
  readonly start: Draft;
  readonly #facts: Fact[];
  readonly #features: number[][];

  constructor(
    private readonly language: Language,
    private readonly vocabulary: Vocabulary,
    private readonly plan: Licensed[],
    private readonly cast: Cast,
  ) {
    this.#facts = plan.map(({ fact }) => fact);
    this.#features = plan.map((_, index) => vocabulary.features(plan, index));
    const [{ fact, frames, phrasing }] = plan;
    const clause = { fact, link: language.links[0], body: [], phrasing };
    const open = { clause, node: frames.get("clause")! };
    this.start = { token: vocabulary.id(START), clauses: [], open };
  }

  input(draft: Draft): number[] {
    return [draft.token, ...this.#features[Math.min(draft.clauses.length, this.plan.length - 1)]];
  }

  allowed(draft: Draft): number[] {
    draft.moves ??= new Map(this.#moves(draft).map((next) => [next.token, next]));
    return [...draft.moves.keys()];
  }

  advance(draft: Draft, token: number): Draft {
    return draft.moves!.get(token)!;
  }

  finished(draft: Draft): boolean {
    return draft.open === undefined;
  }

  #moves({ clauses, before, open }: Draft): Draft[] {
    if (open === undefined) return [];
    const words = extensions(this.language, open, this.cast).map((next) => ({
      token: this.vocabulary.id(next.clause.body.at(-1)!),
      clauses,
      before,
      open: next,
    }));
    if (!open.node.isEnd) return words;
    return [...words, ...this.#links([...clauses, open.clause], before)];
  }

  #links(clauses: Clause[], earlier: Discourse | undefined): Draft[] {
    const { language, vocabulary, cast } = this;
    const index = clauses.length;
    if (index === this.plan.length) return [{ token: vocabulary.id(END), clauses }];
    const before = after(language, earlier, clauses[index - 1]);
    const { fact, frames, phrasing } = this.plan[index];
    const drafts = language.links.flatMap((link) => {
      const place = attach(link, before, this.#facts, index, cast);
      if (place === undefined) return [];
      const isSeries = link.role === "coordinate" && link.closedBy !== undefined;
      if (isSeries && !canWord(language, this.plan[index + 1], { link, anchor: SUBJECT }, cast)) {
        return [];
      }
      const clause = { fact, link, ...place, body: [], phrasing };
      const node = link.role === "list"
        ? LIST_ITEM
        : frames.get(formOf(link, before))?.walk(impliedWords(clause));
      if (node === undefined || extensions(language, { clause, node }, cast).length === 0) {
        return [];
      }
      return [{ token: vocabulary.id(linkToken(link)), clauses, before, open: { clause, node } }];
    });
    // A list reads better than one wording said twice.
    const lists = drafts.filter(({ open }) => open.clause.link.role === "list");
    return areSiblings(before.clause.fact, fact) && lists.length > 0 ? lists : drafts;
  }
}
