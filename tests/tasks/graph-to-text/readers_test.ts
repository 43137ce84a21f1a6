import assert from "node:assert/strict";
import { mixSeed, randomStream } from "../../../core/compute/random.ts";
import { Knowledge } from "../../../core/tasks/distant-supervision/knowledge.ts";
import { readDocument } from "../../../core/tasks/graph-to-text/graph/document.ts";
import { readInput } from "../../../core/tasks/graph-to-text/graph/graph.ts";
import { parsePredicate } from "../../../core/tasks/graph-to-text/graph/predicate.ts";
import { isPast, spellValue } from "../../../core/tasks/graph-to-text/graph/spell.ts";
import { languageOfInput } from "../../../core/tasks/graph-to-text/languages.ts";
import { inputSchema } from "../../../core/tasks/graph-to-text/schemas.ts";
import { graph } from "./support.ts";

/** Also checks that every index is accounted for, once. */
function read(input) {
  const result = readInput(inputSchema.parse(input));
  const { facts, unstated, fields } = result;
  const indexes = [...facts.flatMap((fact) => fact.triples), ...unstated.map(({ index }) => index)];
  assert.deepEqual(
    indexes.sort((a, b) => a - b),
    [...(fields ?? input.triples).keys()],
    JSON.stringify(input),
  );
  return result;
}

/** The facts other than names, as `subject | key | object`, with `_` for a nameless node. */
function lines(input, language = "en") {
  const spell = ({ value }) => spellValue(value, language) || "_";
  const pair = ({ predicate, object }) => `${predicate.words.join(" ")} | ${spell(object)}`;
  return read(input).facts.filter((fact) => !fact.names).map((fact) =>
    [`${spell(fact.subject)} | ${pair(fact)}`, ...fact.qualifiers?.map(pair) ?? []].join(" + ")
  );
}

const valueOf = (predicate, object) =>
  read({ triples: [{ subject: "Zed", predicate, object }] }).facts[0].object.value;
const page = (json) =>
  readDocument(
    JSON.stringify({ "@context": "https://schema.org", ...json }),
    "application/ld+json",
  );
const untyped = (input) => lines(input).filter((line) => !line.includes("| instance of |"));

Deno.test("values are spelled as people write them", () => {
  for (
    const [predicate, object, en, ko = en] of [
      ["birthDate", "1952-03-11T00:00:00Z", "March 11, 1952", "1952년 3월 11일"],
      ["inception", "+1541-00-00T00:00:00Z", "1541", "1541년"],
      ["deathDate", "-0043-03-15", "March 15, 44 BC", "기원전 44년 3월 15일"],
      [
        "seen_at",
        "2027-01-08T14:30:00Z",
        "January 8, 2027 at 2:30 PM UTC",
        "2027년 1월 8일 오후 2시 30분(UTC)",
      ],
      [
        "seen_at",
        86_400 * 20_000 + 3_600,
        "October 4, 2024 at 1:00 AM UTC",
        "2024년 10월 4일 오전 1시(UTC)",
      ],
      ["due date", "2026-02-30", "2026-02-30"],
      ["played in", "2011-12", "2011-12"],
      ["lap time", "01:23", "01:23"],
      ["cookTime", "PT1H30M", "1 hour 30 minutes", "1시간 30분"],
      ["price_usd", 129.5, "$129.50", "129.50달러"],
      ["price", "48,250원", "₩48,250", "48,250원"],
      ["fee", "25 dollars", "25 dollars"],
      ["population", 3500, "3,500"],
      ["serialNumber", 1234567, "1234567"],
      ["version", "2.0", "2.0"],
      ["temp_c", 21.5, "21.5°C"],
      ["vitamin_c", 3, "3"],
      ["wait_minutes", 1, "1 minute", "1분"],
      ["storage_gb", 0.1 + 0.2, "0.3 GB", "0.3GB"],
      ["country", "DE", "Germany", "독일"],
      ["status", "OUT_FOR_DELIVERY", "out for delivery"],
      ["availability", "https://schema.org/InStock", "in stock"],
      ["occupation", "CEO", "CEO"],
      ["username", "red_fox", "red_fox"],
      [
        "openingHours",
        "Mo-Fr 09:00-17:30",
        "Monday to Friday from 9:00 AM to 5:30 PM",
        "월요일~금요일 오전 9시부터 오후 5시 30분까지",
      ],
    ]
  ) {
    const value = valueOf(predicate, object);
    assert.deepEqual([spellValue(value, "en"), spellValue(value, "ko")], [en, ko]);
  }
});

