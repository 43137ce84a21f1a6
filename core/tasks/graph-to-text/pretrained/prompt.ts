/** How a graph is shown to a pretrained model: the paper's prefix and linearisation. */
import type { Tokeniser } from "../../../text/tokenisers/tokeniser.ts";
import { entitiesOf, type Entity, type Fact } from "../graph/graph.ts";
import type { Language } from "../wording/language.ts";

const PREFIX = "translate from Graph to Text:";
const MARKERS = ["<subj>", "<rel>", "<obj>"];
/** Names for entities that the model's vocabulary cannot spell. Each is unlike the others. */
const STAND_INS =
  "Arden Bexley Corvin Dalmar Elwood Fenwick Garrow Halden Irving Jarrow Kendal Lorne Marlow Norland"
    .split(" ");

export class Prompter {
  readonly #prefix: number[];
  readonly #markers: number[][];
  readonly #ending: number[];

  /** A model with no encoder needs to be shown where the graph ends. */
  constructor(
    private readonly language: Language,
    private readonly tokeniser: Tokeniser,
    hasEncoder: boolean,
  ) {
    this.#prefix = tokeniser.ids(PREFIX);
    // The paper adds the markers as tokens. Spare ones serve, and need no new weights.
    this.#markers = MARKERS.map((marker, index) => {
      const spare = tokeniser.texts.indexOf(`<extra_id_${index}>`);
      return spare >= 0 ? [spare] : tokeniser.ids(` ${marker}`);
    });
    this.#ending = hasEncoder ? [] : tokeniser.ids(" <text>");
  }

  canSpell(text: string): boolean {
    return !this.tokeniser.ids(text).includes(this.tokeniser.unknown!);
  }

  /** The text without the accents and marks that the model cannot spell, if that is enough. */
  simplify(text: string): string | undefined {
    if (this.canSpell(text)) return text;
    const plain = text.normalize("NFC").replace(
      /[^ -~]/gu,
      (letter) => this.canSpell(letter) ? letter : letter.normalize("NFD").replace(/\p{M}/gu, ""),
    );
    return this.canSpell(plain) ? plain : undefined;
  }

  /** The facts under names that the model can spell, and the entity that each name stands for. */
  disguise(facts: Fact[]): { facts: Fact[]; real: Map<Entity, Entity> } {
    const names = entitiesOf(facts).map(({ source }) => source).join(" ");
    const free = STAND_INS.filter((name) => !names.includes(name));
    const shown = new Map<Entity, Entity>();
    const show = (entity: Entity, fact: Fact) => {
      if (shown.has(entity)) return shown.get(entity)!;
      const spelled = this.language.spell(entity, fact);
      const simple = this.simplify(spelled);
      const name = simple ?? free.shift() ?? STAND_INS[0];
      const isTitle = entity.value.type === "name" && entity.value.isTitle;
      const stand: Entity = { source: name, value: { type: "name", name, isTitle } };
      return shown.set(entity, simple === spelled ? entity : stand).get(entity)!;
    };
    return {
      facts: facts.map((f) => ({ ...f, subject: show(f.subject, f), object: show(f.object, f) })),
      real: new Map([...shown].map(([entity, stand]) => [stand, entity])),
    };
  }

  ids(facts: Fact[]): number[] {
    const parts = facts.flatMap((fact) => {
      const { words, gloss, unit } = fact.predicate;
      const predicate = [
        ...(this.language.code === "en" && gloss) || words,
        ...unit ? [`(${unit})`] : [],
      ];
      return [
        this.language.spell(fact.subject, fact),
        predicate.join(" "),
        this.language.spell(fact.object, fact),
      ].flatMap((text, role) => [...this.#markers[role], ...this.tokeniser.ids(` ${text}`)]);
    });
    return [...this.#prefix, ...parts, ...this.#ending];
  }
}
