/** Examples in the language that a task's own sample lacks. A task needs no entry here. */
import type { Values } from "../fields/schemas.ts";
import type { Schema } from "../schema.ts";
import { language } from "../words.ts";

const pasted = (record: object) => JSON.stringify(record, null, 2);

/** Added to a task's own sample. */
const MORE: Record<string, Values> = {
  "graph-to-text": {
    record: pasted({
      order_id: 4418,
      status: "shipped",
      carrier: "UPS",
      total: 129.5,
      currency: "USD",
    }),
    question: "How much was it?",
  },
};

const OTHER: Record<string, Values> = {
  "graph-to-text": {
    record: pasted({
      주문번호: 4418,
      상태: "배송중",
      택배사: "한빛택배",
      결제금액: 129_000,
      통화: "KRW",
    }),
    question: "얼마 결제했나요?",
    triples: [
      { subject: "박민아", predicate: "출생지", object: "부산" },
      { subject: "박민아", predicate: "생년월일", object: "1991-04-17" },
      { subject: "박민아", predicate: "소속", object: "한빛로보틱스" },
    ],
  },
  "extract-relations": { text: "박민아는 부산에서 태어났다. 박민아는 한빛전자에서 일한다." },
  "classify-relation": {
    text: "박민아는 부산에서 태어났다.",
    head: { start: 0, end: 3 },
    tail: { start: 5, end: 7 },
  },
  "word-vectors": { word: "배우", neighbours: 5 },
  answer: {
    question: "민아가 제주까지 타고 가는 것은 무엇입니까?",
    passages: [{ text: "민아는 비행기표를 구하지 못했습니다. 그래서 배를 타고 제주에 갑니다." }],
    options: ["기차", "배", "비행기"],
  },
  augment: { text: "배우들의 연기가 정말 좋았다." },
  classify: { text: "A warm and funny film, with a wonderful cast." },
};

const isKorean = (sample: Values) => /\p{Script=Hangul}/u.test(JSON.stringify(sample));

/** The one in the console's language comes first. */
export function samplesOf(task: string, { examples = [] }: Schema) {
  return [
    ...examples.map((own) => ({ ...own as Values, ...MORE[task] })),
    ...Object.hasOwn(OTHER, task) ? [OTHER[task]] : [],
  ]
    .map((input) => ({ input, language: isKorean(input) ? "ko" : "en" }))
    .sort((a, b) => Number(b.language === language) - Number(a.language === language));
}
