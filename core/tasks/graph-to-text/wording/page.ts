import type { Entity } from "../graph/graph.ts";

export interface Mention {
  entity: string;
  start: number;
  end: number;
}

/** Text under construction, which remembers where each entity went. */
export class Page {
  text = "";
  readonly mentions: Mention[] = [];
  readonly named = new Set<Entity>();
  #gap = "";

  /** What comes next starts a word, unless it starts the text or a paragraph. */
  space(): this {
    if (this.text !== "" && this.#gap === "") this.#gap = " ";
    return this;
  }

  paragraph(): void {
    if (this.text !== "") this.#gap = "\n\n";
  }

  add(text: string, entity?: Entity): this {
    const start = this.text.length + this.#gap.length;
    this.text += this.#gap + text;
    this.#gap = "";
    if (entity) {
      this.mentions.push({ entity: entity.source, start, end: start + text.length });
      this.named.add(entity);
    }
    return this;
  }
}
