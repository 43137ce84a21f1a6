import assert from "node:assert/strict";
import { randomStream } from "../../core/compute/random.ts";
import { readRdf } from "../../core/formats/rdf.ts";
import { relationsExampleSchema } from "../../core/formats/relations/example.ts";
import { align } from "../../core/tasks/distant-supervision/align.ts";
import { Knowledge } from "../../core/tasks/distant-supervision/knowledge.ts";

const knowledge = new Knowledge(
  [
    "http://e.org/Q1 | http://e.org/P1 | http://e.org/New_York_(state)",
    "http://e.org/Q1 | http://www.w3.org/2000/01/rdf-schema#label | Ida Holm",
    "http://e.org/Q1 | http://www.w3.org/2004/02/skos/core#altLabel | Ida",
    "http://e.org/Q1 | http://www.w3.org/1999/02/22-rdf-syntax-ns#type | http://e.org/Person",
    "http://e.org/P1 | http://www.w3.org/2000/01/rdf-schema#label | lives in",
    "New York Times | staff | 52",
    "다온 | 출생지 | 여수",
    "다온 | 직장 | Acme",
  ].map((line) => line.split(" | ")).map(([subject, predicate, object]) => ({
    subject,
    predicate,
    object,
  })),
);

function aligned(text, ratio = 0) {
  const examples = align(knowledge, text, { ratio, positives: 0, negatives: 0 }, randomStream(1));
  return examples.map((example) => relationsExampleSchema.parse(example));
}

const factsIn = (text, ratio?) =>
  aligned(text, ratio).flatMap(({ text, entities, relations }) => {
    const name = (index) => text.slice(entities[index].start, entities[index].end);
    return relations.map(({ head, label, tail }) =>
      `${name(head)}|${label}|${name(tail)}`.normalize()
    );
  });

Deno.test("alignment finds whole names, by label or alias, within one sentence", () => {
  const cases = {
    "Ida Holm loves New  York.": ["Ida Holm|lives in|New  York"],
    "New York, said Ida, is Ida's home.": ["Ida|lives in|New York"],
    "Idaho is not New York. Ida left. New York stayed.": [],
    "Ida reads the New York Times, with its 52 pages.": ["New York Times|staff|52"],
    "The New York Times wrote of a B52, 52.5 and 3.52.": [],
    "Q1 is about New York.": [],
  };
  for (const [text, facts] of Object.entries(cases)) assert.deepEqual(factsIn(text), facts, text);
  const [{ entities: [ida] }] = aligned("Ida left New York.");
  assert.deepEqual(ida, { start: 0, end: 3, type: "Person", id: "http://e.org/Q1" });
});

Deno.test("a Korean name may be followed by particles, but not by another word", () => {
  const cases = {
    "다온은 여수에서는 유명하다.": ["다온|출생지|여수"],
    "다온의 고향은 여수였다.": ["다온|출생지|여수"],
    "다온이 Acme에 다닌다.": ["다온|직장|Acme"],
    "다온은 여수항과 신여수와 Acme코리아에 갔다.": [],
  };
  for (const [text, facts] of Object.entries(cases)) {
    for (const form of ["NFC", "NFD"]) assert.deepEqual(factsIn(text.normalize(form)), facts, text);
  }
});

Deno.test("unrelated pairs are sampled up to the ratio, and are never facts", () => {
  const facts = factsIn("Ida left New York. Ida met Acme. Acme met 52. ".repeat(10), 2);
  const unrelated = facts.filter((fact) => fact.includes("no_relation"));
  assert.deepEqual([facts.length, unrelated.length], [30, 20]);
  assert(
    unrelated.includes("New York|no_relation|Ida") &&
      !unrelated.includes("Ida|no_relation|New York"),
  );
});

Deno.test("by default, most negatives are unrelated pairs and not a fact's reverse", () => {
  const facts = factsIn("Ida left New York. ".repeat(30) + "Ida sued Acme. ".repeat(30), 1);
  const count = (pattern) => facts.filter((fact) => pattern.test(fact)).length;
  assert.deepEqual([count(/lives in/), count(/^New York\|no_relation/), count(/Acme/)], [
    30,
    10,
    20,
  ]);
});

Deno.test("a list of thousands of names gives examples within the limits", () => {
  assert.equal(factsIn("Ida, New York, ".repeat(3_000)).length, 30);
});

Deno.test("Wikidata's RDF gives a relation its English label, in any order of languages", async () => {
  const turtle = `@prefix wd: <http://www.wikidata.org/entity/> .
    @prefix wdt: <http://www.wikidata.org/prop/direct/> .
    @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    wd:Q1 wdt:P108 wd:Q2 ; rdfs:label "Ida Holm"@mul .
    wd:Q2 rdfs:label "Nordwerke"@de, "North Works"@en .
    wd:P108 rdfs:label "werkgever"@nl, "고용주"@ko, "employer"@en .`;
  const records = (await Array.fromAsync(readRdf(ReadableStream.from([turtle])))).flat();
  const wikidata = new Knowledge(records.map(({ value }) => value));
  for (const text of ["Ida Holm joined North Works.", "Ida Holm joined Nordwerke."]) {
    const quota = { ratio: 0, positives: 0, negatives: 0 };
    const [{ relations }] = align(wikidata, text, quota, randomStream(1));
    assert.deepEqual(relations.map(({ label }) => label), ["employer"]);
  }
});