Deno.test("a date is past once all of it has gone by, in its own zone", () => {
  const now = new Date("2027-01-08T06:00:00Z");
  const cases = {
    "2026": true,
    "2027": false,
    "2027-01-07": true,
    "2027-01-08": false,
    "2027-01-08T14:30+09:00": true,
    "2027-01-08T14:30Z": false,
    soon: undefined,
  };
  for (const [date, wanted] of Object.entries(cases)) {
    assert.equal(isPast(valueOf("end date", date), now), wanted, date);
  }
});

Deno.test("a predicate keeps the key that stored models and phrasings know it by", () => {
  const keys = {
    weight_kg: "weight (kg)",
    total_cents: "total cents",
    "dbo:birthPlace": "birth place",
    "출생지(birthPlace)": "birth place",
    "has part(s)": "has part (s)",
  };
  for (const [spelling, key] of Object.entries(keys)) {
    assert.equal(parsePredicate(spelling, { isNumber: true }).key, key);
  }
  for (const spelling of ["wdt:P19", "anything (P19)", "난 곳(birthPlace)"]) {
    assert.equal(parsePredicate(spelling).concepts[0].id, "place of birth");
  }
});

Deno.test("a record is named by its id, and its leaves are accounted for", () => {
  const record = {
    order_id: 4418,
    status: "on_hold",
    total: 129.5,
    currency: "USD",
    "a/b": null,
    tags: [],
  };
  assert.deepEqual(lines({ record }), [
    "Order 4418 | status | on hold",
    "Order 4418 | total | $129.50",
  ]);
  const { unstated, fields } = read({ record });
  assert.deepEqual(unstated.map(({ index, reason }) => `${fields[index]} ${reason}`), [
    "/currency implied",
    "/a~1b empty",
    "/tags empty",
  ]);
  assert.deepEqual(lines({ record: { 주문번호: 7, 금액: 48250, 통화: "KRW" } }, "ko"), [
    "주문 7 | 금액 | 48,250원",
  ]);
});

Deno.test("a record is not named after another thing that it mentions", () => {
  for (
    const [input, name] of [
      [
        { record: { customer_id: 3, invoice_number: "INV-7", customer_name: "Bo" } },
        "Invoice INV-7",
      ],
      [{ record: { id: 7, customer_id: 3, customer_name: "Bo" } }, "_"],
      [{ record: { id: 7, seats: 2 }, subject: "Plan B" }, "Plan B"],
      [{ record: { name: "Pro", seats: 2 }, subject: "Plan B" }, "Pro"],
      [{ record: { title: "Engineer", first_name: "Ann", last_name: "Lee" } }, "Ann Lee"],
      [{ record: { 성: "김", 이름: "지은", 나이: 30 } }, "김지은"],
      [{ record: { ticket_id: 8, title: "Paper jam" } }, "Ticket 8"],
      [{ record: { data: { orders: [{ id: 1, seats: 2 }] } } }, "Order 1"],
      [{ record: [{ id: 1, seats: 2 }, { id: 2 }], subject: "Booking" }, "Booking 1"],
    ]
  ) assert.equal(lines(input)[0].split(" | ")[0], name);
});

Deno.test("fields that make up one value are folded", () => {
  const record = {
    name: "Inn",
    currency: "EUR",
    rooms: [{ name: "Loft", price_cents: 12950, size: { value: 40, unit: "m2" } }],
    deposit: { amount: 50, currency: "GBP" },
    salary_min: 30000,
    salary_max: 40000,
    street: "2 Elm St",
    city: "Banff",
    zip: "T1L",
    rating: { value: 4.4, max: 5, count: 1200 },
    hours: { mon: "09:00-17:00", tue: "09:00-17:00", sun: "closed" },
    specs: [{ name: "roof", value: "slate" }],
    box: { width: 10, height: 20, unit: "cm" },
  };
  assert.deepEqual(lines({ record }), [
    "Inn | rooms | Loft",
    "Loft | price | €129.50",
    "Loft | size | 40 m²",
    "Inn | deposit | £50",
    "Inn | salary | €30,000 to €40,000",
    "Inn | address | 2 Elm St, Banff T1L",
    "Inn | rating | 4.4 out of 5",
    "Inn | rating count | 1,200",
    "Inn | hours | Monday and Tuesday from 9:00 AM to 5:00 PM",
    "Inn | roof | slate",
    "Inn | box width | 10 cm",
    "Inn | box height | 20 cm",
  ]);
  const 배송지 = { 주소: "한빛로 1", 상세주소: "2층", 시도: "대전광역시", 시군구: "유성구" };
  assert.deepEqual(lines({ record: { 이름: "민준", 배송지 } }, "ko"), [
    "민준 | 배송지 | 대전광역시 유성구 한빛로 1 2층",
  ]);
});

