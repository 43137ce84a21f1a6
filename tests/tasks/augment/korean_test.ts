import assert from "node:assert/strict";
import { reconjugate } from "../../../core/text/korean/reinflection.ts";
import { textsOf, vary } from "./support.ts";

Deno.test("a particle or the copula follows the new noun", async () => {
  assert.deepEqual(await textsOf("집으로 간다", "synonym", { links: "집=마을" }), ["마을로 간다"]);
  for (
    const [text, links, expected] of [
      ["마을로 간다", "집=마을", "집으로 간다"],
      ["학교가 멀리 보인다", "학교=학당", "학당이 멀리 보인다"],
      ["나는 오늘 식당을 찾았다", "식당=가게", "나는 오늘 가게를 찾았다"],
      ["친구와는 자주 만난다", "친구=벗", "벗과는 자주 만난다"],
      ["친구들이 왔다", "친구=벗", "벗들이 왔다"],
      ["그는 의사였다", "의사=의원", "그는 의원이었다"],
      ["그는 의사다", "의사=의원", "그는 의원이다"],
      ["그는 학생이에요", "학생=제자", "그는 제자예요"],
      ["그는 학생입니다", "학생=제자", "그는 제자입니다"],
      ["문서를 보냈다", "문서=HTML", "HTML을 보냈다"],
    ]
  ) {
    const texts = await textsOf(text, "synonym", { links, min_similarity: -1 });
    assert(texts.includes(expected), `${text} → ${texts}`);
  }
});

Deno.test("decomposed text stays decomposed, and spans index it as it was sent", async () => {
  const text = "😀 민수는 집으로 간다 부산".normalize("NFD");
  const protect = [{ start: text.lastIndexOf(" ") + 1, end: text.length }];
  const [variant] = await vary(text, "synonym", { links: "집=마을", protect });
  assert.equal(variant.text, "😀 민수는 마을로 간다 부산".normalize("NFD"));
  assert.equal(variant.text.slice(variant.protect[0].start).normalize(), "부산");
  const [composed] = await vary(text.normalize(), "synonym", { links: "집=마을" });
  assert.equal(variant.similarity, composed.similarity);
});

Deno.test("a verb or an adjective takes the old one's ending", () => {
  for (
    const [word, pos, stem, target, expected] of [
      ["추웠어요", "adjective", "춥", "덥", "더웠어요"],
      ["큰", "adjective", "크", "작", "작은"],
      ["짧습니다", "adjective", "짧", "길", "깁니다"],
      ["느려서", "adjective", "느리", "빠르", "빨라서"],
      ["넓은데", "adjective", "넓", "좁", "좁은데"],
      ["검어", "adjective", "검", "하얗", "하얘"],
      ["재미있는", "adjective", "재미있", "지루하", "지루한"],
      ["닫는다", "verb", "닫", "열", "연다"],
      ["웃는", "verb", "웃", "울", "우는"],
      ["웃으면", "verb", "웃", "울", "울면"],
      ["말할", "verb", "말하", "듣", "들을"],
      ["허물었다", "verb", "허물", "짓", "지었다"],
      ["성공하였으나", "verb", "성공하", "실패하", "실패하였으나"],
    ]
  ) assert.equal(reconjugate(word, pos, stem, target), expected);
});

Deno.test("opposites are built in, and are not made under a negation", async () => {
  assert.deepEqual(await textsOf("날씨가 추웠어요.", "antonym"), ["날씨가 더웠어요."]);
  assert.deepEqual(await textsOf("날씨가 춥지 않았다.", "antonym"), []);
  assert.deepEqual(await textsOf("날씨가 안 추웠다.", "antonym"), []);
});

Deno.test("names, counters, compounds, titles and negations stay", async () => {
  const links = "민수=철수 사람=인간 경제=살림 안=못 바다=대양";
  for (
    const text of [
      "민수는 안 간다",
      "그것은 “바다”가 되었다",
      "두 사람이 왔다",
      "경제 성장이 빠르다",
      "《노인과 바다》를 읽었다",
    ]
  ) assert.deepEqual(await textsOf(text, "synonym", { links }), []);
});

Deno.test("neighbours need no lexicon, and are never opposites", async () => {
  assert.deepEqual(await textsOf("이건 걸작이다", "embedding"), ["이건 명작이다"]);
  const loose = await textsOf("상승이 이어졌다", "embedding", {
    min_confidence: 0,
    min_similarity: -1,
  });
  assert(loose.length > 0 && !loose.includes("하락이 이어졌다"));
});

Deno.test("synonyms are built in", async () => {
  assert.deepEqual(await textsOf("식당을 찾았다", "synonym"), ["음식점을 찾았다"]);
});
