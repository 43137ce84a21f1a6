import { particleAfter } from "../../../../core/text/particles.ts";
import { recast } from "./compose.ts";

/** Each verb as it ends a sentence, as it leads on to another clause, and before a noun. */
const VERBS = {
  live: [
    "(산다|산다|살았다|삽니다|살아요|살고 있다|살고 있습니다)",
    "(살고|살며|살면서)",
    "(사는|살고 있는|살던)",
  ],
  do: ["(한다|한다|했다|합니다|해요|하고 있다)", "(하고|하며)", "(하는|하던)"],
  did: ["(했다|했다|하였다|했습니다|했어요)", "(했고|했으며|하고)", "한"],
  became: ["(되었다|됐다|되었습니다)", "(되었고|됐으며)", "된"],
  born: ["(태어났다|태어났다|태어났습니다|태어났어요)", "(태어났고|태어나|태어났으며)", "태어난"],
  attend: ["(다닌다|다녔다|다닙니다|다녀요|다니고 있다)", "(다니고|다니며)", "다니는"],
  is: ["(이다|이다|입니다|~이었다|~이에요)", "(이고|이며)", "인"],
  exist: ["(있다|있습니다|있어요)", "(있고|있으며)", "있는"],
  past: ["(다|다|습니다|어요)", "(고|으며)", "던"],
  not: ["(않는다|않았다|않습니다|않아요)", "않고", "않는"],
};

/** What follows a subject of each type, and the facts that it states, in KLUE-RE's labels. */
const PHRASES = {
  PER: [
    ["(||지금 |현재 |가족과 함께 )<LOC:b>(에|에|에서) {live}", "a per:place_of_residence b"],
    ["(|혼자 |오랫동안 )<LOC:b>에 {live}", "a per:place_of_residence b"],
    [
      "<LOC:b>(에 거주{do}|에서 생활{do}|에 정착{did}|~으로 이사{did})",
      "a per:place_of_residence b",
    ],
    [
      "<ORG:b>(에서 일{do}|에서 일{do}|에서 근무{do}|에 근무{do}|에 {attend})",
      "a per:employee_of b",
    ],
    [
      "(|<DAT:c>에 )<ORG:b>(에 입사{did}|에 취직{did}| 직원{is}| 소속{is}|에 재직 중{is})",
      "a per:employee_of b",
    ],
    ["<ORG:b>(의|) (대표|회장|사장|대표이사){is}", "b org:top_members/employees a"],
    [
      "(||<DAT:c>(|에) )<LOC:b>에서 ({born}|{born}|출생{did})",
      "a per:place_of_birth b",
      "a per:date_of_birth c",
    ],
    ["<DAT:c>에 ({born}|출생{did})", "a per:date_of_birth c"],
    [
      "(|<DAT:c>(|에) )<LOC:b>에서 (사망{did}|별세{did}|죽었{past}|세상을 떠났{past})",
      "a per:place_of_death b",
      "a per:date_of_death c",
    ],
    ["<DAT:c>에 (사망|별세){did}", "a per:date_of_death c"],
    ["<LOC:b> 출신{is}", "a per:origin b"],
    ["<ORG:b>(~을 졸업{did}|에서 공부{did}|에 입학{did})", "a per:schools_attended b"],
    [
      "(|<DAT:c>(|에) )<ORG:b>~을 (설립{did}|창업{did}|창립{did}|세웠{past})",
      "b org:founded_by a",
      "b org:founded c",
    ],
    ["<PER:b>(~과 결혼{did}|의 (아내|남편|배우자){is})", "a per:spouse b", "b per:spouse a"],
    ["<PER:b>의 (아버지|어머니|아빠|엄마){is}", "a per:children b", "b per:parents a"],
    ["<PER:b>의 (아들|딸|장남|막내딸){is}", "a per:parents b", "b per:children a"],
    ["<PER:b>의 (형|누나|언니|오빠|동생){is}", "a per:siblings b", "b per:siblings a"],
    ["(<LOC:b>|<LOC:b>|<ORG:b>|<PER:b>)에 (대해|관해|대한 책을|관한 기사를) (읽었{past}|들었{past}|썼{past}|검색{did})"],
    ["<LOC:b+>(~을 (좋아{do}|방문{did}|여행{did}|그리워{do}|소개{did})|에 (갔|들렀|놀러 갔){past})"],
    ["(||<LOC:c>에서 |어제 )<PER:b>(~을 (만났|보았|도왔|기다렸){past}|에게 전화{did}|~과 이야기{did})"],
    ["<ORG:b>(~을 (비판|고소|칭찬){did}|에 (문의|지원){did}|의 제품을 샀{past})"],
    ["<LOC:b>에서 (강연{did}|노래{did}|점심을 먹었{past}|사진을 찍었{past})"],
    ["(<LOC:b>에 (살|거주하)|<ORG:b>(에서 일하|에 다니)|<LOC:b>에서 태어나|<PER:b>~과 결혼하)지 {not}"],
    ["(웃었{past}|늦었{past}|커피를 좋아{do}|피아노를 연주{do}|동의{did})"],
  ],
  ORG: [
    [
      "(본사가 <LOC:b>에 {exist}|<LOC:b>에 (본사를 두고 {exist}|{exist}|위치{do}|있는 (회사|기업){is}))",
      "a org:place_of_headquarters b",
    ],
    ["<DAT:c>(|에) (설립|창립){became}", "a org:founded c"],
    [
      "(|<DAT:c>(|에) )<PER:b>~이 (설립한|세운|창업한) (회사|기업|단체){is}",
      "a org:founded_by b",
      "a org:founded c",
    ],
    ["<ORG:b>의 (자회사|계열사|산하 기관){is}", "a org:member_of b", "b org:members a"],
    ["<PER:b+>~을 (채용|고용|영입){did}", "b per:employee_of a"],
    ["<ORG:b>(~과 (경쟁{do}|계약{did})|~을 (비판|고소){did})"],
    ["(<LOC:b>에서 행사를 열었{past}|가격을 올렸{past}|신제품을 발표{did})"],
  ],
};

