/** Adjusts a lexicon's frame to the value that fills it. */
import { isA } from "../lexicon/kinds.ts";
import { phrase } from "../lexicon/phrases.ts";
import { placeNamed } from "../lexicon/values.ts";
import type { Context } from "./context.ts";
import type { Statement } from "./senses.ts";

/** Things are "in" an area, and "at" a venue or a street address. Undefined if nothing shows which. */
function isArea({ object }: Statement, { profiles }: Context): boolean | undefined {
  const { value } = object;
  if (value.type === "address") return value.street === undefined;
  const { kind, text } = profiles.of(object);
  if (/^\d+ \p{Lu}/u.test(text) || isA(kind, "building") || isA(kind, "organisation")) return false;
  const isNamedArea = placeNamed(text.split(",")[0]) !== undefined ||
    /^[^,]+, [A-Z]{2}\b/.test(text);
  return isNamedArea || isA(kind, "settlement") || isA(kind, "country") || undefined;
}

export function fitted(frame: string, statement: Statement, context: Context): string {
  const { language, profiles, frames } = context;
  const { text, adjective } = profiles.of(statement.object);
  const isAnonymous = language === "en" && profiles.of(statement.subject).role?.isAnonymous &&
    frame.startsWith("{s} ") && frame.includes("o}") && frames.hasNoun(statement);
  // A town is "in" a country, but a long name that nothing marks as a place may be a title.
  const subject = profiles.of(statement.subject);
  const mayBeTitle = statement.sense?.id === "country" && !subject.kind &&
    /^[^,]+ [^,]+ [^,]+$/.test(subject.text);
  if (
    isAnonymous || mayBeTitle || language === "en" && frame.includes("{adjective o}") && !adjective
  ) {
    return phrase("attribute", language, frames.nounOf(statement));
  }
  // "serves {o} cuisine" with "Thai cuisine", and "{o}층" with "3층".
  const [, next] = /o\}( \p{L}+(?= |$)|[가-힣]+?(?=이다$|[에을이] ))/u.exec(frame) ?? [];
  if (next && next.length < text.length && text.toLowerCase().endsWith(next.toLowerCase())) {
    return frame.replace(`o}${next}`, "o}");
  }
  if (language !== "en" || !isA(statement.sense?.object, "place")) return frame;
  const area = isArea(statement, context);
  if (area) return frame.replace(/\b(is|place) at \{o\}/, "$1 in {o}");
  const isVenue = area === false ||
    isA(profiles.of(statement.subject).kind, "event") && statement.object.isBlank;
  return isVenue && !/\broom\b/i.test(text)
    ? frame.replace(/\bplace in \{o\}/, "place at {o}")
    : frame;
}
