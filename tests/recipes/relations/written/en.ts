import { recast } from "./compose.ts";

const PLACE = "(<LOC:b>|<LOC:b>|<LOC:b>|the city of <LOC:b>)";
const JOB =
  "(an engineer|a nurse|a manager|a designer|a lawyer|an analyst|a teacher|a researcher|a director|a spokesman|the president|the chief executive)";
const DO_NOT = "([does/do] not|[does/do]n't|did not|never|will not|no longer)";

/** What follows a subject of each type, and the facts that it states. */
const PHRASES = {
  PER: [
    [
      `(|now |still |currently )(live[s/]|live[s/]|lived|reside[s/]|settled|[is/are] living|[is/are] based|[has/have] lived) in ${PLACE}`,
      "a residence b",
    ],
    [
      "(live[s/]|lived|reside[s/]) in <LOC:b>(| with two cats| with <PER:c>| near the river| these days)",
      "a residence b",
    ],
    ["(moved to|[is/are] (|a )resident[/s] of|[has/have] a home in) <LOC:b>", "a residence b"],
    ["live[s/] in <LOC:b>, <LOC:c>", "a residence b", "a residence c", "b located in c"],
    [
      "(|now |still |also )(work[s/]|work[s/]|worked|[is/are] working|[has/have] worked) (for|at) <ORG:b>",
      "a employer b",
    ],
    [
      `((work[s/]|worked|serve[s/]) as|[is/are]|became) ${JOB} (at|for|of|with) <ORG:b>`,
      "a employer b",
    ],
    [
      "(joined|[is/are] employed (by|at)|[was/were] hired by|lead[s/]|run[s/]|teach[es/] at) <ORG:b>(|| in <DAT:c>)",
      "a employer b",
    ],
    [`[was/were] born (|||and raised )in ${PLACE}`, "a place of birth b"],
    ["[was/were] born in <LOC:b> (in|on) <DAT:c>", "a place of birth b", "a date of birth c"],
    ["[was/were] born (in|on) <DAT:c>(| in <LOC:b>)", "a place of birth b", "a date of birth c"],
    ["[was/were] born in <LOC:b>, <LOC:c>", "a place of birth b", "b located in c"],
    [
      "(died|passed away|[was/were] killed) in <LOC:b>(| (in|on) <DAT:c>)",
      "a place of death b",
      "a date of death c",
    ],
    ["(died|passed away) (in|on) <DAT:c>(| in <LOC:b>)", "a place of death b", "a date of death c"],
    [
      "(studied (|law |physics |music )at|stud[ies/y] at|graduated from|attended|[was/were] educated at) <ORG:b>",
      "a educated at b",
    ],
    [
      "(founded|co-founded|established|started|set up|[is/are] the founder[/s] of) <ORG:b>(| in <DAT:c>)",
      "b founded by a",
      "b inception c",
    ],
    [
      "(married|[is/are] married to|is the (wife|husband) of) <PER:b>(|| in <DAT:c>)",
      "a spouse b",
      "b spouse a",
    ],
    [
      "([is/are] the (father|mother|parent) of|[has/have] a (son|daughter)(,| named| called)) <PER:b>",
      "a child b",
    ],
    ["[is/are] the (son|daughter|child)[/s] of <PER:b+>", "b child a"],
    ["(read|wrote|heard|talked|asked|dream[s/]|think[s/]|learned|made a film) about (<LOC:b>|<LOC:b>|<ORG:b>|<PER:b>)"],
    ["(visited|like[s/]|love[s/]|described|photographed|flew over|mentioned|miss[es/]|painted|travelled to|want[s/] to see) <LOC:b+>"],
    ["(met|met|called|thanked|saw|know[s/]|emailed|interviewed|spoke (to|with)|argued with|helped) <PER:b>(|| in <LOC:c>| on <DAT:c>)"],
    ["(sued|criticised|praised|called|bought a phone from|wrote to|applied to|ordered from) <ORG:b>"],
    ["(spoke|sang|stopped|spent a weekend|gave a talk|had lunch|lost a bag) in <LOC:b>"],
    [`${DO_NOT} (live in <LOC:b>|work (for|at) <ORG:b>|study at <ORG:b>|marry <PER:b>)`],
    ["([was/were] not born in|[has/have] never (lived in|been to)|(want|hope)[s/] to live in) <LOC:b>"],
    ["(smiled|left early|[is/are] tired|said nothing|enjoy[s/] tea|[was/were] late|agreed|play[s/] the piano)"],
  ],
  ORG: [
    [
      `([is/are] (based|headquartered|located)|[has/have] (its|their) (headquarters|head office)) in ${PLACE}`,
      "a headquarters location b",
    ],
    [
      "is a (|small |software |shipping )(company|firm|bank|charity) (|based )in <LOC:b>",
      "a headquarters location b",
    ],
    [
      "[was/were] (founded|established|started|created) by <PER:b+>(| in <DAT:c>)",
      "a founded by b",
      "a inception c",
    ],
    [
      "[was/were] (founded|established|formed) in <DAT:c>(| by <PER:b+>)",
      "a founded by b",
      "a inception c",
    ],
    ["(hired|employ[s/]|recruited|appointed|[is/are] (led|run) by) <PER:b+>", "b employer a"],
    ["(sued|compete[s/] with|signed a deal with|criticised|beat) <ORG:b>"],
    ["(sell[s/] (shoes|cars|software)|held a fair|ran an advert|[is/are] not based) in <LOC:b>"],
    ["(reported a loss|raised prices|declined to comment|released a phone|thanked <PER:b>)"],
  ],
  LOC: [
    [
      "([is/are]|[is/are] (located|situated)|lie[s/]|is a (|small |port )(city|town|village|district)) in (||northern |southern )<LOC:b>",
      "a located in b",
    ],
    ["is the (capital|largest city) of <LOC:b>", "a located in b"],
    ["is the birthplace of <PER:b>", "b place of birth a"],
    ["[is/are] (far from|larger than|colder than|not in|two hours from) <LOC:b>"],
    ["[is/are] (beautiful|crowded|cold in winter|expensive)"],
  ],
};

