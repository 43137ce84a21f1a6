/** What English names and predicates show about an entity. A doubtful trait is left unset. */
import { tagsOf } from "../../../text/english/tags.ts";
import { wordSet } from "../../../text/english/words.ts";
import { entitiesOf, type Fact } from "../graph/graph.ts";
import type { Cast, Traits } from "../wording/language.ts";

const OF_PEOPLE =
  /\b(birth|born|spouse|married|job|occupation|profession|nationality|citizenship|alma mater|employer|works (at|for)|studied|graduated|salary|hired|diagnosed|allergic)\b/;
const ARE_PEOPLE =
  /\b(spouse|married to|father|mother|sibling|ceo|president|mayor|chair(man|person)|coach|doctor|physician|nurse|mentor|supervisor)$/;
const OF_THINGS =
  /\b(manufactur\w+|capacity|population|area|founded|founder|founding|established|headquarter\w*|capital|price|version|firmware|publisher|author|architect|currency|elevation|length|width|diameter|engine|material|built|launch\w*|released?|ships|ground|league|members|floors?|owner|owned by|operator)\b/;
const OF_WORKS =
  /\b(author|writer|genre|director|starring|publisher|creator|artist|label|ingredients?|manufactur\w+|price|released?)\b/;
const ARE_THINGS =
  /\b(place|location|located in|city|country|region|capital|headquarter\w*|part of|company|department|league|language|employer|alma mater|works at|lives in|born in)$/;
const INSTITUTIONS = wordSet(`academy agency airport army assembly association bank bridge building
  center centre church city clinic club college commission committee company corp corporation
  council county department empire federation foundation group hospital hotel inc institute kingdom
  laboratory league library ltd ministry museum navy office party republic school society stadium
  station team union university warehouse`);
const DEFINITE_HEADS = wordSet(`alps army assembly association bahamas commission committee council
  emirates empire federation force gambia islands kingdom league maldives museum navy netherlands
  ocean party peninsula philippines republic sea senate states union war
  award medal prize team`);
const DEFINITE_BEFORE_OF = wordSet(`bank battle church college department house institute ministry
  museum order president republic school state university`);

function nameTraits(name: string): Traits {
  const words = name.toLowerCase().split(",")[0].split(" ");
  const ofAt = words.indexOf("of");
  const head = words[ofAt > 0 ? ofAt - 1 : words.length - 1];
  const isDefinite = DEFINITE_HEADS.has(head) || (ofAt > 0 && DEFINITE_BEFORE_OF.has(head));
  const isFullName = words.length > 1 || /s$|gambia/.test(head);
  const definite = isDefinite && isFullName && /^\p{Lu}/u.test(name) && words[0] !== "the";
  if (/^(dr|mr|mrs|ms|prof|sir|nurse|patient)\b/.test(words[0])) return { animacy: "person" };
  const isNumbered = /\d/.test(name) && !/^(employee|customer|user|driver|agent)/.test(words[0]);
  const isThing = definite || isNumbered || INSTITUTIONS.has(head) || INSTITUTIONS.has(words[0]);
  return { definite, animacy: isThing ? "thing" : undefined };
}

/** A title such as `Folk_music` has its capital only because it is a title. */
function isCommon(title: string): boolean {
  const [, first] = /^(\p{Lu}\p{Ll}+)(?: \p{Ll}+)+$/u.exec(title) ?? [];
  return first !== undefined && tagsOf(first.toLowerCase()).length > 0 &&
    !/(an|ish|ese|ch)$/.test(first);
}

export function guessTraits(facts: Fact[]): Cast {
  const cast: Cast = new Map(
    entitiesOf(facts).map((entity) => {
      const { value } = entity;
      if (value.type !== "name") return [entity, {}];
      return [entity, { ...nameTraits(value.name), common: value.isTitle && isCommon(value.name) }];
    }),
  );
  for (const { subject, predicate: { key }, object } of facts) {
    if (OF_PEOPLE.test(key)) cast.get(subject)!.animacy = "person";
    else if (OF_THINGS.test(key)) cast.get(subject)!.animacy ??= "thing";
    if (ARE_PEOPLE.test(key)) cast.get(object)!.animacy = "person";
    else if (ARE_THINGS.test(key)) cast.get(object)!.animacy ??= "thing";
    if (OF_PEOPLE.test(key) || OF_WORKS.test(key)) cast.get(subject)!.mobile = true;
    if (
      ARE_PEOPLE.test(key) ||
      /^(leader( name)?|author|architect|successor|predecessor|child|parent|relative|commander)$/
        .test(key)
    ) {
      cast.get(object)!.mobile = true;
    }
  }
  return cast;
}