Deno.test("triples take qualifiers and blank nodes, and namesakes stay apart", () => {
  const triples = [
    ...graph("_:a | name | Kit; _:b | name | Kit; _:a | knows | _:b"),
    ...[2015, 2021].map((since) => ({
      subject: "_:a",
      predicate: "team",
      object: "Porto",
      qualifiers: { since, until: null },
    })),
  ];
  assert.deepEqual(lines({ triples }), [
    "Kit | knows | Kit",
    "Kit | team | Porto + since | 2015",
    "Kit | team | Porto + since | 2021",
  ]);
  const [a, b, knows] = read({ triples }).facts;
  assert(knows.subject === a.subject && knows.object === b.subject && a.subject !== b.subject);
});

Deno.test("schema.org is read as pages have it", async () => {
  const product = {
    "@type": "Product",
    name: "Mac &amp; Cheese",
    description: "<p>Rich</p><ul><li>Ready in <b>5</b> minutes</li></ul>",
    brand: { "@id": "#acme" },
    diagram: { "@type": "ImageObject", url: "https://example.com/a.png", width: 9 },
    offers: {
      "@type": "Offer",
      name: "Mac & Cheese",
      price: "4.50",
      priceCurrency: "USD",
      seller: "/shops/7",
    },
    aggregateRating: { "@type": "AggregateRating", ratingValue: "4.4", reviewCount: "89" },
  };
  const json = {
    "@context": "http://schema.org/",
    "@graph": [product, { "@id": "#acme", name: "Acme" }, {
      "@type": "BreadcrumbList",
      itemListElement: [{ name: "Home" }],
    }],
  };
  const html = `<script src="a.js"></script><script type="application/ld+json">${
    JSON.stringify(json)
  }</script>`;
  assert.deepEqual(untyped(await readDocument(html, "application/ld+json")), [
    "Mac & Cheese | description | Rich. Ready in 5 minutes.",
    "Mac & Cheese | brand | Acme",
    "Mac & Cheese | diagram | https://example.com/a.png",
    "Mac & Cheese | offers | _",
    "_ | price | $4.50",
    "Mac & Cheese | aggregate rating | 4.4",
    "Mac & Cheese | review count | 89",
  ]);
  const pay = { "@type": "QuantitativeValue", minValue: 40, maxValue: 50, unitText: "HOUR" };
  assert.deepEqual(
    lines(
      await page({
        "@type": "JobPosting",
        title: "Baker",
        baseSalary: { "@type": "MonetaryAmount", currency: "USD", value: pay },
      }),
    ),
    ["Baker | instance of | job posting", "Baker | base salary | $40 to $50 per hour"],
  );
  const step = (position, text) => ({ "@type": "HowToStep", position, text });
  const section = (name, ...itemListElement) => ({
    "@type": "HowToSection",
    name,
    itemListElement,
  });
  assert.deepEqual(
    lines(
      await page({
        name: "Tea",
        step: [section("A", step(2, "Pour."), step(1, "Boil.")), section("B", step(1, "Wait."))],
      }),
    ),
    ["Tea | step | Boil.", "Tea | step | Pour.", "Tea | step | Wait."],
  );
});

Deno.test("JSON-LD is read without fetching anything", async () => {
  const bo = { name: "Bo", boss: { name: "Al" } };
  const context = { "@vocab": "urn:v:", boss: "urn:v:manager" };
  assert.deepEqual(lines(await page({ "@context": context, ...bo })), ["Bo | manager | Al"]);
  await assert.rejects(
    page({ "@context": "https://context.invalid/a", ...bo }),
    /remote contexts are not fetched/,
  );
});

