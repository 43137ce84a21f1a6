/** Finds the grammar of a predicate in Korean: a noun, or a verb and the particle that it takes. */
import {
  finalConsonant,
  plainPast,
  plainPresent,
  withFinal,
} from "../../../text/korean/endings.ts";
import { baseParticle } from "../../../text/korean/particles.ts";
import { inKorean } from "../graph/glossary.ts";
import type { Fact } from "../graph/graph.ts";
import type { Cast, Phrasing } from "../wording/language.ts";

const LEADING_PARTICLE =
  "에게서|에게|에서|으로부터|로부터|으로|부터|까지|보다|에|로|을|를|과|와|의|이|가";
/** `~에 위치한다` or `에 위치한다`; with no tilde or space, only particles that start no word. */
const WITH_PARTICLE = new RegExp(
  `^(?:~ ?(${LEADING_PARTICLE}) ?|(${LEADING_PARTICLE}) |(에게|에서|으로|을|를))(.+)$`,
);
const starting = (stems: string, next = "") =>
  new RegExp(`^(${stems.split(/\s+/).join("|")})${next}`);
const passive = (stems: string) => starting(stems, "[되된됐]");

/** The particle that a verb's other argument takes. Any other active verb takes an object. */
const PARTICLES: [RegExp, string][] = [
  [passive("실행 생산 조립 출고 발송 출하 개최 진행 반송 수입 발생"), "에서"],
  [passive("청구 처방 지급 전달 임대 판매 대여 양도 위임 투여"), "에게"],
  [
    passive("구성 분류 배송 배달 전송 이송 변경 교체 대체 결제 진단 구동 임명 수출 이관 포장"),
    "으로",
  ],
  [passive("연동 호환 관련 페어링 동기화 결합"), "과"],
  [
    passive(
      `설치 등록 연결 장착 포함 보관 배정 소속 저장 배치 탑재 적용 사용 수록 등재 기록 예약 할당 적재
      부착 고용 배포 입고 노출 감염 인용 인수 파견 접수 내장 고정 가입`,
    ),
    "에",
  ],
  [/^\S+[되된됐]/, "에 의해"],
  [/^(후원|납품|지원|공급|투자|평가|교육|관리|치료|진료|승인|지도|보고)받/, "으로부터"],
  [
    starting(
      "근무 일하 일한 일했 재직 태어 출생 사망 죽 출발 출고 활동 공부 열리 열린 열렸 쓰이 쓰인 쓰였 유래 퇴원 퇴사 작동 동작",
    ),
    "에서",
  ],
  [
    starting(
      `위치 속하 속한 속해 속했 소속 참여 참가 참석 입사 입원 입학 가입 거주 살 산다 도착 의존 기여 있 출연
      재학 내원 접속 해당 대응 반응 응답 접근 다니 다닌 다녔 가다 간다 갔 온다 왔 합류 지원서 투자 합격`,
    ),
    "에",
  ],
  [
    starting(
      "결혼 협력 협업 제휴 계약 호환 인접 관련 경쟁 통신 일치 같 비슷 동일 상호작용 거래 상담 충돌",
    ),
    "과",
  ],
  [starting("보고 문의 알린 알렸 알리"), "에게"],
  [starting("알려 유명 이루어 불리 불린 불렸 이동 승진 이직 이사 만들어"), "으로"],
  [starting("필요 가능"), "이"],
  [/^\S+[어아여혀려겨져] 있/, "에"],
];
/** Nouns that are a verb with its -하다 left off. */
const VERBAL_NOUNS =
  /^(근무|거주|재직|재학|소유|관리|사용|복용|운영|보유|참여|졸업|생산|판매|지원)$/;
/** Verbs that tell of something that happened once. */
const EVENTS =
  /^(태어나|출생|사망|죽|설립|창립|제조|제작|개발|설계|작성|승인|발행|발견|인수|졸업|입사|결혼|수상|출시|해체)/;
const ADJECTIVES = /(유명하|필요하|가능하|비슷하|동일하|적합하|같|높|낮|크|작|많|적|가깝|이)$/;
/** Nouns that people state with a verb, when the object is a name. */
const OF_NAMES: Record<string, string> = {
  "birth place": "에서 태어났다",
  "place of birth": "에서 태어났다",
  "death place": "에서 사망했다",
  "place of death": "에서 사망했다",
  location: "에 있다",
  residence: "에 산다",
  "place of residence": "에 산다",
};

