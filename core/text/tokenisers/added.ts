/** The tokens that are found by their spelling, before the rest of a text is cut. */
import { literal } from "./normalisers.ts";
import type { AddedToken } from "./spec.ts";
import type { Token } from "./tokeniser.ts";

const WORD = String.raw`[\p{L}\p{N}_]`;

export class AddedTokens {
  readonly #tokens: Map<string, AddedToken>;
  readonly #pattern: RegExp;

  constructor(tokens: AddedToken[]) {
    this.#tokens = new Map(tokens.map((token) => [token.content, token]));
    const longestFirst = tokens.toSorted((a, b) => b.content.length - a.content.length);
    const patterns = longestFirst.map(({ content, single_word }) =>
      single_word ? `(?<!${WORD})${literal(content)}(?!${WORD})` : literal(content)
    );
    this.#pattern = new RegExp(patterns.join("|") || "(?!)", "gu");
  }

  /** Each token in the text, with any space beside it that it is set to swallow. */
  *find(text: string): Generator<Token> {
    let end = 0;
    for (const { 0: match, index } of text.matchAll(this.#pattern)) {
      if (index < end) continue;
      const { id, lstrip, rstrip } = this.#tokens.get(match)!;
      let start = index;
      while (lstrip && start > end && /\s/.test(text[start - 1])) start--;
      end = index + match.length;
      while (rstrip && /\s/.test(text.charAt(end))) end++;
      yield { id, start, end };
    }
  }
}
