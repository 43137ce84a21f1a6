/** Subwords that keep their leading space, so that joining them gives ordinary text again. */

export const UNKNOWN = 0;
/** Stands before a text and after it. */
export const END = 1;
/** No text can spell these. */
export const RESERVED = ["", ""];

/** One spelling for what reads alike: composed, singly spaced, and led by a space. */
export function tidyText(text: string, cased: boolean): string {
  const spaced = ` ${text.normalize().trim().replace(/\s{2,}|[^\S ]/g, " ")}`;
  return cased ? spaced : spaced.toLowerCase().replaceAll("’", "'");
}

/** The runs of letters, digits or marks of a tidied text. No piece reaches across two. */
export function chunksOf(tidied: string): string[] {
  return tidied.match(/ ?(?:[\p{L}\p{M}]{1,32}|\p{N}{1,32}|[^ \p{L}\p{M}\p{N}]{1,32})/gu) ?? [];
}

export class Pieces {
  /** A trie, keyed by node and code unit. */
  readonly #children = new Map<number, number>();
  readonly #ids = [UNKNOWN];

  constructor(readonly texts: string[], readonly cased = true) {
    texts.forEach((text, id) => {
      let node = 0;
      for (let i = 0; i < text.length; i++) {
        const key = node * 65_536 + text.charCodeAt(i);
        if (!this.#children.has(key)) this.#children.set(key, this.#ids.push(UNKNOWN) - 1);
        node = this.#children.get(key)!;
      }
      if (text) this.#ids[node] = id;
    });
  }

  /** The longest piece at each place in turn. A character that none starts with is `UNKNOWN`. */
  cut(tidied: string): number[] {
    const ids: number[] = [];
    for (let start = 0; start < tidied.length;) {
      let [id, end] = [UNKNOWN, start + (tidied.codePointAt(start)! > 0xffff ? 2 : 1)];
      for (let at = start, node: number | undefined = 0; at < tidied.length;) {
        node = this.#children.get(node * 65_536 + tidied.charCodeAt(at++));
        if (node === undefined) break;
        if (this.#ids[node] !== UNKNOWN) [id, end] = [this.#ids[node], at];
      }
      ids.push(id);
      start = end;
    }
    return ids;
  }

  encode(text: string): number[] {
    return this.cut(tidyText(text, this.cased));
  }

  decode(ids: number[]): string {
    return ids.map((id) => this.texts[id]).join("").replace(/ {2,}/g, " ").trim();
  }
}

/** Equal runs of at most `size`, and one at least. */
export function windowsOf(ids: number[], size: number): number[][] {
  const count = Math.max(1, Math.ceil(ids.length / size));
  const edge = (index: number) => Math.round(index * ids.length / count);
  return Array.from({ length: count }, (_, index) => ids.slice(edge(index), edge(index + 1)));
}