const WHOLE = [
  [
    "<PER:a>'s (wife|husband)( is <PER:b>|, <PER:b>, agreed| <PER:b> was there)",
    "a spouse b",
    "b spouse a",
  ],
  ["<PER:a>'s (son|daughter)( is <PER:b>|, <PER:b>, agreed| <PER:b> was there)", "a child b"],
  ["<PER:a>'s (father|mother)( is <PER:b>|, <PER:b>, agreed| <PER:b> was there)", "b child a"],
  ["the capital of <LOC:b> is <LOC:a>", "a located in b"],
  ["the founder of <ORG:a> is <PER:b>", "a founded by b"],
  [`<PER:a>, ${JOB} (at|of) <ORG:b>, (agreed|lives in <LOC:c>)`, "a employer b", "a residence c"],
  [
    "born in <LOC:b>, <PER:a> (works|worked) (for|at) <ORG:c>",
    "a place of birth b",
    "a employer c",
  ],
  ["(okay|good|great|thanks|yes|no|sure|hello|right|well done|nothing happened|sorry|nice|indeed|please wait)"],
  ["(it|this|that|the weather|the report|the meeting|everything|our plan) (is|was|seems) (fine|good|late|over|long|ready)"],
  ["(he|she|they|we|I|my friend|the team) (lived in <LOC:b>|worked for <ORG:b>|met <PER:b>|went home)"],
];

const OPENINGS =
  "(||||||||today, |since then, |in fact, |as far as we know, |reports say that |I heard that |🙂 )";
const [ONSETS, VOWELS, CODAS] = [
  "b br ch d f g h j k l m n p r s sh t tr v w y z ",
  "a e i o u a o ia ei",
  "  n r l s m x k t",
]
  .map((sounds) => sounds.split(" "));

/** Common Korean surnames, and those that the corpora mostly have as parts of places' names. */
const SURNAMES =
  "Kim Lee Park Choi Jung Kang Cho Yoon Han Song Hill Hall Wood Lake Field West Green King Banks Church"
    .split(" ");

function madeUp(pick) {
  const syllables = Array.from(
    { length: pick([1, 2, 2, 2, 3]) },
    () => pick(ONSETS) + pick(VOWELS),
  );
  return (syllables.join("") + pick(CODAS)).replace(/^./, (letter) => letter.toUpperCase()).padEnd(
    2,
    "n",
  );
}

export const english = {
  and: () => " and ",
  name(type, names, pick, chance) {
    const known = () => pick(names[type]);
    if (type === "DAT") return known();
    if (type === "PER") {
      const unusual = (at) => at < 0 && chance(0.3) ? pick(SURNAMES) : madeUp(pick);
      const part = (at) => chance(0.4) ? unusual(at) : known().split(" ").at(at);
      return pick([[0], [-1], [0, -1], [0, -1], [0, -1]]).map(part).join(" ");
    }
    if (chance(0.55)) return known();
    const suffixes = [
      "Labs",
      "Systems",
      "Bank",
      "Group",
      "Motors",
      "University",
      "Inc",
      madeUp(pick),
    ];
    return madeUp(pick) + (type === "ORG" && chance(0.5) ? ` ${pick(suffixes)}` : "");
  },
  template(pick, chance) {
    const type = () => pick(["PER", "PER", "PER", "PER", "PER", "ORG", "ORG", "LOC"]);
    const [own, other] = [type(), type()];
    const [first, second] = [
      recast(pick(PHRASES[own]), "b", "c"),
      recast(pick(PHRASES[own]), "d", "e"),
    ];
    const apart = recast(pick(PHRASES[other]), "d", "e", "f");
    const singular = (text) => text.replace(/\[(\w*)\/\w*\]/g, "$1");
    const whole = recast(pick(WHOLE), "b", "c");
    const [text, ...parts] = pick([
      ...Array(4).fill([`<${own}:a+> ${first.text}`, first]),
      ...Array(2).fill([
        `<${own}:a+> ${first.text}( and| and|, and| but) ${second.text}`,
        first,
        second,
      ]),
      [
        `<${own}:a>, ${own === "PER" ? "who" : "which"} ${first.text}, ${second.text}`,
        first,
        second,
      ],
      [
        `<${own}:a+> ${first.text}(, and| and|, while|, but|;) <${other}:f> ${
          singular(apart.text)
        }`,
        first,
        apart,
      ],
      [whole.text, whole],
    ]);
    return {
      text: OPENINGS + text + (chance(0.9) ? "." : "(|!)"),
      facts: parts.flatMap(({ facts }) => facts),
    };
  },
};
