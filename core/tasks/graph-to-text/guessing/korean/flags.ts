/** The frame for a Korean predicate whose value is true or false. */
import { particleAfter } from "../../../../text/korean/particles.ts";
import { phrase } from "../candidate.ts";
import { isVerbalNoun } from "../translation/verbs.ts";
import { negated, plainVerb, presentOf } from "./verbs.ts";
import lists from "./words.json" with { type: "json" };

const { contained, habitual, states, granted, applied, done, undergone, classWords, classEndings } =
  lists.flags;
const LAST_WORDS = [
  "있음",
  "없음",
  "불가능",
  "불필요",
  "가능",
  "불가",
  "필요",
  "완료",
  ...contained,
];

export const marked = (noun: string, particle: string) => noun + particleAfter(noun, particle);

/** An unspaced compound may end in a deed: 전송 of 국세청전송. */
function lastWord(name: string): string {
  const [last, end] = [name.split(" ").at(-1)!, name.slice(-2)];
  const isDeed = isVerbalNoun(end) ||
    [habitual, done, undergone].some((list) => list.includes(end));
  return last.length > 3 && isDeed && !classWords.includes(end) ? end : last;
}

/** What is said of the subject when the flag is true: its particle, and the rest. */
function affirmed(spelled: string): [particle: string, rest: string] {
  const name = spelled.replace(/ ?여부$/, "").replace(/ ?유무$/, " 있음") || spelled;
  const last = LAST_WORDS.find((word) => name.endsWith(word)) ?? lastWord(name);
  const thing = name.slice(0, -last.length).trim();
  const about = (verb: string, particle = "이") => phrase(thing && marked(thing, particle), verb);
  if (/^[있없]음$/.test(last)) return ["에는", about(`${last[0]}다`)];
  if (contained.includes(last)) return [thing ? "에는" : "은", about(`${last}되어 있다`)];
  if (/^불?(가능|필요)$|^불가$/.test(last)) {
    return ["은", about(`${last.replace(/^불가$/, "불가능")}하다`)];
  }
  if (last === "모드") return ["은", `${marked(name, "이")} 켜져 있다`];
  if (last === "완료") return ["은", about("완료되었다")];
  if (/기[간한] ?내$/.test(name)) return ["은", `${name.replace(/ ?내$/, "")} 이내이다`];
  const verb = habitual.includes(last) || last === "무제한" ? undefined : plainVerb(name);
  if (verb) return ["은", verb];
  if (states.includes(last)) return ["은", `${name} 상태이다`];
  if (last === "동의" && thing) return ["은", about("동의했다", "에")];
  if (habitual.includes(last)) {
    const takesObject = /^(지원|제공|허용|사용|판매|운영|수신|이용)$/.test(last);
    return ["은", takesObject ? about(presentOf(`${last}하`), "을") : presentOf(`${name}되`)];
  }
  if (granted.includes(last)) return ["은", `${marked(name, "이")} 가능하다`];
  if (applied.includes(last)) return ["에는", `${marked(name, "이")} 적용된다`];
  if (done.includes(last)) return ["은", about(`${last}했다`, "을")];
  if (isVerbalNoun(last) || undergone.includes(last)) {
    // 국세청 of 국세청 전송 is not what was sent.
    const isStep = thing && (undergone.includes(last) || /^(전송|통보|제출|전달)$/.test(last));
    return [
      "은",
      isStep ? `${marked(`${thing} ${last}`, "이")} 완료되었다` : about(`${last}되었다`),
    ];
  }
  if (classWords.some((word) => name.endsWith(word))) return ["은", `${name}이다`];
  const isClass = classEndings.includes(last.at(-1)!) && !/(일자|지원|사고|자료|재료)$/.test(last);
  return isClass ? ["은", `${name}이다`] : ["은", `${marked(name, "이")} 있다`];
}

export function flagFrame(spelled: string, on: boolean): string {
  const [particle, rest] = affirmed(spelled);
  return `{s}${particle} ${on ? rest : negated(rest)}`;
}
