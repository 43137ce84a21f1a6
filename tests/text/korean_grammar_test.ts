import assert from "node:assert/strict";
import { josa } from "es-hangul";
import { pastOf, plainPast, withEnding } from "../../core/text/korean/endings.ts";
import { particleAfter } from "../../core/text/korean/particles.ts";

Deno.test("particles agree with digits, Latin letters, units and brackets", () => {
  const right = [
    ["HTML", "을"],
    ["3", "을"],
    ["5", "를"],
    ["서울", "로"],
    ["창원(시청)", "은"],
    ["부산(해운대)", "은"],
    ["Apple", "은"],
    ["IBM", "이"],
    ["USB", "를"],
    ["Seoul", "로"],
    ["Facebook", "과"],
    ["Tokyo", "가"],
    ["10", "으로"],
    ["7", "로"],
    ["2.5kg", "을"],
    ["3km", "를"],
    ["40%", "가"],
    ["『토지』", "는"],
    ["서울".normalize("NFD"), "은"],
    ["Zoom", "이었다"],
    ["NASA", "였다"],
  ];
  const other = {
    을: "를",
    를: "을",
    로: "으로",
    으로: "로",
    은: "는",
    는: "은",
    이: "가",
    가: "이",
    과: "와",
    이었다: "였다",
    였다: "이었다",
  };
  for (const [word, particle] of right) {
    assert.equal(particleAfter(word, other[particle]), particle, word);
    assert.equal(particleAfter(word, particle), particle, word);
  }
});

Deno.test("after every Hangul final, particles are es-hangul's", () => {
  for (let final = 0; final < 28; final++) {
    const word = `하${String.fromCharCode(0xac00 + final)}`;
    for (const pair of ["은/는", "이/가", "을/를", "와/과", "으로/로"]) {
      assert.equal(particleAfter(word, pair.split("/")[0]), josa.pick(word, pair), word + pair);
    }
  }
});

Deno.test("a word whose reading is unknown gets both forms", () => {
  assert.equal(particleAfter("東京", "는"), "은(는)");
  assert.equal(particleAfter("東京", "로"), "(으)로");
});

Deno.test("verbs take each ending, irregular ones too", () => {
  const forms = [
    "속한다 속합니다 속해요 속하고 속하며",
    "태어났다 태어났습니다 태어났어요 태어났고 태어났으며",
    "산다 삽니다 살아요 살고 살며",
    "받는다 받습니다 받아요 받고 받으며",
    "발송된다 발송됩니다 발송돼요 발송되고 발송되며",
    "쓰인다 쓰입니다 쓰여요 쓰이고 쓰이며",
    "부른다 부릅니다 불러요 부르고 부르며",
    "듣는다 듣습니다 들어요 듣고 들으며",
    "있다 있습니다 있어요 있고 있으며",
    "이다 입니다 이에요 이고 이며",
  ].map((row) => row.split(" "));
  for (const row of forms) {
    const endings = ["plain", "formal", "polite", "고", "며"];
    assert.deepEqual(endings.map((ending) => withEnding(row[0], ending)), row);
  }
  assert.deepEqual(["설립되", "만들", "쓰", "졸업하"].map(plainPast), [
    "설립됐다",
    "만들었다",
    "썼다",
    "졸업했다",
  ]);
});

Deno.test("a plain form has a past, and a past stays", () => {
  const plain = [
    "근무한다",
    "이다",
    "수도이다",
    "있다",
    "없다",
    "아니다",
    "산다",
    "받는다",
    "된다",
    "태어났다",
  ];
  assert.equal(
    plain.map(pastOf).join(" "),
    "근무했다 이었다 수도이었다 있었다 없었다 아니었다 살았다 받았다 되었다 태어났다",
  );
});
