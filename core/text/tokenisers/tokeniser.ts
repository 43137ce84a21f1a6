/** A pretrained model's tokeniser, with offsets into the text as it was given. */
import { SequenceDecoder } from "@huggingface/tokenizers";
import { AddedTokens } from "./added.ts";
import { Aligned } from "./aligned.ts";
import { compose, type Normaliser, normaliser } from "./normalisers.ts";
import { type Entry, ScoredTokens } from "./scored-tokens.ts";
import { type Stage, supported, type TokeniserSpec, tokenTexts } from "./spec.ts";
import { type Splitter, splitter } from "./splitters.ts";
import { type Cutter, cutter, unigram } from "./subwords.ts";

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

/** A noncharacter, which keeps quoted text from spelling a special token. */
const BREAK = "\ufdd0";
/** Stands for the text before another. No token joins it to a space that follows. */
const ANCHOR = "a";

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
  readonly special: ReadonlySet<number>;
  /** The token for what the vocabulary cannot spell, if there is such a thing. */
  readonly unknown?: number;
  readonly #ordinaryAdded: AddedTokens;
  readonly #allAdded: AddedTokens;
  readonly #specialStarts: Set<string>;
  readonly #normalise: Normaliser;
  readonly #split: Splitter;
  readonly #cut: Cutter;
  readonly #join: (texts: string[]) => string;
  readonly #listTexts: () => string[];
  #texts?: string[];

  /** `batches` are the entries of a Unigram vocabulary that was taken out of `spec`. */
  constructor(spec: TokeniserSpec, batches?: Iterable<Entry[]>) {
    const { added_tokens: added, decoder, model } = spec;
    const scored = Array.isArray(model.vocab)
      ? new ScoredTokens(batches ?? [model.vocab])
      : undefined;
    this.#listTexts = () => tokenTexts(spec, scored?.texts());
    this.frame = frameOf(spec.post_processor);
    this.special = new Set(added.filter(({ special }) => special).map(({ id }) => id));
    this.unknown = model.unk_id ??
      (model.unk_token ? this.texts.indexOf(model.unk_token) : undefined);
    this.#ordinaryAdded = new AddedTokens(added.filter(({ special }) => !special));
    this.#allAdded = new AddedTokens(added);
    this.#specialStarts = new Set(
      added.flatMap(({ content, special }) => special ? [...content][0] : []),
    );
    this.#normalise = normaliser(spec.normalizer);
    this.#split = splitter(spec.pre_tokenizer);
    this.#cut = scored ? unigram(spec, scored) : cutter(spec, this.texts);
    const joiner = decoder &&
      new SequenceDecoder({ type: "Sequence", decoders: [decoder] } as never);
    this.#join = (texts) => joiner ? joiner.decode(texts) : texts.join(" ");
  }

  /** Every token's text, by id, as the vocabulary spells it. An encoder never needs them. */
  get texts(): readonly string[] {
    return this.#texts ??= this.#listTexts();
  }

  /** The text's own tokens, without the frame. */
  tokenise(text: string): Token[] {
    return this.#tokenise(text, this.#ordinaryAdded);
  }

  /** The ids of what a template writes. It may spell special tokens, but what it quotes may not. */
  templated(write: (quote: (text: string) => string) => string): number[] {
    const quote = (text: string) =>
      Array.from(text, (letter) => this.#specialStarts.has(letter) ? letter + BREAK : letter)
        .join("");
    return this.#tokenise(write(quote), this.#allAdded, new RegExp(BREAK, "g")).map(({ id }) => id);
  }

  #tokenise(text: string, added: AddedTokens, dropped?: RegExp): Token[] {
    const whole = compose(Aligned.of(text));
    const tokens: Token[] = [];
    const add = (id: number, [start, end]: [number, number]) => {
      while (start < end - 1 && /\s/.test(text[start])) start++;
      tokens.push({ id, start, end });
    };
    let done = 0;
    const addUpTo = (end: number) => {
      const part = whole.slice(done, end);
      const normal = this.#normalise(dropped ? part.replace(dropped, () => "") : part);
      for (const word of this.#split(normal, done === 0)) {
        let last = 0;
        for (const { id, start = last, end } of this.#cut(word.text)) {
          add(id, word.span(start, last = end));
        }
      }
    };
    for (const { id, start, end } of added.find(whole.text)) {
      addUpTo(start);
      add(id, whole.span(start, done = end));
    }
    addUpTo(whole.text.length);
    return tokens;
  }

  /** The ids of the text's own tokens. */
  ids(text: string): number[] {
    return this.tokenise(text).map(({ id }) => id);
  }

  /** The ids of a text that goes on from another, and so gets no space but its own. */
  continuation(text: string): number[] {
    return this.ids(ANCHOR + text).slice(this.ids(ANCHOR).length);
  }

  /** Puts the frame around ids, which makes them a model's input. */
  framed(ids: number[]): number[] {
    return [...this.frame.before, ...ids, ...this.frame.after];
  }

  /**
   * Leaves out special tokens, and ids that the model has but the vocabulary does not. A text that
   * `continues` another keeps the space that it starts with.
   */
  decode(ids: number[], continues = false): string {
    const texts = ids.filter((id) => !this.special.has(id) && id in this.texts).map((id) =>
      this.texts[id]
    );
    if (continues) return this.#join([ANCHOR, ...texts]).slice(ANCHOR.length);
    return texts.length ? this.#join(texts) : "";
  }
}
