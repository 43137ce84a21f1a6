/** Text that remembers, through every rewriting, where each code unit came from. */
export class Aligned {
  private constructor(
    readonly text: string,
    private readonly starts: number[],
    private readonly ends: number[],
  ) {}

  static of(text: string): Aligned {
    const starts = Array.from({ length: text.length }, (_, i) => i);
    return new Aligned(text, starts, starts.map((start) => start + 1));
  }

  /** The part of the original that `start` to `end` came from. */
  span(start: number, end: number): [number, number] {
    return [this.starts[start], this.ends[end - 1]];
  }

  slice(start: number, end?: number): Aligned {
    return new Aligned(
      this.text.slice(start, end),
      this.starts.slice(start, end),
      this.ends.slice(start, end),
    );
  }

  /** All of a replacement comes from all of its match. `pattern` must be global. */
  replace(pattern: RegExp, replacement: (match: string) => string): Aligned {
    const [starts, ends]: number[][] = [[], []];
    let copied = 0;
    const copyUpTo = (end: number) => {
      for (; copied < end; copied++) {
        starts.push(this.starts[copied]);
        ends.push(this.ends[copied]);
      }
    };
    let text = "";
    for (const { 0: match, index } of this.text.matchAll(pattern)) {
      const replaced = replacement(match);
      if (replaced === match) continue;
      text += this.text.slice(copied, index) + replaced;
      copyUpTo(index);
      copied += match.length;
      for (let i = 0; i < replaced.length; i++) {
        starts.push(this.starts[index]);
        ends.push(this.ends[copied - 1]);
      }
    }
    if (copied === 0) return this;
    text += this.text.slice(copied);
    copyUpTo(this.text.length);
    return new Aligned(text, starts, ends);
  }

  /** The prefix takes up none of the original. */
  prepend(prefix: string): Aligned {
    if (!this.text) return this;
    const added = Array(prefix.length).fill(this.starts[0]);
    return new Aligned(prefix + this.text, added.concat(this.starts), added.concat(this.ends));
  }

  /** The matches, and the stretches between them. */
  isolate(pattern: RegExp): Aligned[] {
    const matches = this.text.matchAll(pattern);
    const edges = matches.flatMap(({ 0: match, index }) => [index, index + match.length]);
    const cuts = [...new Set([0, ...edges, this.text.length])];
    return cuts.slice(1).map((end, i) => this.slice(cuts[i], end));
  }

  matches(pattern: RegExp): Aligned[] {
    return Array.from(
      this.text.matchAll(pattern),
      ({ 0: match, index }) => this.slice(index, index + match.length),
    );
  }
}
