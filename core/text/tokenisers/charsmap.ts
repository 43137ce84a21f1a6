/**
 * SentencePiece's compiled normalisation rules: a double-array trie over UTF-8, whose values point
 * into a pool of replacements. They are close to NFKC, but not the same.
 */
import { Buffer } from "node:buffer";

const graphemes = new Intl.Segmenter();

/** Rewrites a stretch of text as Hugging Face's tokenizers do. */
export function charsmapRules(base64: string): (text: string) => string {
  const bytes = Buffer.from(base64, "base64");
  const trieEnd = 4 + bytes.readUInt32LE(0);
  const unitAt = (index: number) => bytes.readUInt32LE(4 + 4 * index);
  const offsetOf = (unit: number) => (unit >>> 10) << ((unit & 512) >>> 6);

  /** The replacement for the shortest prefix that has one. */
  function lookUp(text: string): string | undefined {
    let node = offsetOf(unitAt(0));
    for (const byte of Buffer.from(text)) {
      const unit = unitAt(node ^= byte);
      if (byte === 0 || (unit & 0x800000ff) !== byte) return undefined;
      node ^= offsetOf(unit);
      if (!(unit & 256)) continue;
      const start = trieEnd + (unitAt(node) & 0x7fffffff);
      return bytes.toString("utf8", start, bytes.indexOf(0, start));
    }
  }

  return (text) => {
    if (text.length === 1) return lookUp(text) ?? text;
    return Array.from(
      graphemes.segment(text),
      ({ segment }) =>
        (Buffer.byteLength(segment) < 6 ? lookUp(segment) : undefined) ??
          Array.from(segment, (character) => lookUp(character) ?? character).join(""),
    ).join("");
  };
}
