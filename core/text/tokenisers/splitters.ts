/** The splitting of a text into words, which no token crosses. */
import { UnreadableFile } from "../../formats/errors.ts";
import type { Aligned } from "./aligned.ts";
import { patternOf } from "./normalisers.ts";
import { type Stage, supported } from "./spec.ts";

/** `first` says that the text is the start of the whole. */
export type Splitter = (text: Aligned, first: boolean) => Aligned[];

/**
 * GPT-2 spells each byte as a visible character: itself if it is one, or else one from U+0100 on.
 */
export const BYTE_CHARACTERS: string[] = [];
for (let byte = 0, next = 256; byte < 256; byte++) {
  const visible = byte > 32 && byte < 127 || byte > 160 && byte !== 173;
  BYTE_CHARACTERS.push(String.fromCharCode(visible ? byte : next++));
}

const encoder = new TextEncoder();
const spellBytes = (character: string) =>
  Array.from(encoder.encode(character), (byte) => BYTE_CHARACTERS[byte]).join("");

const SPACE = String.raw`\p{White_Space}`;
const PUNCTUATION = String.raw`\p{P}!-\/:-@\[-\x60\{-~`;
const WORD = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`;
const GPT2_WORDS = new RegExp(
  String
    .raw`'(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^${SPACE}\p{L}\p{N}]+|${SPACE}+(?![^${SPACE}])|${SPACE}+`,
  "gu",
);

function matching(source: string): Splitter {
  const pattern = new RegExp(source, "gu");
  return (text) => text.matches(pattern);
}

const splitters: Record<string, (stage: Stage) => Splitter> = {
  Sequence(stage) {
    const steps = stage.pretokenizers!.map(splitter);
    return (text, first) =>
      steps.reduce((words, step) => words.flatMap((word, i) => step(word, first && i === 0)), [
        text,
      ]);
  },
  WhitespaceSplit: () => matching(`[^${SPACE}]+`),
  Whitespace: () => matching(`[${WORD}]+|[^${WORD}${SPACE}]+`),
  BertPreTokenizer: () => matching(`[${PUNCTUATION}]|[^${PUNCTUATION}${SPACE}]+`),
  Digits: (stage) => matching(String.raw`\p{N}${stage.individual_digits ? "" : "+"}|\P{N}+`),
  Split(stage) {
    const pattern = patternOf(stage);
    if (stage.behavior === "Isolated") return (text) => text.isolate(pattern);
    if (stage.behavior === "Removed" && stage.invert) return (text) => text.matches(pattern);
    throw new UnreadableFile(`tokenizer.json: Split's behavior ${stage.behavior} is not supported`);
  },
  Metaspace({ replacement: mark = "▁", add_prefix_space, prepend_scheme, split }) {
    const scheme = add_prefix_space === false ? "never" : prepend_scheme ?? "always";
    const words = matching(split === false ? "[^]+" : `${mark}[^${mark}]*|[^${mark}]+`);
    return (text, first) => {
      const marked = text.replace(/ /g, () => mark);
      const wanted = scheme === "always" || scheme === "first" && first;
      return words(wanted && !marked.text.startsWith(mark) ? marked.prepend(mark) : marked, first);
    };
  },
  ByteLevel: (stage) => (text) => {
    const spaced = stage.add_prefix_space && !text.text.startsWith(" ") ? text.prepend(" ") : text;
    const words = stage.use_regex === false ? [spaced] : spaced.matches(GPT2_WORDS);
    return words.map((word) => word.replace(/[^!-~]/gu, spellBytes));
  },
};

export function splitter(stage: Stage | null | undefined): Splitter {
  return stage ? supported("pre-tokenizer", stage.type, splitters)(stage) : (text) => [text];
}
