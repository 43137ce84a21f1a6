// What is learned from texts, and what is caught in them.
import assert from "node:assert/strict";
import { readCorpus } from "../../../core/formats/corpus.ts";
import { readFaults } from "../../../core/tasks/graph-to-text/faithfulness.ts";
import { readGraph } from "../../../core/tasks/graph-to-text/graph/graph.ts";
import { LANGUAGES } from "../../../core/tasks/graph-to-text/wording/languages.ts";
import { align } from "../../../core/tasks/graph-to-text/learning/align.ts";
import { emptyLexicon } from "../../../core/tasks/graph-to-text/learning/lexicon.ts";
import { pairsOf } from "../../../core/tasks/graph-to-text/learning/pairs.ts";
import { survey } from "../../../core/tasks/graph-to-text/learning/survey.ts";
import { ReadBack } from "../../../core/tasks/graph-to-text/pretrained/read-back.ts";
import { frameOf } from "../../../core/tasks/graph-to-text/wording/discourse.ts";
import { Licences } from "../../../core/tasks/graph-to-text/wording/licences.ts";
import { graph } from "./support.ts";

const { en, ko } = LANGUAGES;
const [english, korean] = [await en.reader(), await ko.reader()];
const facts = (text) => readGraph(graph(text));

function lexiconOf(examples) {
  const lexicon = emptyLexicon();
  for (const [triples, text] of examples) {
    survey(lexicon, en, english, align(en, english, facts(triples), text), () => 0.5);
  }
  return lexicon;
}

const repeated = (count, example) =>
  Array.from({ length: count }, (_, n) => example(`Zor${"abcdefgh"[n % 8]}ko`));

Deno.test("a clause's link is put back as the entity that it stands for", () => {
  const framesIn = (language, reader, triples, text) =>
    align(language, reader, facts(triples), text).clauses.map((clause) =>
      frameOf(clause).join(" ")
    );
  assert.deepEqual(
    framesIn(
      en,
      english,
      "Bo_Chen | birthPlace | Tromsø; Tromsø | mayor | Ada Lund; Bo_Chen | birthDate | 1990-05-04",
      "Bo Chen was born in Tromso, whose mayor is Ada Lund. He was born on the 4th of May 1990.",
    ),
    ["<s> was born in <o>", "<s> 's mayor is <o>", "<s> was born on <o>"],
  );
  assert.deepEqual(
    framesIn(
      ko,
      korean,
      "민수 | 출생지 | 부산; 민수 | 직업 | 의사",
      "민수는 부산에서 태어났으며 직업은 의사입니다.",
    ),
    ["<s> -은 <o> -에서 태어났다", "<s> -의 직업 -은 <o> -이다"],
  );
});

Deno.test("a frame that adds a fact or reverses one gets no licence", () => {
  const licences = new Licences(
    en,
    lexiconOf([
      ...repeated(40, (name) => [`${name} | moulder | Acme`, `${name} is made by Acme.`]),
      ...repeated(4, (name) => [`${name} | moulder | Acme`, `${name} is a gadget made by Acme.`]),
      ...repeated(4, (name) => [`${name} | moulder | Acme`, `Acme is made by ${name}.`]),
      ...repeated(4, (name) => [`${name} | moulder | Acme`, `${name} is built by Acme.`]),
    ]),
  );
  const allows = (subject, frame) => {
    const given = facts(`${subject} | moulder | Acme`);
    return licences.frames(given[0], licences.cast(given)).get("clause").walk(frame.split(" "))
      ?.isEnd === true;
  };
  assert(allows("Zorako", "<s> is made by <o>") && allows("Stranger", "<s> is made by <o>"));
  assert(allows("Zorako", "<s> is built by <o>") && !allows("Stranger", "<s> is built by <o>"));
  assert(!allows("Zorako", "<s> is a gadget made by <o>"));
  assert(!allows("Zorako", "<o> is made by <s>"));
});

Deno.test("a frame learned of a few things is not lent to others that the lexicon can word", () => {
  const licences = new Licences(
    en,
    lexiconOf(repeated(60, (name) => [`${name} | maker | Acme`, `${name} is built by Acme.`])),
  );
  const [known, stranger] = ["Zorako", "Stranger"].map((subject) => {
    const given = facts(`${subject} | maker | Acme`);
    return licences.frames(given[0], licences.cast(given));
  });
  assert(known !== undefined && stranger === undefined);
});