/** A plain sentence-final form, from a dictionary, nominal (`배송됨`) or modifying one. */
function asPlainVerb(words: string): string | undefined {
  const head = words.split(" ").at(-1)!;
  if (VERBAL_NOUNS.test(words)) return asPlainVerb(`${words}하다`);
  if (/ 중$/.test(words)) return `${words}이다`;
  if (/(려진|어진)$/.test(words)) return `${words.slice(0, -1)}져 있다`;
  if (/(받은|받음)$/.test(words)) return `${words.slice(0, -1)}았다`;
  if (/(있음|없음|있는|없는)$/.test(words)) return `${words.slice(0, -1)}다`;
  if (/.(됨|된)$/.test(words)) return `${words.slice(0, -1)}되었다`;
  if (/[했됐었았였]음$/.test(words)) return `${words.slice(0, -1)}다`;
  if (words.endsWith("습니다")) return `${words.slice(0, -3)}다`;
  const isFormal = words.endsWith("니다") && finalConsonant(words.slice(0, -2)) === "ㅂ";
  const stem = isFormal
    ? withFinal(words.slice(0, -2), "")
    : /^(..+|속)함$|.(하는|되는)$/.test(head) && !/(사서|우편|보관|수납|편지)함$/.test(head)
    ? words.replace(/함$/, "하는").slice(0, -1)
    : /[가-힣]다$/.test(head) && !/(바다|사이다|소다|캐나다|어젠다)$/.test(head)
    ? words.slice(0, -1)
    : undefined;
  if (stem === undefined) return undefined;
  if (["ㄴ", "ㅆ"].includes(finalConsonant(stem)) || ADJECTIVES.test(stem)) return `${stem}다`;
  return EVENTS.test(head) ? plainPast(stem) : plainPresent(stem);
}

function verbPhrase(particle: string | undefined, verb: string): Phrasing {
  const spaced = verb.replace(/^이다$/, "-이다").replace(/(?<=[가-힣])이다$/, " -이다");
  return { kind: "verb", phrase: particle ? `-${baseParticle(particle)} ${spaced}` : spaced };
}

function byGrammar(spelled: string, fact: Fact): Phrasing {
  const match = WITH_PARTICLE.exec(spelled);
  const given = match?.[1] ?? match?.[2] ?? match?.[3];
  const rest = match?.[4] ?? spelled;
  const verb = rest === "이다" ? rest : asPlainVerb(rest);
  if (verb === undefined) {
    if (given === undefined) return { kind: "noun", phrase: spelled };
    return verbPhrase(
      given,
      given === "의" ? `${rest}이다` : `${rest}${/의해/.test(rest) ? "되었다" : "한다"}`,
    );
  }
  const { type } = fact.object.value;
  const isTime = type === "date" || type === "year";
  if (given || verb === "이다") return verbPhrase(isTime && given === "에서" ? "에" : given, verb);
  if (isTime) return verbPhrase("에", verb);
  // A verb that brings its own object ("진단을 받았다") leaves ours to modify it.
  if (/[을를] /.test(verb)) return verbPhrase(/^진단/.test(verb) ? undefined : "의", verb);
  if (/[이가] 있다$/.test(verb)) return verbPhrase("에", verb);
  return verbPhrase(PARTICLES.find(([verbs]) => verbs.test(verb))?.[1] ?? "을", verb);
}

/** The predicate in Korean, as it was sent or from the glossary. */
function koreanSpelling({ predicate: { key, words } }: Fact): string | undefined {
  const sent = words.join(" ");
  const [listed] = inKorean(key);
  if (/[가-힣]/.test(sent)) return sent;
  const parts = key.replace(/^has /, "").split(" ").map((word) => inKorean(word)[0]);
  const isCompound = parts.every((part) => part !== undefined && !part.endsWith("다"));
  return listed ?? (isCompound ? parts.join(" ") : undefined);
}

export function phrasing(fact: Fact, cast: Cast): Phrasing {
  const { predicate: { key, words, unit }, object: { value }, subject } = fact;
  const isPlace = key === "country" && !cast.get(subject)?.mobile;
  const idiom = isPlace ? "에 있다" : Object.hasOwn(OF_NAMES, key) ? OF_NAMES[key] : undefined;
  const spelled = (value.type === "name" ? idiom : undefined) ?? koreanSpelling(fact);
  const quoted = `‘${words.join(" ")}’`;
  if (value.type === "flag") {
    const state = (spelled ?? quoted).replace(/(됨|함| ?여부)$/, "");
    return { kind: "noun", phrase: `${state} 여부`, objectText: value.on ? "참" : "거짓" };
  }
  const found = spelled ? byGrammar(spelled, fact) : { kind: "noun", phrase: `${quoted} 항목` };
  if (unit === undefined) return { ...found, isIdiom: idiom !== undefined };
  return value.type === "number" && value.unit === undefined
    ? { ...found, tail: unit }
    : { ...found, phrase: found.kind === "noun" ? `${found.phrase}(${unit})` : found.phrase };
}