const WHOLE = [
  ["<PER:a>의 (아내|남편)~은 <PER:b>{is}", "a per:spouse b", "b per:spouse a"],
  ["<PER:a>의 (아들|딸)~은 <PER:b>{is}", "a per:children b", "b per:parents a"],
  ["<PER:a>의 (아버지|어머니)는 <PER:b>{is}", "a per:parents b", "b per:children a"],
  ["<PER:a>의 (고향은|출생지는) <LOC:b>{is}", "a per:place_of_birth b"],
  ["<ORG:a>의 본사는 <LOC:b>에 {exist}", "a org:place_of_headquarters b"],
  ["<ORG:a>의 (창업자|설립자)는 <PER:b>{is}", "a org:founded_by b"],
  ["(좋다|괜찮다|고맙습니다|네|아니요|안녕하세요|정말 재미있었다|날씨가 맑다|회의가 끝났다|아무 일도 없었다)"],
  ["(그는|그녀는|나는|우리는|친구가) (<LOC:b>에 {live}|<ORG:b>에서 일{do}|<PER:b>~을 만났{past})"],
  ["<LOC:a>~은 (아름답다|겨울에 춥다|<LOC:b>보다 크다|<LOC:b>에서 멀다)"],
];

const OPENINGS = "(||||||||한편 |사실 |요즘 |보도에 따르면 |🙂 )";
const SYLLABLES = [..."가나다라마바사아자하누리미소온빛솔람별한새도로비진우주영현서준지은희철"];
const conjugated = (text, form) => text.replace(/\{(\w+)\}/g, (_, verb) => VERBS[verb][form]);

export const korean = {
  and: (text, pick) =>
    `${particleAfter(text, pick(["과", "과", "과", "이랑"])).replace(/\(.\)/, "")} `,
  name(type, names, pick, chance) {
    const [known, madeUp] = [pick(names[type]), pick(SYLLABLES) + pick(SYLLABLES)];
    if (type === "PER" && /^[가-힣]{3}$/.test(known)) {
      return (chance(0.5) ? known[0] : "") + (chance(0.3) ? madeUp : known.slice(1));
    }
    if (type !== "ORG" || chance(0.6)) return known;
    return madeUp +
      pick(["", "전자", "은행", "대학교", "소프트", "건설", "테크", "제약", "연구소"]);
  },
  template(pick, chance) {
    const type = () => pick(["PER", "PER", "PER", "PER", "ORG"]);
    const [own, other] = [type(), type()];
    const [first, second] = [
      recast(pick(PHRASES[own]), "b", "c"),
      recast(pick(PHRASES[own]), "d", "e"),
    ];
    const apart = recast(pick(PHRASES[other]), "d", "e", "f");
    const whole = recast(pick(WHOLE), "b", "c");
    const subject = (type, role) =>
      `<${type}:${role}>${type === "PER" ? "(||||| 씨)" : ""}(~은|~은|~은|~이) `;
    const [text, ...parts] = pick([
      ...Array(4).fill([subject(own, "a+") + first.text, first]),
      ...Array(2).fill([
        `${subject(own, "a+")}${conjugated(first.text, 1)} ${second.text}`,
        first,
        second,
      ]),
      [`${conjugated(first.text, 2)} ${subject(own, "a")}${second.text}`, first, second],
      [
        `${subject(own, "a+")}${conjugated(first.text, 1)}(|,) ${subject(other, "f")}${apart.text}`,
        first,
        apart,
      ],
      [whole.text, whole],
    ]);
    return {
      text: OPENINGS + conjugated(text, 0) + (chance(0.75) ? "." : ""),
      facts: parts.flatMap(({ facts }) => facts),
    };
  },
};