Deno.test("omitted entities and invented names and numbers are found", () => {
  const given = facts("Bo Chen | birthPlace | Oslo; Bo Chen | employer | Acme");
  const { omitted, invented } = readFaults(
    en,
    english,
    "Bo Chen was born in Oslo, Norway in 1990.",
    given,
  );
  assert.deepEqual([omitted.map(({ source }) => source), invented], [["Acme"], ["Norway", "1990"]]);
});

Deno.test("reading back catches a reversed or a wrong relation", () => {
  const readBack = new ReadBack(
    en,
    english,
    lexiconOf([
      ...repeated(8, (name) => [`${name} | birthPlace | Oslo`, `${name} was born in Oslo.`]),
      ...repeated(8, (name) => [`${name} | deathPlace | Oslo`, `${name} died in Oslo.`]),
    ]),
  );
  const isWrong = (triples, text) => readBack.read(text, facts(triples)).isWrong;
  const life = "Bo | birthPlace | Lima; Bo | deathPlace | Rome";
  assert(!isWrong(life, "Bo was born in Lima and died in Rome."));
  assert(isWrong(life, "Bo was born in Rome and died in Lima."));
  assert(!isWrong("Bo | reportsTo | Ann", "Bo reports to Ann."));
  assert(isWrong("Bo | reportsTo | Ann", "Ann reports to Bo."));
  assert(!isWrong("Bo | tutor | Ann", "Ann is the tutor of Bo."));
  assert(isWrong("Bo | tutor | Ann", "Bo is the tutor of Ann."));
  assert(isWrong("Orn | leader | Ann", "Orn is the leader of Ann."));
  assert(isWrong("Bo | birthPlace | Lima", "Bo is a baker born in Lima."));
  assert(isWrong("Bo | follows | Al; Al | follows | Cy", "Bo follows Al and Cy."));
  assert.equal(readBack.read("Bo likes Ann.", facts("Bo | tutor | Ann")).doubts, 1);
});

Deno.test("RevRE cuts a document to its evidence, and trims or drops what states more", () => {
  const text =
    "It rained. Bo Chen, a baker of note, was born in Oslo in 1990. Acme, like Bo Chen, hates Lima.";
  const span = (part) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length });
  const [first, second] = [
    span("Bo Chen, a baker of note, was born in Oslo in 1990."),
    span("Acme, like Bo Chen, hates Lima."),
  ];
  const example = {
    text,
    entities: ["Bo Chen", "Oslo", "Lima"].map(span),
    relations: [
      { head: 0, tail: 1, label: "place of birth", evidence: [first] },
      { head: 0, tail: 2, label: "residence", evidence: [second] },
      { head: 1, tail: 2, label: "no_relation" },
    ],
  };
  const texts = (mode) => pairsOf(example, en, english, mode).map((pair) => pair.text);
  assert.deepEqual(texts("plain"), [first, second].map(({ start, end }) => text.slice(start, end)));
  assert.deepEqual(texts("trimmed"), ["Bo Chen was born in Oslo."]);
});

Deno.test("K2NLG, Rel2Text and AGENDA files are read", async () => {
  async function read(file) {
    const batches = await Array.fromAsync(readCorpus("graph-to-text", new Blob([file]).stream()));
    return batches.flat().map((row) => row.example ?? `${row.line}: ${row.reason}`);
  }
  const triple = [{ s: "민수", p: "직업(occupation)", o: "의사", Rep: true }, {
    s: "a",
    p: "b",
    o: "c",
    Rep: false,
  }];
  assert.deepEqual(await read(JSON.stringify({ id: 1, triple, Text: "민수는 의사다. " })), [
    { triples: graph("민수 | 직업(occupation) | 의사"), text: "민수는 의사다." },
  ]);
  const data = [{ in: "<head> A {b} <rel> owns <tail> C", out: "A {b} owns C." }, {
    in: "A",
    out: "A.",
  }];
  assert.deepEqual(await read(JSON.stringify({ data }, null, 1)), [
    { triples: graph("A {b} | owns | C"), text: "A {b} owns C." },
    '7: expected {"in": "<head> S <rel> P <tail> O", "out": sentence}',
  ]);
  const row = (links) =>
    `Title\tsieve ; sorting\t<method> <task>\t${links}\ta <method_0> -lrb- new -rrb- for <task_1> .\t0\n`;
  assert.deepEqual(await read(row("0 0 1") + row("0 0 5")), [
    { triples: graph("sieve | used for | sorting"), text: "a sieve ( new ) for sorting ." },
    "2: there is no entity 5",
  ]);
});
