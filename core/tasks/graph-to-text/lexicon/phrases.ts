/** The planner's own wordings, which belong to no concept. */
import { particleAfter } from "../../../text/korean/particles.ts";
import type { LanguageCode } from "../languages.ts";
import phrases from "./phrases.json" with { type: "json" };

export function inLanguage(pair: readonly string[], language: LanguageCode): string {
  return pair[language === "en" ? 0 : 1];
}

/** Braces in a user's noun are not slots, so they are written as their full-width twins. */
export function phrase(name: keyof typeof phrases, language: LanguageCode, noun = ""): string {
  const text = noun.replaceAll("{", "｛").replaceAll("}", "｝");
  return inLanguage(phrases[name], language).replace(
    /NOUN([은이](?= ))?/,
    (_, particle) => text + (particle ? particleAfter(text, particle) : ""),
  );
}
