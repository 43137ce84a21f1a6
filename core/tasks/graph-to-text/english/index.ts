import { PREPOSITIONS } from "../../../text/english/words.ts";
import type { Language } from "../wording/language.ts";
import { LINKS } from "./links.ts";
import { phrasing } from "./phrasing.ts";
import { guessTraits } from "./traits.ts";
import { ownerOf, permits, subjectOf, takesList, weigh } from "./words.ts";
import { spell, write } from "./write.ts";

const frames = (...patterns: string[]) => patterns.map((pattern) => pattern.split(" "));
const NOUN = ["the <p> of <s> is <o>", "<s> 's <p> is <o>"];

export const english: Language = {
  code: "en",
  links: Object.values(LINKS),
  shortcuts: [LINKS.andVerb, LINKS.andIts, LINKS.it, LINKS.its],
  patterns: {
    verb: frames("<s> <p> <o>"),
    noun: frames(...NOUN),
    amount: frames("<s> has a <p> of <o>", ...NOUN),
  },
  phrasing,
  guessTraits,
  permits,
  takesList,
  subjectOf,
  ownerOf,
  weigh,
  readsBackwards: (frame, fact) =>
    /^<s> (is |was )?(the|a) .* of <o>$|^<s> (is|was) <o> 's/.test(frame.join(" ")) &&
    phrasing(fact, new Map()).kind !== "verb",
  equates: (frame) =>
    frame.some((word) => word === "is" || word === "was" || word === "a") &&
    !frame.some((word) => PREPOSITIONS.has(word)),
  write,
  // A name's own full stop also ends its sentence.
  writeFree: (page, text) => page.add(page.text.endsWith(".") ? text.replace(/^\./, "") : text),
  spell,
  reader: async () => (await import("./reader.ts")).reader,
};
