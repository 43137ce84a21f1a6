// Real graphs and records, with the default models, through HTTP and through MCP.
import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { assertProblem, KEY, testServer } from "../../support/server.ts";
import { graph } from "./support.ts";

const ORDER = {
  order_id: 4418,
  status: "out_for_delivery",
  total: 129.5,
  currency: "USD",
  eta: "2027-01-08",
  delivered_at: null,
};
const offer = (price, more = {}) => ({ "@type": "Offer", price, priceCurrency: "USD", ...more });
const product = (name, offers) => ({
  record: { "@context": "https://schema.org", "@type": "Product", name, offers },
});
const triples = (text, more = {}) => ({ triples: graph(text), ...more });
const korean = (text) => triples(text, { language: "ko" });

/** Each input, and its text or a pattern for it. */
const CASES = [
  [
    triples(`Kit Voss | instance of | human; Kit Voss | given name | Kit
      Kit Voss | sex or gender | female; Kit Voss | occupation | editor
      Kit Voss | occupation | theologian; Kit Voss | educated at | Yale University
      Kit Voss | date of death | 1990-05-02`),
    "Kit Voss was an editor and theologian. She studied at Yale University and died on May 2, 1990.",
  ],
  [{
    triples: [{
      ...graph("Kit Voss | member of sports team | FC Porto")[0],
      qualifiers: { "start time": 2015, "end time": 2019 },
    }],
  }, "Kit Voss played for FC Porto from 2015 to 2019."],
  [
    triples("Ann | award received | Gold Pen; Ann | award received | Blue Quill"),
    /^Ann (has )?received (the )?Gold Pen and (the )?Blue Quill\.$/,
  ],
  [
    triples("Acme | language used | French; Acme | language used | Dutch"),
    "Acme uses French and Dutch.",
  ],
  [triples("Kit 4 | has part(s) | Bolt 2"), /^Kit 4 (includes|contains) Bolt 2\.$/],
  [
    triples("Elm Town | located in or next to body of water | Lake Orin"),
    /^Elm Town (is|lies) .*Lake Orin\.$/,
  ],
  [triples("Ann | escapedFrom | Cell 9"), "Ann escaped from Cell 9."],
  [triples("Ann | apologisedTo | Bo"), "Ann apologised to Bo."],
  [triples("Ann | paidWith | Visa"), "Ann paid with Visa."],
  [triples("Memo 3 | readBy | Ann"), /^Memo 3 (was|is) read by Ann\.$/],
  [triples("Ann | emails | Bo"), "Ann emails Bo."],
  [korean("봉준호 | educated at | 연세대학교"), "봉준호는 연세대학교에서 공부했다."],
  [korean("주문 7 | placedBy | 김지은"), /^[가-힣\d .]+$/],
  [korean("주문 7 | shippingAddress | 서울 중구"), "주문 7의 배송지는 서울 중구다."],
  [korean("주문 7 | eta | 2099-01-08"), "주문 7은 2099년 1월 8일에 도착할 예정이다."],
  [korean("지은 | family name | 김"), "지은의 성은 김이다."],
  [korean("김지은 | 주문 | 노트북"), "김지은은 노트북을 주문했다."],
  [triples("Ann Lee | order | Order 1042"), /^Ann Lee (placed|ordered) Order 1042\.$/],
  [
    korean("공고 7 | title | 백엔드 개발자"),
    /^공고 7의 (제목|공고명|직무명?)[은는] ‘?백엔드 개발자’?(이)?다\.$/,
  ],
  [korean("주문 7 | 지역 | 서울"), "주문 7의 지역은 서울이다."],
  [
    { triples: [{ subject: "상품 A", predicate: "땅콩 포함", object: true }] },
    "상품 A에는 땅콩이 포함되어 있다.",
  ],
  [korean("Acme | 본사 | 부산"), /^Acme.*부산에 본사를|^Acme의 본사는 부산/],
  [triples("Tim Cook | employer | Apple"), "Tim Cook works for Apple."],
  [triples("Order 9 | customer | Rice"), /\bRice\b/],
  [korean("상품 A | price | 25 dollars"), /25 dollars|25달러/],
  [triples("I | live in | Seoul"), "I live in Seoul."],
  [triples("You | owe | $20"), "You owe $20."],
  [triples("My shoes | arrive on | Friday"), "My shoes arrive on Friday."],
  [triples("Bo | occupation | NASA engineer"), "Bo is a NASA engineer."],
  [triples("Bo | occupation | FBI agent"), "Bo is an FBI agent."],
  [triples("Elm Town | inception | +1541-00-00T00:00:00Z"), /^Elm Town [a-z ]+ 1541\.$/],
  [triples("Bo | date of birth | 1952-03-11T00:00:00Z"), "Bo was born on March 11, 1952."],
  [triples("Bo | date of death | -0043-03-15"), /^Bo died on March 15, 4[34] BC\.$/],
  [triples("Stew | cookTime | PT1H30M"), /1 hour 30 minutes/],
  [
    { record: ORDER },
    "Order 4418 is out for delivery and should arrive on January 8, 2027. The total is $129.50.",
  ],
  [
    { record: ORDER, question: "When will it arrive?" },
    "Order 4418 should arrive on January 8, 2027.",
  ],
  [{ record: ORDER, question: "Can I return it?" }, ""],
  [
    product("Aero Kettle", offer(49.99, { availability: "https://schema.org/InStock" })),
    "Aero Kettle costs $49.99 and is in stock.",
  ],
  [
    product("Aero Kettle", [offer(10, { seller: "Acme" }), offer(99, { seller: "Bolt" })]),
    /first offer[^.]*(\$10[^.]*Acme|Acme[^.]*\$10)[^.]*\. [^.]*second offer[^.]*(\$99[^.]*Bolt|Bolt[^.]*\$99)/,
  ],
  [product("Mac &amp; Cheese", offer(4)), "Mac & Cheese costs $4."],
];

