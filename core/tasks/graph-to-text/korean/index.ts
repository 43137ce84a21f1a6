import { inKorean } from "../graph/glossary.ts";
import type { Fact } from "../graph/graph.ts";
import { type Language, OBJECT, SUBJECT, type WordKind } from "../wording/language.ts";
import { spellValue } from "../graph/spell.ts";
import { namesValue } from "../wording/phrasing.ts";
import { LINKS } from "./links.ts";
import { sentencesOf } from "./sentences.ts";

/** Words that refer, join, deny or date: a frame with one would say more than its triple. */
const BARRED =
  /^(그|그녀|그것|이|이곳|그곳|저|또한|또|그리고|현재|과거|당시|다른|또다른|않\S*|아니\S*|-\S*[도만]|-들\S*)$/;
const FUNCTION_WORDS = /^(<[so]>|-.*|있다|있었다|있는|중|하나|한|것|곳|사람)$/;

function weigh(word: string, { predicate: { key } }: Pick<Fact, "predicate">): WordKind {
  if (BARRED.test(word) || !/^(<[so]>|-?[가-힣]+)$/.test(word)) return "barred";
  if (FUNCTION_WORDS.test(word)) return "function";
  const own = [...inKorean(key), key].flatMap((spelling) => spelling.split(" "));
  if (own.some((name) => name.slice(0, 2) === word.slice(0, 2))) return "own";
  return /(다|[한된끈는던어져해])$/.test(word) ? "verb" : "noun";
}

export const korean: Language = {
  code: "ko",
  links: Object.values(LINKS),
  shortcuts: [LINKS.andTopic, LINKS.andOwner],
  patterns: {
    verb: ["<s> -은 <o> <p>".split(" ")],
    noun: ["<s> -의 <p> -은 <o> -이다".split(" ")],
  },
  permits: () => true,
  takesList: () => true,
  subjectOf: ([first, particle]) =>
    (first === SUBJECT || first === OBJECT) && (particle === "-은" || particle === "-의")
      ? first
      : undefined,
  weigh,
  readsBackwards: (frame, fact) =>
    /^<s> -[은이] <o> -의 \S+ -이었?다$|^<o> -의 \S+ -은 <s> /.test(frame.join(" ")) &&
    namesValue(fact, "ko"),
  equates: (frame) => /^<[so]> -은 <[so]> -이었?다$/.test(frame.join(" ")),
  sentencesOf,
  spell: ({ value }) => spellValue(value, "ko"),
  reader: async () => (await import("./reader.ts")).reader,
};
