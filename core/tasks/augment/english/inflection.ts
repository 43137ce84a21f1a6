/** English words between their dictionary forms and their inflections. */
import pluralize from "pluralize";
import irregularSpellings from "wink-lexicon/src/wn-verb-exceptions.js";
import type { PartOfSpeech } from "../../../formats/lexicon/example.ts";
import { conjugate, isPlural } from "../../../text/english/inflection.ts";
import { tagsOf } from "../../../text/english/tags.ts";
import { wordSet } from "../../../text/english/words.ts";

export type Form = "base" | "plural" | "present" | "past" | "participle" | "ing" | "er" | "est";

/** Base, past and participle. A missing one is the one before it. */
const IRREGULAR_VERBS = new Map(
  [...wordSet(`arise:arose:arisen awake:awoke:awoken bear:bore:borne beat:beat:beaten
    become:became:become begin:began:begun bend:bent bet bind:bound bite:bit:bitten bleed:bled
    blow:blew:blown break:broke:broken breed:bred bring:brought broadcast build:built burst
    buy:bought cast catch:caught choose:chose:chosen cling:clung come:came:come cost creep:crept cut
    deal:dealt dig:dug draw:drew:drawn drink:drank:drunk drive:drove:driven eat:ate:eaten
    fall:fell:fallen feed:fed feel:felt fight:fought find:found flee:fled fling:flung fly:flew:flown
    forbid:forbade:forbidden forecast foresee:foresaw:foreseen forget:forgot:forgotten
    forgive:forgave:forgiven freeze:froze:frozen get:got give:gave:given go:went:gone
    grow:grew:grown hang:hung hear:heard hide:hid:hidden hit hold:held hurt keep:kept kneel:knelt
    know:knew:known lay:laid lead:led leave:left lend:lent let light:lit lose:lost make:made
    mean:meant meet:met mislead:misled misunderstand:misunderstood overcome:overcame:overcome
    oversee:oversaw:overseen pay:paid put quit read rebuild:rebuilt repay:repaid ride:rode:ridden
    ring:rang:rung rise:rose:risen run:ran:run say:said see:saw:seen seek:sought sell:sold send:sent
    set shake:shook:shaken shed shine:shone shoot:shot show:showed:shown shrink:shrank:shrunk shut
    sing:sang:sung sink:sank:sunk sit:sat sleep:slept slide:slid speak:spoke:spoken spend:spent
    spin:spun split spread stand:stood steal:stole:stolen stick:stuck sting:stung strike:struck
    swear:swore:sworn sweep:swept swim:swam:swum swing:swung take:took:taken teach:taught
    tear:tore:torn tell:told think:thought throw:threw:thrown understand:understood
    undergo:underwent:undergone upset wake:woke:woken wear:wore:worn weep:wept win:won
    withdraw:withdrew:withdrawn write:wrote:written`)].map((entry) => {
    const [base, past = base, participle = past] = entry.split(":");
    return [base, { past, participle }];
  }),
);
const IRREGULAR_DEGREES = new Map([
  ["good", { er: "better", est: "best" }],
  ["bad", { er: "worse", est: "worst" }],
]);
const BASES = new Map(
  [...IRREGULAR_VERBS, ...IRREGULAR_DEGREES].flatMap(([base, forms]) =>
    Object.values(forms).map((form) => [form, base])
  ),
);

function withSuffix(word: string, suffix: "ed" | "ing" | "er" | "est"): string {
  const doubled = word + word.at(-1) + suffix;
  const doubles = /^[^aeiou]*[aeiou][bdgmnprt]$/.test(word) ||
    (irregularSpellings as Record<string, string>)[doubled] === word && !/[se]l?$/.test(word);
  if (doubles) return doubled;
  if (suffix === "ing") return `${word.replace(/ie$/, "y").replace(/(?<=.[^eoy])e$/, "")}ing`;
  return word.replace(/e$/, "").replace(/(?<=[^aeiou])y$/, "i") + suffix;
}

/** Undefined for an adjective that is compared with `more`. Only a phrase's head is inflected. */
export function inflect(lemma: string, form: Form): string | undefined {
  if (form === "base") return lemma;
  if (form === "plural") return pluralize.plural(lemma);
  if (form === "er" || form === "est") {
    const isShort = /^[^aeiou]*[aeiou]+([^aeiou]+[ey]?)?$/.test(lemma) &&
      !/ed$|^wrong$/.test(lemma);
    return IRREGULAR_DEGREES.get(lemma)?.[form] ?? (isShort ? withSuffix(lemma, form) : undefined);
  }
  return lemma.replace(/^\S+/, (verb) => {
    if (form === "present") return conjugate(verb, { tense: "present" });
    if (form === "ing") return withSuffix(verb, "ing");
    return IRREGULAR_VERBS.get(verb)?.[form] ?? withSuffix(verb, "ed");
  });
}

const FORMS: Record<PartOfSpeech, Form[]> = {
  noun: [],
  verb: ["present", "past", "participle", "ing", "base"],
  adjective: ["er", "est", "base"],
  adverb: ["base"],
};

/** The dictionary forms that the word could be an inflection of, the likeliest first. */
export function readingsOf(word: string, pos: PartOfSpeech): { lemma: string; forms: Form[] }[] {
  if (pos === "noun") {
    return isPlural(word)
      ? [{ lemma: pluralize.singular(word), forms: ["plural"] }]
      : [{ lemma: word, forms: ["base"] }];
  }
  const stem = word.replace(/(e?s|ed|ing|er|est)$/, "");
  const isCompared = tagsOf(word).some((tag) => /^JJ[RS]$/.test(tag));
  const lemmas = pos === "verb" || isCompared
    ? [BASES.get(word) ?? word, `${stem}e`, stem, stem.slice(0, -1), stem.replace(/i$/, "y")]
    : [word];
  return [...new Set(lemmas)]
    .map((lemma) => ({ lemma, forms: FORMS[pos].filter((form) => inflect(lemma, form) === word) }))
    .filter(({ forms }) => forms.length > 0);
}
