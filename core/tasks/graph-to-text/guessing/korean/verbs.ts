/** Reads a Korean predicate as a verb, in whatever form it is written, and the particle it gives. */
import {
  finalConsonant,
  pastOf,
  plainPast,
  plainPresent,
  withEnding,
  withFinal,
} from "../../../../text/korean/endings.ts";
import { baseParticle, particleAfter } from "../../../../text/korean/particles.ts";
import lists from "./words.json" with { type: "json" };

const PARTICLE = "에게서|에게|에서|으로부터|로부터|으로|부터|까지|보다|에|로|을|를|과|와|의|이|가";
/** `~에 위치한다` or `에 위치한다`; with no tilde or space, only particles that start no word. */
const WITH_PARTICLE = new RegExp(
  `^(?:[~-] ?(${PARTICLE}) ?|(${PARTICLE}) |(에게|에서|으로|을|를))(.+)$`,
);
const ADJECTIVES = new Set(lists.adjectives);
const EVENTS = new Set(lists.events);
const VERBAL_NOUNS = new Set(lists.verbalNouns);

export function splitParticle(spelled: string): { particle?: string; rest: string } {
  const [, marked, spaced, joined, rest = spelled] = WITH_PARTICLE.exec(spelled) ?? [];
  const particle = marked ?? spaced ?? joined;
  return { particle: particle && baseParticle(particle), rest };
}

/** The plain present of a verb's or an adjective's stem. */
export function presentOf(stem: string): string {
  const isStative = ADJECTIVES.has(stem.split(" ").at(-1)!) ||
    /(가능하|[볍겁렵깝쉽롭답럽]|([ 적중상수료항]|상태)이|아니)$/.test(stem);
  return isStative ? `${stem}다` : plainPresent(stem);
}

function stemOf(words: string): string | undefined {
  if (words.endsWith("습니다")) return words.slice(0, -3);
  if (words.endsWith("니다") && finalConsonant(words.slice(0, -2)) === "ㅂ") {
    return withFinal(words.slice(0, -2), "");
  }
  if (words.endsWith("돼요")) return words.replace(/돼요$/, "되");
  if (/[가-힣](함|해요)$/.test(words)) return words.replace(/(함|해요)$/, "하");
  if (/[가-힣](하|되|받|시키)는$|[가-힣]다$/.test(words)) return words.slice(0, -1);
  return undefined;
}

/** A plain sentence-final form, from a dictionary, polite, nominal (`배송됨`) or modifying one. */
export function plainVerb(words: string): string | undefined {
  const head = words.split(" ").at(-1)!;
  if (lists.nounsLikeVerbs.some((noun) => head.endsWith(noun))) return undefined;
  if (VERBAL_NOUNS.has(words)) return plainVerb(`${words}하다`);
  if (/^(.+ |..)중$/.test(words)) return `${words.slice(0, -1).trim()} 중이다`;
  if (/(려진|어진)$/.test(words)) return `${words.slice(0, -1)}져 있다`;
  if (/받[은음]$/.test(words)) return `${words.slice(0, -1)}았다`;
  if (/[있없][음는]$/.test(words)) return `${words.slice(0, -1)}다`;
  if (/.[됨된]$/.test(words)) return `${words.slice(0, -1)}되었다`;
  if (finalConsonant(words.replace(/(음|어요)$/, "")) === "ㅆ") {
    return words.replace(/(음|어요)$/, "다");
  }
  if (/[가-힣](는다|이다)$|^이다$/.test(words)) return words;
  const stem = stemOf(words);
  if (stem === undefined) return undefined;
  if (["ㄴ", "ㅆ"].includes(finalConsonant(stem))) return `${stem}다`;
  return EVENTS.has(stem) ? plainPast(stem) : presentOf(stem);
}

/** Equal for every tense and aspect of a verb: its plain past. */
export function verbKey(plain: string): string {
  const main = plain
    .replace(/(\S+) 중이다$/, "$1한다")
    .replace(/(\S+)고 있었?다$/, (_, stem) => plainPresent(stem))
    .replace(/(\S*[어아여혀려겨져해돼]) 있었?다$/, (_, joined) => `${withFinal(joined, "ㅆ")}다`);
  return pastOf(main.split(" ").at(-1)!).replace(/하였다$/, "했다").replace(/됐다$/, "되었다");
}

const USUAL = new Map(
  Object.entries(lists.particles).toReversed()
    .flatMap(([particle, stems]) => stems.map((stem) => [verbKey(presentOf(stem)), particle])),
);

/** The particle that the verb's other argument takes, if the verb is listed. */
export const usualParticle = (plain: string): string | undefined => USUAL.get(verbKey(plain));

/** The verb that a bare noun after a particle stands for: `~에 장착` is 장착된다. */
export function impliedVerb(particle: string, noun: string): string {
  if (particle === "의") return `${noun}이다`;
  if (noun.startsWith("의해")) return `${noun}되었다`;
  return noun + (usualParticle(`${noun}된다`) === particle ? "된다" : "한다");
}

export function negated(plain: string): string {
  if (/있다$/.test(plain)) {
    return plain.replace(/(?<=[어고여져] )있다$/, "있지 않다").replace(/있다$/, "없다");
  }
  if (/없다$/.test(plain)) return plain.replace(/없다$/, "있다");
  if (/지 않/.test(plain)) return presentOf(plain.replace(/지 않\S+$/, ""));
  if (plain.endsWith("이다")) {
    const noun = plain.slice(0, -2);
    return `${noun}${particleAfter(noun, "이")} 아니다`;
  }
  const past = /^(.+)(했|하였|되었|됐|받았)다$/.exec(plain);
  if (past) {
    return `${past[1]}${/[했였]/.test(past[2]) ? "하" : past[2] === "받았" ? "받" : "되"}지 않았다`;
  }
  if (pastOf(plain) === plain) return plain.replace(/\S+$/, "안 $&");
  const isAction = plain.endsWith("는다") || finalConsonant(plain.slice(0, -1)) === "ㄴ";
  return withEnding(plain, "고").replace(/고$/, isAction ? "지 않는다" : "지 않다");
}
