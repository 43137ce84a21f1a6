/** The search for one source's output: greedy, beam or sampling, within what a guide allows. */
import { mixSeed, randomStream } from "../../compute/random.ts";
import type { Extension } from "./cache.ts";
import { likeliest, sample, type Sampling } from "./choose.ts";

/** What may be said, as a machine over states. States are values: `advance` makes a new one. */
export interface Guide<State> {
  start: State;
  /** Sets its random draws apart from other guides'. By default, its place among them does. */
  seed?: number;
  /** Decoder inputs that come before the start's own, such as a language model's prompt. */
  prompt?: ArrayLike<number>[];
  /** The decoder's next input: the ids of one position. */
  input(state: State): ArrayLike<number>;
  /** Tokens that may come next: undefined for all, and none for a dead end. */
  allowed(state: State): ArrayLike<number> | undefined;
  /** Changes the scores of the next token, in place, before one is chosen. */
  adjust?(state: State, scores: Float32Array): void;
  advance(state: State, token: number): State;
  finished(state: State): boolean;
  /**
   * A guess at the next tokens, each allowed in its turn. With a beam of 1 they are all checked in
   * one pass over the weights: a good guess saves time, and no guess changes the output.
   */
  draft?(state: State): number[];
}

export interface SearchOptions {
  beam: number;
  /** Hypotheses that are unfinished at this many tokens are dropped. */
  maxLength: number;
  /** score = logProbability / length ** lengthPenalty. The default is 1. */
  lengthPenalty?: number;
  /** Stops once `beam` hypotheses have finished, though a live one may still beat them. */
  earlyStopping?: boolean;
  /** Draws tokens instead of taking the likeliest. The beam must be 1. */
  sampling?: Sampling;
}

export interface Hypothesis<State> {
  state: State;
  tokens: number[];
  /** Under the whole vocabulary, not renormalised over the allowed tokens. */
  logProbability: number;
  score: number;
}

interface Live<State> extends Hypothesis<State> {
  allowed: ArrayLike<number> | undefined;
  /** Its positions in the decoder's cache. */
  rows: number[];
}

export class Search<State> {
  /** Best first. */
  readonly finished: Hypothesis<State>[] = [];
  /** What is left of the prompt, and the cache rows of what is not. */
  readonly unread: Pick<Extension, "rows" | "inputs">;
  #live: Live<State>[] = [];
  #draft: number[] = [];

  /** `index` tells the searches of one call apart, so that each has its own random draws. */
  constructor(
    private readonly guide: Guide<State>,
    private readonly options: SearchOptions,
    private readonly index: number,
  ) {
    this.unread = { rows: [], inputs: [...guide.prompt ?? []] };
    this.#admit({ state: guide.start, tokens: [], logProbability: 0, score: 0 }, [], true);
  }

  get done(): boolean {
    return this.#live.length === 0;
  }

  /** The tokens that the best output is now sure to start with. */
  get settled(): number[] {
    const [first, ...others] = [...this.#live, ...this.finished.slice(0, 1)].map((h) => h.tokens);
    const end = first?.findIndex((token, i) => others.some((tokens) => tokens[i] !== token));
    return end === -1 ? first : first?.slice(0, end) ?? [];
  }

  /** What the decoder must compute for the next call of `advance`. */
  extensions(source: number): Extension[] {
    const { guide, options } = this;
    return this.#live.map(({ state, tokens, rows }) => {
      const prompt = this.unread.inputs.splice(0);
      rows.push(...this.unread.rows.splice(0));
      const inputs = [guide.input(state)];
      const room = options.maxLength - tokens.length - 1;
      this.#draft = [];
      for (const token of options.beam === 1 ? guide.draft?.(state).slice(0, room) ?? [] : []) {
        state = guide.advance(state, token);
        if (guide.finished(state)) break;
        inputs.push(guide.input(state));
        this.#draft.push(token);
      }
      return { source, rows, inputs: [...prompt, ...inputs], outputs: inputs.length };
    });
  }

  /** Takes a row of log-probabilities for each output that `extensions` asked for. */
  advance(scores: Float32Array[]): void {
    if (this.#draft.length === 0) return this.#step(scores);
    const drafted = this.#live[0].rows.splice(-this.#draft.length);
    for (const [index, row] of scores.entries()) {
      this.#step([row]);
      if (this.done || this.#live[0].tokens.at(-1) !== this.#draft[index]) return;
      this.#live[0].rows.push(drafted[index]);
    }
  }

  #step(scores: Float32Array[]): void {
    const { beam, lengthPenalty = 1, earlyStopping, sampling } = this.options;
    const candidates = this.#live.flatMap((parent, index) => {
      const { allowed, tokens } = parent;
      this.guide.adjust?.(parent.state, scores[index]);
      // Twice the beam leaves enough to go on with when some finish or meet a dead end.
      const choices = sampling
        ? [
          sample(
            scores[index],
            allowed,
            sampling,
            randomStream(mixSeed(sampling.seed, this.guide.seed ?? this.index, tokens.length))(),
          ),
        ]
        : likeliest(scores[index], allowed, 2 * beam);
      return choices.map((token) => ({
        parent,
        token,
        logProbability: parent.logProbability + scores[index][token],
      }));
    }).sort((a, b) => b.logProbability - a.logProbability);

    this.#live = [];
    let rank = 0;
    for (const { parent, token, logProbability } of candidates) {
      const tokens = [...parent.tokens, token];
      const score = logProbability / tokens.length ** lengthPenalty;
      const state = this.guide.advance(parent.state, token);
      if (this.#admit({ state, tokens, logProbability, score }, parent.rows, rank < beam)) rank++;
      if (this.#live.length === beam || (beam === 1 && rank === 1)) break;
    }
    this.finished.sort((a, b) => b.score - a.score).splice(beam);
    const [best] = this.#live;
    const outscored = best && this.finished.length === beam &&
      (earlyStopping || best.score <= this.finished[beam - 1].score);
    if (outscored || best?.tokens.length >= this.options.maxLength) this.#live = [];
  }

  /** False for a dead end. */
  #admit(hypothesis: Hypothesis<State>, rows: number[], mayFinish: boolean): boolean {
    if (this.guide.finished(hypothesis.state)) {
      if (mayFinish) this.finished.push(hypothesis);
      return true;
    }
    const allowed = this.guide.allowed(hypothesis.state);
    if (allowed?.length === 0) return false;
    this.#live.push({ ...hypothesis, allowed, rows: [...rows] });
    return true;
  }
}
