// The shipped starters and the rules, through HTTP.
import assert from "node:assert/strict";
import { mixSeed, randomStream } from "../../../core/compute/random.ts";
import { assertProblem, testServer } from "../../support/server.ts";
import { assertMentions, graph, occurrences } from "./support.ts";

const FIVE = graph(`Ada Lund | birthPlace | Tromsø
  Ada Lund | birthDate | 1984-03-09
  Ada Lund | almaMater | Fjord College
  Ada Lund | spouse | Olek Brandt
  Ada Lund | favouriteTool | chisel`);
const PEOPLE = ["Ada Lund", "Olek Brandt", "Noor Hadi", "Eli Marsh", "Sun Yeo", "Tess Okoro"];
const PREDICATES = [
  "birthPlace",
  "worksAt",
  "owns",
  "hobby",
  "mentoredBy",
  "nickname",
  "deathPlace",
];
const FORTY = Array.from({ length: 40 }, (_, index) => ({
  subject: PEOPLE[index % 6],
  predicate: PREDICATES[Math.floor(index / 6)],
  object: `Thing${index}x`,
}));

Deno.test("graph-to-text", async (test) => {
  await using server = await testServer({ IEUM_WORKER: "off" });
  const { client } = server;

  for (const model of [undefined, "rules"]) {
    const describe = (triples, extra = {}) =>
      client.predict("graph-to-text", { triples, model, ...extra });
    const say = async (text, extra) => (await describe(graph(text), extra)).text;
    const step = (name, check) => test.step(`${model ?? "starter"}: ${name}`, check);

    await step("keeps names intact", async () => {
      assert.equal(await say("Özge Şahin | birthPlace | Łódź"), "Özge Şahin was born in Łódź.");
    });

    await step("adds no fact", async () => {
      assert.equal(await say("Mina | job | pilot"), "Mina is a pilot.");
    });

    await step("states five facts once each", async () => {
      const result = await describe(FIVE);
      assertMentions(result, FIVE);
      for (const part of ["Tromsø", "March 9, 1984", "Fjord College", "Olek Brandt", "chisel"]) {
        assert.equal(occurrences(result.text, part), 1, result.text);
      }
      assert.doesNotMatch(result.text, /\b(he|she|his|her|it|its)\b/i);
      assert.deepEqual(result.plain, model ? [0, 1, 2, 3, 4] : []);
    });

    await step("states forty facts once each, in paragraphs, and streams the same", async () => {
      const result = await describe(FORTY);
      assertMentions(result, FORTY);
      for (const { object } of FORTY) assert.equal(occurrences(result.text, object), 1, object);
      assert.equal(result.text.split("\n\n").length, PEOPLE.length);
      const pieces = await Array.fromAsync(
        client.stream("graph-to-text", { triples: FORTY, model }),
      );
      assert(pieces.length > PEOPLE.length);
      assert.equal(pieces.join(""), result.text);
    });

    await step("tells a birthplace from a place of death, in either order", async () => {
      for (
        const facts of [["birthPlace | Oslo", "deathPlace | Lima"], [
          "deathPlace | Lima",
          "birthPlace | Oslo",
        ]]
      ) {
        const text = await say(facts.map((fact) => `Bo Chen | ${fact}`).join("; "));
        assert.match(text, /born in Oslo/);
        assert.match(text, /died in Lima/);
      }
    });

    await step("reads every spelling of a predicate alike", async () => {
      const spellings = [
        "birth_place",
        "birth place",
        "dbo:birthPlace",
        "BIRTH_PLACE",
        "http://dbpedia.org/ontology/birthPlace",
      ];
      const wanted = await say("Mina | birthPlace | Busan");
      for (const spelling of spellings) {
        assert.equal(await say(`Mina | ${spelling} | Busan`), wanted);
      }
    });

    await step("words a predicate that no corpus has", async () => {
      assert.equal(
        await say("Order 4417 | shipsFrom | Warehouse B"),
        "Order 4417 ships from Warehouse B.",
      );
    });

    await step("copies markup and our own tokens as they are", async () => {
      for (
        const object of [
          "<b>x</b>",
          "$&",
          "{subject}",
          "</s>",
          "<o>",
          "<p>",
          "link:.",
          "-은",
          "a",
          "'s",
        ]
      ) {
        for (const language of ["en", "ko"]) {
          const triples = [{ subject: "Note 1", predicate: "label", object }];
          const { text, mentions } = await describe(triples, { language });
          const { start, end } = mentions.find(({ entity }) => entity === object);
          assert.equal(text.slice(start, end), object);
        }
      }
    });

    await step("says that Stuttgart is in Germany, and nothing more", async () => {
      assert.equal(await say("슈투트가르트 | 국가 | 독일"), "슈투트가르트는 독일에 있다.");
      assert.equal(
        await say("Stuttgart | 국가 | Germany", { language: "en" }),
        "Stuttgart is in Germany.",
      );
    });

    await step("makes Korean particles agree", async () => {
      assert.equal(await say("창원(시청) | 사용한다 | HTML"), "창원(시청)은 HTML을 사용한다.");
      assert.equal(await say("지수 | 선택한다 | 3"), "지수는 3을 선택한다.");
      assert.equal(await say("지수 | 선택한다 | 5"), "지수는 5를 선택한다.");
      assert.equal(await say("지수 | 이동한다 | 서울"), "지수는 서울로 이동한다.");
    });

    await step("ends Korean sentences in the asked style", async () => {
      const styles = { plain: "발송된다", formal: "발송됩니다", polite: "발송돼요" };
      for (const [style, verb] of Object.entries(styles)) {
        assert.equal(await say("소포 | shipsFrom | 대전", { style }), `소포는 대전에서 ${verb}.`);
      }
    });

    await step("lets the user's own phrasing win", async () => {
      const phrasings = [
        { predicate: "birth_place", template: "{object} is the home town of {subject}" },
        { predicate: "출생지", template: "{subject}는 {object}가 고향이다" },
      ];
      assert.equal(
        await say("Mina | birthPlace | {subject}", { phrasings }),
        "{subject} is the home town of Mina.",
      );
      assert.equal(
        await say("민준 | birthPlace | 부산", { phrasings, style: "formal" }),
        "민준은 부산이 고향입니다.",
      );
    });

    await step("mentions every entity of random graphs, cycles and repeats included", async () => {
      const random = randomStream(mixSeed(7));
      const pick = (items) => items[Math.floor(random() * items.length)];
      const names = [
        ...PEOPLE.slice(0, 3),
        "India",
        "Fjord_Air_(airline)",
        "서울",
        "iPad",
        "1999",
        "2.50",
        "true",
        "😀",
      ];
      const predicates = [
        ...PREDICATES,
        "country",
        "leaderName",
        "language",
        "isPartOf",
        "constructor",
        "수도",
        "?",
      ];
      const inputs = Array.from({ length: 150 }, () => ({
        language: pick(["en", "ko"]),
        triples: Array.from({ length: 1 + Math.floor(random() * 9) }, () => (
          { subject: pick(names), predicate: pick(predicates), object: pick(names) }
        )),
      }));
      const results = await client.predictAll("graph-to-text", inputs, model);
      results.forEach((result, index) => {
        assertMentions(result, inputs[index].triples);
        assert.doesNotMatch(result.text, /<[sop?]>|undefined| {2}| ,|\.\./);
      });
    });
  }

  await test.step("takes extracted triples as they are", async () => {
    const triples = [{ ...graph("Bo | livesIn | Oslo")[0], score: 0.9, head: 0, tail: 1 }];
    assert.equal((await client.predict("graph-to-text", { triples })).text, "Bo lives in Oslo.");
  });

  await test.step("refuses blank names, and a language that the model does not write", async () => {
    for (const subject of [" ", "a\0b", "\ud800"]) {
      const triples = [{ subject, predicate: "job", object: "pilot" }];
      await assertProblem(client.predict("graph-to-text", { triples }), 422, /triples.*subject/);
    }
    const input = { triples: FIVE, model: "starter-en", language: "ko" };
    await assertProblem(client.predict("graph-to-text", input), 422, /the model writes "en"/);
  });
});
