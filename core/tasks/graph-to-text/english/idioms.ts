/** Common properties whose names are nouns, but that people state with a verb. */
import { indefiniteArticle } from "../../../text/english/articles.ts";
import type { Fact } from "../graph/graph.ts";
import type { Cast, Phrasing } from "../wording/language.ts";

const OF_NAMES: [RegExp, string][] = [
  [/^(birth ?place|place of birth)$/, "was born in"],
  [/^(death ?place|place of death)$/, "died in"],
  [/^(location|located)$/, "is located in"],
  [/^(place of )?residence$/, "lives in"],
  [/^(head ?quarters?|place of headquarters|headquarters location)$/, "is headquartered in"],
  [/^(founding|foundation) (place|location)$/, "was founded in"],
  [/^spouse$/, "is married to"],
  [/^(alma mater|alumni of|schools attended|educated at)$/, "studied at"],
  [/^employer$/, "works for"],
  [/^(alternate|alternative) names?$|^alias$/, "is also known as"],
  [/^same as$/, "is the same as"],
  [/^starring$/, "stars"],
];
const OF_TIMES: [RegExp, string][] = [
  [/^(birth (date|year)|(date|year) of birth)$/, "was born"],
  [/^(death (date|year)|(date|year) of death)$/, "died"],
  [/^((founding|foundation) (date|year)|inception)$/, "was founded"],
  [/^(publication (date|year)|date published)$/, "was published"],
  [/^(year|date) of construction$|^construction year$/, "was built"],
];
const CLASSES = /^(job|occupation|profession|type|instance of|is a|is an|a)$/;

export function idiom(
  { subject, predicate, object }: Fact,
  cast: Cast,
  when?: string,
): Phrasing | undefined {
  const { value } = object;
  const table = when ? OF_TIMES : value.type === "name" ? OF_NAMES : [];
  const phrase = table.find(([pattern]) => pattern.test(predicate.key))?.[1];
  if (phrase) return { kind: "verb", phrase: when ? `${phrase} ${when}` : phrase };
  if (value.type === "name" && predicate.key === "country") {
    const { mobile, animacy } = cast.get(subject) ?? {};
    // A long name that nothing marks as a place may be a title.
    const isPlace = animacy === "thing" || !/^[^,]+[ _][^,]+[ _]/.test(subject.source);
    if (mobile || isPlace) return { kind: "verb", phrase: mobile ? "is from" : "is in" };
  }
  if (predicate.key === "fullname") return { kind: "noun", phrase: "full name" };
  const role = /^(leader|manager|owner|author|customer) name$/.exec(predicate.key)?.[1];
  if (role) return { kind: "noun", phrase: role };
  if (value.type !== "name" || !CLASSES.test(predicate.key)) return undefined;
  // A type may be an adjective or a mass noun, which "is a" would not suit.
  const isFree = predicate.key === "type" && !/^\p{Lu}\p{Ll}/u.test(value.name);
  if (isFree || /^(an?|the) /i.test(value.name)) return undefined;
  return { kind: "verb", phrase: `is ${indefiniteArticle(value.name)}` };
}