const WIKIDATA = "http://www.wikidata.org/";
const PREFIXES = Object.entries({
  "": "http://example.org/",
  rdfs: "http://www.w3.org/2000/01/rdf-schema#",
  xsd: "http://www.w3.org/2001/XMLSchema#",
  wikibase: "http://wikiba.se/ontology#",
  wd: `${WIKIDATA}entity/`,
  wdt: `${WIKIDATA}prop/direct/`,
  p: `${WIKIDATA}prop/`,
  ps: `${WIKIDATA}prop/statement/`,
  psv: `${WIKIDATA}prop/statement/value/`,
  pq: `${WIKIDATA}prop/qualifier/`,
}).map(([prefix, iri]) => `@prefix ${prefix}: <${iri}> .`).join(" ");
const turtle = (text, query) => readDocument(`${PREFIXES} ${text}`, "text/turtle", query);

Deno.test("RDF is read with its labels, language tags, types and lists", async () => {
  const text =
    `:Q1 rdfs:label "Hanbit"@en, "한빛"@ko ; :founded "1999-04-01Z"^^xsd:date ; :P7 1.5E3 ;
    :motto "Onward"@en, "앞으로"@ko ; :owner (:Ann :Bob) ; :depot [ :gate [ :width 5 ] ] .
    :P7 rdfs:label "capacity"@en .`;
  assert.deepEqual(lines(await turtle(text)).sort(), [
    "Hanbit | capacity | 1,500",
    "Hanbit | depot | _",
    "Hanbit | founded | April 1, 1999",
    "Hanbit | motto | Onward",
    "Hanbit | owner | Ann",
    "Hanbit | owner | Bob",
    "_ | gate | _",
    "_ | width | 5",
  ]);
  assert(lines(await turtle(text, { language: "ko" })).includes("한빛 | motto | 앞으로"));
  assert.equal(lines(await turtle("_:a :p _:b . _:b :p _:a ; :width 1 .")).length, 3);
  await assert.rejects(turtle("<a> <b> ."), /line 1/);
});

Deno.test("Wikidata's statements are read once, with ranks, precision and units", async () => {
  const input = await turtle(`
    wd:Q1 a wikibase:Item ; rdfs:label "Кит"@ru, "Kit Voss"@mul ; wdt:P19 wd:Q2 ; wdt:P54 wd:Q3 ;
      p:P54 [ ps:P54 wd:Q3 ; pq:P580 "2015-01-01T00:00:00Z"^^xsd:dateTime ] ;
      p:P569 [ ps:P569 "1990-03-01T00:00:00Z"^^xsd:dateTime ; psv:P569 [ wikibase:timePrecision 10 ] ],
        [ ps:P569 "1991-05-06T00:00:00Z"^^xsd:dateTime ; wikibase:rank wikibase:DeprecatedRank ] ;
      p:P2048 [ ps:P2048 +1.7 ], [ ps:P2048 +1.8 ; wikibase:rank wikibase:PreferredRank ;
        psv:P2048 [ wikibase:quantityAmount +1.8 ; wikibase:quantityUnit wd:Q11573 ] ] ;
      wdt:P22 <${WIKIDATA}.well-known/genid/abc> ; wdt:P106 wd:Q77 ; wdt:P214 "123" ; wdt:P999999 wd:Q2 .
    wd:Q2 rdfs:label "Oslo"@en . wd:Q3 rdfs:label "FC Porto"@en .
    wd:P19 rdfs:label "born at"@en ; wikibase:directClaim wdt:P19 .
    wd:P214 rdfs:label "VIAF ID"@en ; wikibase:propertyType wikibase:ExternalId .`);
  assert.deepEqual(lines(input), [
    "Kit Voss | born at | Oslo",
    "Kit Voss | member of sports team | FC Porto + start time | 2015",
    "Kit Voss | date of birth | March 1990",
    "Kit Voss | height | 1.8 metres",
  ]);
});

Deno.test("a knowledge base from Wikidata names its relations by their labels", () => {
  const knowledge = new Knowledge(
    graph(`Kit | ${WIKIDATA}prop/direct/P19 | Oslo; ${WIKIDATA}entity/P19 | rdfs:label | born in`),
  );
  assert.deepEqual(knowledge.labelsOf(0, 1), ["born in"]);
});

