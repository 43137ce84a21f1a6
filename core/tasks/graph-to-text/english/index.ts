import { PREPOSITIONS } from "../../../text/english/words.ts";
import type { Language } from "../wording/language.ts";
import { namesValue } from "../wording/phrasing.ts";
import { LINKS } from "./links.ts";
import { ownerOf, permits, subjectOf, takesList, weigh } from "./words.ts";
import { sentencesOf, spell } from "./sentences.ts";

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
  permits,
  takesList,
  subjectOf,
  ownerOf,
  weigh,
  readsBackwards: (frame, fact) =>
    /^<s> (is |was )?(the|a) .* of <o>$|^<s> (is|was) <o> 's/.test(frame.join(" ")) &&
    namesValue(fact, "en"),
  equates: (frame) =>
    frame.some((word) => word === "is" || word === "was" || word === "a") &&
    !frame.some((word) => PREPOSITIONS.has(word)),
  sentencesOf,
  spell,
  reader: async () => (await import("./reader.ts")).reader,
};
