/** A pretrained model's tokeniser, with offsets into the text as it was given. */
import { SequenceDecoder } from "@huggingface/tokenizers";
import { Aligned } from "./aligned.ts";
import { anyOf, compose, type Normaliser, normaliser } from "./normalisers.ts";
import { type Stage, supported, type TokeniserSpec, tokenTexts } from "./spec.ts";
import { type Splitter, splitter } from "./splitters.ts";
import { type Cutter, cutter } from "./subwords.ts";

/** `text.slice(start, end)` is the token's source. Tokens that share a character share its span. */
export interface Token {
  id: number;
  start: number;
  end: number;
}

/** The special tokens that a model expects around a text. */
export interface Frame {
  before: number[];
  after: number[];
}

const unframed = (): Frame => ({ before: [], after: [] });
const clsAndSep = ({ cls, sep }: Stage): Frame => ({ before: [cls![1]], after: [sep![1]] });

const frames: Record<string, (stage: Stage) => Frame> = {
  ByteLevel: unframed,
  BertProcessing: clsAndSep,
  RobertaProcessing: clsAndSep,
  TemplateProcessing({ single = [], special_tokens = {} }) {
    const ids = single.map(({ SpecialToken }) =>
      SpecialToken && special_tokens[SpecialToken.id].ids
    );
    const text = ids.indexOf(undefined);
    return {
      before: ids.slice(0, text).flatMap((id) => id!),
      after: ids.slice(text + 1).flatMap((id) => id!),
    };
  },
  Sequence: ({ processors = [] }) =>
    processors.map(frameOf).reduce((inner, outer) => ({
      before: [...outer.before, ...inner.before],
      after: [...inner.after, ...outer.after],
    }), unframed()),
};

function frameOf(stage: Stage | null | undefined): Frame {
  return stage ? supported("post-processor", stage.type, frames)(stage) : unframed();
}

/**
 * It differs from Hugging Face's in two ways, on purpose: the spelling of a special token, such as
 * `</s>`, is plain text; and decomposed letters are composed first.
 */
export class Tokeniser {
  readonly frame: Frame;
  /** Every token's text, by id, as the vocabulary spells it. */
  readonly texts: readonly string[];
  readonly special: ReadonlySet<number>;
  /** The token for what the vocabulary cannot spell, if there is such a thing. */
  readonly unknown?: number;
  readonly #added: Map<string, number>;
  readonly #addedPattern: RegExp;
  readonly #normalise: Normaliser;
  readonly #split: Splitter;
  readonly #cut: Cutter;
  readonly #join: (texts: string[]) => string;

  constructor(spec: TokeniserSpec) {
    const { added_tokens: added, decoder, model } = spec;
    const texts = this.texts = tokenTexts(spec);
    this.frame = frameOf(spec.post_processor);
    this.special = new Set(added.filter(({ special }) => special).map(({ id }) => id));
    this.unknown = model.unk_id ?? (model.unk_token ? texts.indexOf(model.unk_token) : undefined);
    this.#added = new Map(
      added.filter(({ special }) => !special).map((token) => [token.content, token.id]),
    );
    this.#addedPattern = anyOf([...this.#added.keys()]);
    this.#normalise = normaliser(spec.normalizer);
    this.#split = splitter(spec.pre_tokenizer);
    this.#cut = cutter(spec, texts);
    const joiner = decoder &&
      new SequenceDecoder({ type: "Sequence", decoders: [decoder] } as never);
    this.#join = (texts) => joiner ? joiner.decode(texts) : texts.join(" ");
  }

  /** The text's own tokens, without the frame. */
  tokenise(text: string): Token[] {
    const whole = compose(Aligned.of(text));
    const tokens: Token[] = [];
    const add = (id: number, [start, end]: [number, number]) => {
      while (start < end - 1 && /\s/.test(text[start])) start++;
      tokens.push({ id, start, end });
    };
    let done = 0;
    const addUpTo = (end: number) => {
      for (const word of this.#split(this.#normalise(whole.slice(done, end)), done === 0)) {
        let start = 0;
        for (const { id, end } of this.#cut(word.text)) add(id, word.span(start, start = end));
      }
    };
    for (const { 0: match, index } of whole.text.matchAll(this.#addedPattern)) {
      addUpTo(index);
      add(this.#added.get(match)!, whole.span(index, done = index + match.length));
    }
    addUpTo(whole.text.length);
    return tokens;
  }

  /** The ids of the text's own tokens. */
  ids(text: string): number[] {
    return this.tokenise(text).map(({ id }) => id);
  }

  /** Puts the frame around ids, which makes them a model's input. */
  framed(ids: number[]): number[] {
    return [...this.frame.before, ...ids, ...this.frame.after];
  }

  /** Leaves out special tokens, and ids that the model has but the vocabulary does not. */
  decode(ids: number[]): string {
    const texts = ids.filter((id) => !this.special.has(id) && id in this.texts).map((id) =>
      this.texts[id]
    );
    return texts.length ? this.#join(texts) : "";
  }
}