Deno.test("SPARQL results are read by their first column, or as triples", async () => {
  const results = (vars, ...rows) => {
    const term = (value) => ({ type: value.startsWith("http") ? "uri" : "literal", value });
    const bindings = rows.map((row) =>
      Object.fromEntries(row.map((value, at) => [vars[at], term(value)]))
    );
    return readDocument(
      JSON.stringify({ head: { vars }, results: { bindings } }),
      "application/sparql-results+json",
    );
  };
  const [kit, porto, ajax] = [1, 2, 3].map((id) => `${WIKIDATA}entity/Q${id}`);
  const table = await results(
    ["item", "itemLabel", "team", "teamLabel", "since", "born", "teamCoach"],
    [kit, "Kit", porto, "Porto", "2015", "1990-03-04T00:00:00Z", "Al"],
    [kit, "Kit", ajax, "Ajax", "2019", "1990-03-04T00:00:00Z"],
  );
  assert.deepEqual(lines(table), [
    "Kit | team | Porto + since | 2015",
    "Kit | born | March 4, 1990",
    "Porto | coach | Al",
    "Kit | team | Ajax + since | 2019",
  ]);
  assert.deepEqual(
    lines(
      await results(["s", "p", "o"], ["http://example.org/Bo", "http://example.org/job", "pilot"]),
    ),
    ["Bo | job | pilot"],
  );
  await assert.rejects(results(["s"]), /has no rows/);
});

Deno.test("the language is the question's, or else that of the keys and names", () => {
  assert.equal(
    languageOfInput({ record: { name: "김지은", status: "in_transit", currency: "KRW" } }),
    "ko",
  );
  assert.equal(languageOfInput({ record: { name: "김지은" }, question: "Who is 김지은?" }), "en");
  assert.equal(
    languageOfInput({ record: { name: "Aero Kettle" }, question: "Aero Kettle 가격은?" }),
    "ko",
  );
});

Deno.test("input past a limit is refused", async () => {
  const nested = JSON.parse(`${'{"a":'.repeat(40)}1${"}".repeat(40)}`);
  for (
    const [input, message] of [
      [{ record: nested }, /nested over 32 deep/],
      [{ record: { a: Array(5_001).fill(1) } }, /over 5000 values/],
      [{ record: { id: 2 ** 62 } }, /send it as text/],
      [{ record: { a: "\0" } }, /NUL/],
      [{ record: { a: 1 }, triples: graph("a | b | c") }, /either triples or record/],
      [{}, /either triples or record/],
    ]
  ) assert.match(inputSchema.safeParse(input).error.message, message);
  await assert.rejects(
    turtle(`:a :b ${Array.from({ length: 2_001 }, (_, n) => n)} .`),
    /over 2000 facts/,
  );
});

Deno.test("random records and graphs lose no index, and every value can be spelled", () => {
  const random = randomStream(mixSeed(3));
  const pick = (items) => items[Math.floor(random() * items.length)];
  const some = (most, make) => Array.from({ length: 1 + Math.floor(random() * most) }, make);
  const keys =
    `name id order_id value amount unit currency min max price address city country lat lng
    rating best opens closes day position item itemListElement text url specs hours mon data date
    ratingValue @type @type @type @id @graph @value @reverse constructor 이름 -`.split(/\s+/);
  const leaves = [
    null,
    "",
    true,
    0,
    2,
    -1.5,
    1e21,
    1999,
    "USD",
    "kg",
    "HOUR",
    "US",
    "Bo",
    "#a",
    "09:00",
    "Monday",
    "Mo-Fr 09:00-17:00",
    "2027-01-08",
    "PT0S",
    "PostalAddress",
    "ListItem",
    "ItemList",
    "Role",
    "Rating",
    "PropertyValue",
    "QuantitativeValue",
    "ImageObject",
    "OpeningHoursSpecification",
  ];
  const object = (depth) => Object.fromEntries(some(6, () => [pick(keys), value(depth)]));
  const value = (depth) =>
    depth > 2 || random() < 0.65
      ? pick(leaves)
      : random() < 0.7
      ? object(depth + 1)
      : some(3, () => value(depth + 1));
  const nodes = ["_:a", "_:b", "_:c", "Bo"];
  const triple = () => ({
    subject: pick(nodes),
    predicate: pick(keys),
    object: pick(random() < 0.3 ? nodes : leaves),
  });
  for (let round = 0; round < 300; round++) {
    for (const input of [{ record: object(0) }, { triples: some(20, triple) }]) {
      assert.doesNotMatch(
        lines(input, pick(["en", "ko"])).join(),
        /undefined|NaN|\[object/,
        JSON.stringify(input),
      );
    }
  }
});
