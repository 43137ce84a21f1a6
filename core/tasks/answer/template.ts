/** A question as a pretrained model's tokens, within its window. */
import { flatten, inPlainText, prompt } from "../../formats/questions/flatten.ts";
import { type Parsed, type Tagged, untagged } from "../../formats/questions/parse.ts";
import type { Pretrained } from "../../models/pretrained/model.ts";
import type { Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { InputError } from "../task.ts";
import type { Config } from "./model.ts";
import { keeping, mostRelevant } from "./relevance.ts";

const NUMBERED = 20;
/** Their order is part of every tuned model. */
const SPECIAL = [
  ...["q", "o", "c", "p", "table", "row"].flatMap((name) => [name, `/${name}`]),
  "cell",
  ...Array.from({ length: NUMBERED }, (_, at) => at + 1)
    .flatMap((number) => [`blank${number}`, `under${number}`, `/under${number}`]),
];
const SPARE = /^▁?<extra_id_\d+>$|^\[unused\d+\]$/;
const SPELLING = /<(\/?(?:[qocp]|table|row|cell|(?:blank|under)\d+))>/g;
/** No token is longer than this on average, so a longer text need not be cut to see that it is. */
const MAX_CHARACTERS_PER_TOKEN = 12;
/** The same share of Hangul makes a text Korean. */
const MAX_UNSPELLED_SHARE = 0.2;

/** What follows the question, for a model that only goes on with a text. */
const CUE = "\nAnswer:\n";

export interface Fitted {
  /** Its sentences are those that were kept. */
  parsed: Parsed;
  /** Without the tokeniser's frame. */
  ids: number[];
  /** Where each special token starts among `ids`, and ends. */
  marks: { name: string; start: number; end: number }[];
}

export class Template {
  /** Special tokens take the ids that a vocabulary keeps spare, and are spelled out if it has none. */
  readonly #special: Map<string, number>;
  readonly #room: number;
  readonly #ending: number[] = [];

  constructor(
    private readonly tokeniser: Tokeniser,
    private readonly reading: Config["answer"],
    { maxLength, transformer, turn }: Pretrained,
  ) {
    // With no encoder, the option is written after the question, which has it too.
    if (transformer.encoderLayers === 0) {
      if (!turn) this.#ending = tokeniser.continuation(CUE);
      maxLength = Math.floor((maxLength - Object.values(turn ?? {}).flat().length) / 2);
    }
    const spare = tokeniser.texts.flatMap((text, id) => SPARE.test(text) ? [id] : []);
    this.#special = new Map(spare.slice(0, SPECIAL.length).map((id, at) => [SPECIAL[at], id]));
    this.#room = Math.min(reading.window, maxLength) - tokeniser.framed([]).length;
  }

  /** Keeps the question and its options whole, and as much of the passages as there is room for. */
  fit(parsed: Parsed): Fitted {
    const fitted = this.#reduce(parsed);
    const { question, options, places, sentences } = fitted.parsed;
    this.#requireScript("question", question);
    options.forEach((option, at) => this.#requireScript(`options[${places.indexOf(at)}]`, option));
    this.#requireScript("passages", sentences.map(({ text }) => text).join(" "));
    return fitted;
  }

  #reduce(parsed: Parsed): Fitted {
    const characters = parsed.sentences.reduce((sum, { text }) => sum + text.length, 0);
    if (characters < MAX_CHARACTERS_PER_TOKEN * this.#room) {
      const whole = this.#encode(parsed);
      if (whole.ids.length <= this.#room) return whole;
    }
    const needed = this.#encode(keeping(parsed, [])).ids.length;
    const kept = mostRelevant(
      parsed,
      this.#room - needed,
      ({ text }) => this.#cut(text).ids.length,
    );
    // What goes around the sentences has not been counted yet.
    for (let rest = parsed; kept.length > 0; kept.pop()) {
      const reduced = this.#encode(rest = keeping(rest, kept));
      if (reduced.ids.length <= this.#room) return reduced;
    }
    throw new InputError(
      `question: with its options it has ${needed} tokens, and this model reads at most ` +
        `${this.#room}${parsed.sentences.length > 0 ? ", passages included" : ""}`,
    );
  }

  #encode(parsed: Parsed): Fitted {
    const { template, typePrefix } = this.reading;
    const text = template === "plain" ? prompt(parsed) : flatten(parsed, typePrefix);
    const { ids, marks } = this.#cut(text);
    return { parsed, marks, ids: [...ids, ...this.#ending] };
  }

  #cut(text: Tagged): Omit<Fitted, "parsed"> {
    const marks: Fitted["marks"] = [];
    let end = 0;
    const ids = text.split("\0").flatMap((part, at) => {
      const id = this.#special.get(part);
      // Text that spells a special token must not become one.
      const own = at % 2 === 0
        ? this.tokeniser.ids(part.trim().replace(SPELLING, "[$1]"))
        : id === undefined
        ? this.tokeniser.ids(`<${part}>`)
        : [id];
      if (at % 2 === 1) marks.push({ name: part, start: end, end: end + own.length });
      end += own.length;
      return own;
    });
    return { ids, marks };
  }

  /** A model that reads a script as unknown tokens would still answer, at random. */
  #requireScript(field: string, tagged: Tagged): void {
    const text = untagged(tagged);
    const foreign = /[^\P{L}\p{sc=Latin}]/gu;
    if (!text.match(foreign)) return;
    const lost = this.tokeniser.tokenise(text).filter(({ id }) => id === this.tokeniser.unknown)
      .flatMap(({ start, end }) => text.slice(start, end).match(foreign) ?? []);
    // A lone symbol, such as a Greek letter in a formula, is no script.
    if (lost.length < 2 || lost.length <= MAX_UNSPELLED_SHARE * text.match(/\p{L}/gu)!.length) {
      return;
    }
    const script = /\p{sc=Hangul}/u.test(lost.join("")) ? "Hangul" : "its script";
    throw new InputError(
      `${field}: this model cannot spell ${script}, as in "${lost.slice(0, 5).join("")}"; use a ` +
        "starter, or a model tuned from a multilingual base",
    );
  }
}

/** What a decoder writes for an option. */
export const targetOf = (option: Tagged): string => inPlainText(option);
