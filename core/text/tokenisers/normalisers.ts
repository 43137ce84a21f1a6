/** The rewriting that comes before a text is split. */
import { UnreadableFile } from "../../formats/errors.ts";
import type { Aligned } from "./aligned.ts";
import { charsmapRules } from "./charsmap.ts";
import { type Stage, supported } from "./spec.ts";

export type Normaliser = (text: Aligned) => Aligned;

/** A character with the marks or Hangul letters that combine with it. */
const COMBINED = String.raw`[^][\p{M}\u1160-\u11ff\uff9e\uff9f]{1,30}`;
const CLUSTER = new RegExp(String.raw`${COMBINED}|\r\n|[^ -~]`, "gu");

const rewrite = (pattern: RegExp, replacement: (match: string) => string): Normaliser => (text) =>
  text.replace(pattern, replacement);
const inOrder = (steps: (Normaliser | false)[]): Normaliser => (text) =>
  steps.reduce((result, step) => step ? step(result) : result, text);

const unicodeForm = (form: string) => rewrite(CLUSTER, (cluster) => cluster.normalize(form));
const lowercase = rewrite(/\p{Changes_When_Lowercased}/gu, (letter) => letter.toLowerCase());

/** Joins decomposed letters, as macOS saves them, so that a text's tokens do not depend on that. */
export const compose = rewrite(new RegExp(COMBINED, "gu"), (cluster) => cluster.normalize("NFC"));

const HAN =
  /[\u4e00-\u9fff\u3400-\u4dbf\uf900-\ufaff\u{20000}-\u{2a6df}\u{2a700}-\u{2b81f}\u{2b920}-\u{2ceaf}\u{2f800}-\u{2fa1f}]/gu;

const normalisers: Record<string, (stage: Stage) => Normaliser> = {
  Sequence: (stage) => inOrder(stage.normalizers!.map(normaliser)),
  NFC: () => unicodeForm("NFC"),
  NFD: () => unicodeForm("NFD"),
  NFKC: () => unicodeForm("NFKC"),
  NFKD: () => unicodeForm("NFKD"),
  Lowercase: () => lowercase,
  StripAccents: () => rewrite(/\p{M}/gu, () => ""),
  Prepend: (stage) => (text) => text.prepend(stage.prepend!),
  Strip: (stage) =>
    inOrder([
      Boolean(stage.strip_left) && rewrite(/^\s+/g, () => ""),
      Boolean(stage.strip_right) && rewrite(/(?<!\s)\s+$/g, () => ""),
    ]),
  Replace: (stage) => rewrite(patternOf(stage), () => stage.content!),
  Precompiled: ({ precompiled_charsmap: rules }) =>
    rules ? rewrite(CLUSTER, charsmapRules(rules)) : inOrder([]),
  BertNormalizer: (stage) =>
    inOrder([
      Boolean(stage.clean_text) &&
      rewrite(/[\p{Cc}\p{Cf}\p{Co}\ufffd]/gu, (c) => "\t\n\r".includes(c) ? " " : ""),
      Boolean(stage.clean_text) && rewrite(/\p{White_Space}/gu, () => " "),
      Boolean(stage.handle_chinese_chars) && rewrite(HAN, (character) => ` ${character} `),
      Boolean(stage.strip_accents ?? stage.lowercase) &&
      rewrite(CLUSTER, (cluster) => cluster.normalize("NFD").replace(/\p{Mn}/gu, "")),
      Boolean(stage.lowercase) && lowercase,
    ]),
};

export function normaliser(stage: Stage | null | undefined): Normaliser {
  return stage ? supported("normalizer", stage.type, normalisers)(stage) : inOrder([]);
}

/** A pattern that matches the text itself. */
export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** JavaScript's `\s` is not quite Unicode's white space, which these patterns mean. */
const SPACES: Record<string, string> = { "\\s": "\\p{White_Space}", "\\S": "\\P{White_Space}" };

export function patternOf({ type, pattern }: Stage): RegExp {
  const source = pattern!.Regex?.replace(/\\./g, (escape) => SPACES[escape] ?? escape);
  try {
    return new RegExp(source ?? literal(pattern!.String!), "gu");
  } catch (cause) {
    throw new UnreadableFile(`tokenizer.json: ${type}: ${(cause as Error).message}`);
  }
}
