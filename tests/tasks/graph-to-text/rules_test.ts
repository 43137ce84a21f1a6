import assert from "node:assert/strict";
import { rules } from "../../../core/tasks/graph-to-text/describe.ts";
import { graph } from "./support.ts";

function examples(name, cases) {
  Deno.test(name, async () => {
    const results = await rules.predict(
      Object.keys(cases).map((text) => ({ triples: graph(text) })),
    );
    assert.deepEqual(results.map(({ text }) => text), Object.values(cases));
  });
}

examples("a predicate is worded as its grammar allows", {
  "Zed | reviewer | Ann": "The reviewer of Zed is Ann.",
  "Zed | OWNS | Car 2": "Zed owns Car 2.",
  "Zed | borrowedBy | Ann": "Zed was borrowed by Ann.",
  "Zed | operatedBy | Ann": "Zed is operated by Ann.",
  "Zed | acted_in | Dusk": "Zed appeared in Dusk.",
  "Zed | isOwnerOf | Car 2": "Zed owns Car 2.",
  "Zed | adjacentTo | Lot 4": "Zed is adjacent to Lot 4.",
  "Zed | numberOfRooms | 1": "Zed has 1 room.",
  "Zed | trimColours | teal": "The trim colours of Zed include teal.",
  "Zed | isActive | false": "Zed is not active.",
  "갑 | 임대되었다 | 민수": "갑은 민수에게 임대되었다.",
  "갑 | ~의 부품 | 펌프": "갑은 펌프의 부품이다.",
  "갑 | warrantyPeriod | 2년": "갑의 보증 기간은 2년이다.",
});

examples("amounts and dates are written as people write them, and labels as they are", {
  "Zed | createdAt | 2026-01-02T03:04:00Z": "Zed was created on January 2, 2026 at 3:04 AM UTC.",
  "Zed | founded | 1999": "Zed was founded in 1999.",
  "Zed | population | 1234567": "Zed has a population of 1,234,567.",
  "Zed | length_km | 3500.0": "Zed has a length of 3,500 km.",
  "Zed | serialNumber | 1234567": "The serial number of Zed is 1234567.",
  "Zed | version | 2.0": "The version of Zed is 2.0.",
  "Zed | season | 2011-12": "The season of Zed is 2011-12.",
  "Zed | due | 2026-02-30": "The due date of Zed is 2026-02-30.",
  "갑 | 생년월일 | 1991-04-17": "갑은 1991년 4월 17일에 태어났다.",
});

examples("titles lose their underscores, and identifiers keep them", {
  "Fjord_Air_(airline) | hub | Bodø_Airport": "The hub of Fjord Air is Bodø Airport.",
  "Io_(moon) | namedAfter | Io_(nymph)": "Io (moon) is named after Io (nymph).",
  "user_7 | uploaded | Q3_plan.pdf": "user_7 uploaded Q3_plan.pdf.",
});

examples("facts about one subject are joined", {
  "Bo | child | Al; Bo | child | Cy; Bo | child | Di": "The children of Bo are Al, Cy and Di.",
  "Bo | birthPlace | Oslo; Bo | birthDate | 1990-05-04": "Bo was born in Oslo on May 4, 1990.",
  "Bo | knows | Al; Bo | knows | Al": "Bo knows Al.",
  "갑 | 자녀 | 민준; 갑 | 자녀 | 지수; 갑 | 직업 | 의사": "갑은 의사다. 자녀는 민준과 지수다.",
  "갑 | 취미 | 등산; 갑 | 취미 | 요리; 갑 | 직업 | 의사": "갑은 의사다. 취미는 등산과 요리다.",
});

examples("what a thing is comes first, and only a fact gives a tense or a pronoun", {
  "Dusk | director | Al Roy; Dusk | genre | comedy film; Dusk | country of origin | Sweden; Dusk | instance of | film":
    "Dusk is a Swedish comedy film directed by Al Roy.",
  "Orn | instance of | historical country; Orn | capital | Vel; Orn | official language | Latin":
    "Orn was a historical country. Its capital was Vel and its official language was Latin.",
  "Bo | occupation | pilot; Bo | sex or gender | male": "Bo is a male pilot.",
  "Bo | occupation | pilot; Bo | sex or gender | male; Bo | employer | Acme":
    "Bo is a pilot. He works for Acme.",
  "Mill 2 | location | Orn; Mill 2 | country | Norway": "Mill 2 is in Orn, Norway.",
  "소설 1 | 저자 | 한강; 소설 1 | 받는 사람 | 민수": "소설 1은 한강이 썼다. 받는 사람은 민수다.",
});

Deno.test("a secret is never stated, whatever its key starts with", async () => {
  const record = { user_id: 1, plan: "free", db_password: "s3cr3t", 임시비밀번호: "s3cr3t" };
  const results = await rules.predict([{ record }, { record: { api_key: "s3cr3t" } }]);
  for (const { text } of results) assert.doesNotMatch(text, /s3cr3t/);
  assert.match(results[0].text, /free|무료/);
});

Deno.test("an event that was called off did not take place", async () => {
  const record = {
    "@type": "Event",
    name: "Gala",
    eventStatus: "EventCancelled",
    startDate: "2020-05-01",
  };
  const [english, korean] = await rules.predict([{ record }, { record, language: "ko" }]);
  assert.match(english.text, /was to take place on May 1, 2020/);
  assert.match(korean.text, /열릴 예정이었다/);
});
