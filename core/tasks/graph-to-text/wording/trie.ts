/** A set of word sequences, walked one word at a time. */
export class Trie {
  readonly next = new Map<string, Trie>();
  isEnd = false;

  add([first, ...rest]: string[]): this {
    if (first === undefined) this.isEnd = true;
    else this.next.set(first, (this.next.get(first) ?? new Trie()).add(rest));
    return this;
  }

  walk(words: string[]): Trie | undefined {
    return words.reduce<Trie | undefined>((node, word) => node?.next.get(word), this);
  }
}
