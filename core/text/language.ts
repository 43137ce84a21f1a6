import { z } from "zod";
import type { Language } from "./tokenisers/prune.ts";

export const languageSchema = z.enum(["ko", "en"]).optional()
  .describe("Picks the default model. By default, Korean if a fifth of the letters are Hangul.");

/** Korean text is often mostly Latin letters, of names; English text is never a fifth Hangul. */
export function languageOf(text: string): Language {
  const sample = text.slice(0, 5_000).normalize("NFC");
  const count = (pattern: RegExp) => sample.match(pattern)?.length ?? 0;
  const endsInKorean = /[다요][\s.!?]*$/.test(sample);
  return endsInKorean || 5 * count(/[가-힣]/g) > count(/\p{L}/gu) ? "ko" : "en";
}

export const languageCode = z.string().regex(/^[a-z]{2,3}$/, "must be a language code, such as ko");