const WIKIDATA = `@prefix wd: <http://www.wikidata.org/entity/> .
  @prefix wdt: <http://www.wikidata.org/prop/direct/> . @prefix p: <http://www.wikidata.org/prop/> .
  @prefix ps: <http://www.wikidata.org/prop/statement/> . @prefix wikibase: <http://wikiba.se/ontology#> .
  @prefix pq: <http://www.wikidata.org/prop/qualifier/> . @prefix s: <http://www.wikidata.org/entity/statement/> .
  @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
  wd:Q900001 rdfs:label "Кит Восс"@ru, "Kit Voss"@mul ; wdt:P19 wd:Q900002 ; p:P54 s:Q900001-a ;
    wdt:P22 <http://www.wikidata.org/.well-known/genid/9f3c2ab41d> .
  s:Q900001-a ps:P54 wd:Q900003 ; pq:P580 "2015"^^xsd:gYear ; pq:P582 "2019"^^xsd:gYear .
  wd:Q900002 rdfs:label "Leeds"@en . wd:Q900003 rdfs:label "FC Porto"@en .
  wd:P19 rdfs:label "place of birth"@en ; wikibase:directClaim wdt:P19 .`;
const EXAMPLE = "@prefix : <http://example.org/> .";

Deno.test("real graphs and records", async (test) => {
  await using server = await testServer({ IEUM_WORKER: "off" });
  const describe = (input) => server.client.predict("graph-to-text", input);
  const sayTurtle = async (body) => {
    const headers = { "Content-Type": "text/turtle" };
    const response = await server.fetch("/v1/graph-to-text", { method: "POST", headers, body });
    return (await response.json()).text;
  };
  async function assertCases(say) {
    const wrong = [];
    for (const [input, wanted] of CASES) {
      const text = await say(input);
      if (typeof wanted === "string" ? text !== wanted : !wanted.test(text)) wrong.push(text);
    }
    assert.deepEqual(wrong, []);
  }

  await test.step("through HTTP", () => assertCases(async (input) => (await describe(input)).text));

  await test.step("through MCP", async () => {
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { Authorization: `Bearer ${KEY}` } };
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${server.url}/v1/mcp`), { requestInit }),
    );
    await using _ = { [Symbol.asyncDispose]: () => client.close() };
    await assertCases(async (input) => {
      const result = await client.callTool({ name: "graph-to-text", arguments: input });
      return result.structuredContent?.text ?? result.content[0].text;
    });
  });

  await test.step("Wikidata's Turtle shows no id, and its lists and blank nodes hold", async () => {
    assert.equal(
      await sayTurtle(WIKIDATA),
      "Kit Voss was born in Leeds and played for FC Porto from 2015 to 2019.",
    );
    assert.match(await sayTurtle(`${EXAMPLE} :Dusk :author ( :Ann :Bob ) .`), /by Ann and Bob\.$/);
    assert.match(
      await sayTurtle(
        `${EXAMPLE} :Bo :job [ :employer :Acme ; :salary 10 ], [ :employer :Bolt ; :salary 99 ] .`,
      ),
      /Acme[^]*\b10\b[^]*Bolt[^]*\b99\b|\b10\b[^]*Acme[^]*\b99\b[^]*Bolt/,
    );
  });

  await test.step("a fact with no words of its own is accounted for", async () => {
    const reasons = ({ unstated, fields }) =>
      Object.fromEntries(unstated.map(({ index, reason }) => [fields?.[index] ?? index, reason]));
    assert.deepEqual(reasons(await describe(CASES[0][0])), {
      0: "implied",
      1: "implied",
      2: "implied",
    });
    const record = { ...ORDER, password: "hunter2" };
    const asked = await describe({ record, question: "When will it arrive?" });
    assert.equal(asked.answered, true);
    assert.deepEqual(reasons(asked), {
      "/status": "not_asked",
      "/total": "not_asked",
      "/currency": "implied",
      "/delivered_at": "empty",
      "/password": "housekeeping",
    });
    assert.equal((await describe({ record, question: "What is the password?" })).answered, false);
    assert.equal((await describe({ record })).answered, undefined);
    assert.deepEqual((await describe(triples("Bo | employer | Acme; Bo | taunted | Al"))).guessed, [
      1,
    ]);
  });

  await test.step("the reader is you", async () => {
    const facts = "Ann Lee | employer | Acme; Ann Lee | email | ann@example.org";
    assert.equal(
      (await describe(triples(facts, { you: "Ann Lee" }))).text,
      "You work for Acme. Your email address is ann@example.org.",
    );
    assert.match(
      (await describe(triples("김지은 | 주문 | 노트북", { you: "김지은" }))).text,
      /^김지은 님은 /,
    );
  });

  await test.step("phrasings go by value, state several predicates, and are realised", async () => {
    const phrasings = [
      { predicate: "status", value: "OUT_FOR_DELIVERY", template: "{subject} is on the van" },
      { predicate: "status", template: "{subject} stands at {object}" },
      { predicate: "gift", value: true, template: "{subject} comes wrapped" },
      { predicate: "gift", value: false, template: "{subject} comes unwrapped" },
      { predicate: "total", with: ["eta"], template: "{subject} has {object} to pay by {eta}" },
    ];
    const say = async (record) => (await describe({ record, phrasings })).text;
    assert.equal(
      await say(ORDER),
      "Order 4418 is on the van and has $129.50 to pay by January 8, 2027.",
    );
    assert.equal(
      await say({ order_id: 7, status: "packed", gift: false }),
      "Order 7 stands at packed and comes unwrapped.",
    );
    const own = [{ predicate: "craft", template: "{subject} trains as a {object}" }];
    assert.equal(
      (await describe(triples("I | craft | engraver", { phrasings: own }))).text,
      "I train as an engraver.",
    );
    await assertProblem(
      describe({
        record: ORDER,
        phrasings: [{ predicate: "eta", template: "{subject} {object} {when}" }],
      }),
      422,
      /unknown slot \{when\}/,
    );
  });
});
