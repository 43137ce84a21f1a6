import type { Entity } from "../graph/graph.ts";

/** A stretch of text, which may name an entity. */
export interface Piece {
  text: string;
  entity?: Entity;
}

const TAIL = 200;

/** Text under construction, which remembers where each entity went. */
export class Page {
  readonly mentions: { entity: string; start: number; end: number }[] = [];
  readonly named = new Set<Entity>();
  /** The end of the text. Reading the whole after each addition would take quadratic time. */
  tail = "";
  readonly #pieces: string[] = [];
  #length = 0;
  #taken = 0;
  #gap = "";

  get text(): string {
    return this.#pieces.join("");
  }

  /** What has been added since the last call. */
  take(): string {
    const text = this.#pieces.slice(this.#taken).join("");
    this.#taken = this.#pieces.length;
    return text;
  }

  /** What comes next starts a word, unless it starts the text or a paragraph. */
  space(): this {
    if (this.#length > 0 && this.#gap === "") this.#gap = " ";
    return this;
  }

  paragraph(): void {
    if (this.#length > 0) this.#gap = "\n\n";
  }

  add(text: string, entity?: Entity): this {
    const piece = this.#gap + text;
    this.#pieces.push(piece);
    this.#length += piece.length;
    this.tail = (this.tail + piece).slice(-TAIL);
    this.#gap = "";
    if (entity) {
      const end = this.#length;
      this.mentions.push({ entity: entity.source, start: end - text.length, end });
      this.named.add(entity);
    }
    return this;
  }
}
