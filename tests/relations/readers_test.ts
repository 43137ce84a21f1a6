import assert from "node:assert/strict";
import { readCorpus } from "../../core/formats/corpus.ts";
import { readWordVectors } from "../../core/formats/word-vectors.ts";
import { readWeight } from "../../core/nn/weights.ts";
import { FORMATS } from "./formats.ts";

function bytesOf(content, size = 7) {
  const bytes = new TextEncoder().encode(
    typeof content === "string" ? content : JSON.stringify(content, null, 1),
  );
  const count = Math.ceil(bytes.length / size);
  return ReadableStream.from(
    Array.from({ length: count }, (_, i) => bytes.slice(i * size, (i + 1) * size)),
  );
}

async function read(kind, content, filename?, options?) {
  const rows = (await Array.fromAsync(readCorpus(kind, bytesOf(content), filename, options)))
    .flat();
  return {
    examples: rows.flatMap((row) => row.example ?? []),
    skipped: rows.filter((row) => row.reason),
  };
}

const nameIn = (text) => ({ start, end, type }) =>
  text.slice(start, end) + (type ? `/${type}` : "");
const factsOf = ({ text, entities, relations }) =>
  relations.map(({ head, label, tail }) =>
    `${nameIn(text)(entities[head])} ${label} ${nameIn(text)(entities[tail])}`
  );

for (const [name, [content, fact]] of Object.entries(FORMATS)) {
  Deno.test(`relations are read from ${name}`, async () => {
    const { examples, skipped } = await read("relations", content);
    assert.deepEqual([examples.flatMap(factsOf), skipped], [[fact], []]);
    assert.equal(examples[0].partial === undefined, name === "SpERT");
  });
}

Deno.test("facts by their names are read alike from JSON and from a table", async () => {
  const [english, korean] = [
    "Ida left New\nYork for YORK, and Ida stayed.",
    "이다는 여수에서 산다.",
  ];
  const row = (text, ...facts) => ({
    text,
    triples: facts.map(([subject, predicate, object]) => ({ subject, predicate, object })),
  });
  const json = await read("relations", [
    row(english, ["Ida", "left", "New York"], ["Ida", "in", "york"]),
    row(korean, ["이다", "in", "여수"]),
    row("Rain."),
    row("Ida left.", ["Ida", "left", "Oslo"]),
  ]);
  const table = await read(
    "relations",
    `Facts\nText;Subject;Relation;Object\n"${english}";Ida;left;New York\n;Ida;in;york\n` +
      `${korean};이다;in;여수\nRain.;;;\nIda left.;Ida;left;Oslo\n`,
  );
  assert.deepEqual(json.examples.map(factsOf), [
    ["Ida left New\nYork", "Ida in YORK"],
    ["이다 in 여수"],
    [],
  ]);
  assert.deepEqual(table.examples, json.examples);
  for (const { skipped } of [json, table]) {
    assert.deepEqual(skipped.map(({ reason }) => reason), ['"Oslo" is not in the text']);
  }
});

Deno.test("DocRED's facts go on the mentions in their evidence, under the names given", async () => {
  const mention = (name, sent_id, at, type) => ({ name, sent_id, pos: [at, at + 1], type });
  const { examples: [example] } = await read(
    "relations",
    [{
      sents: [["Ida", "saw", "Bergen", "."], ["Ida", "was", "born", "in", "Bergen", "."]],
      vertexSet: [[mention("Ida", 0, 0, "PER"), mention("Ida", 1, 0, "PER")], [
        mention("Bergen", 0, 2, "LOC"),
        mention("Bergen", 1, 4, "LOC"),
      ]],
      labels: [{ h: 0, t: 1, r: "P19", evidence: [1] }],
    }],
    undefined,
    { rename: { P19: "born in", LOC: "PLACE" } },
  );
  assert.deepEqual(factsOf(example), ["Ida/PER born in Bergen/PLACE"]);
  const [{ head, evidence }] = example.relations;
  assert.deepEqual(evidence.map(nameIn(example.text)), ["Ida was born in Bergen."]);
  assert.equal(example.entities[head].start, evidence[0].start);
});

Deno.test("KLUE-NER gives entities, and says nothing of relations", async () => {
  const { examples, skipped } = await read(
    "relations",
    "## c\n김\tB-PS\n \tI-PS\n온\tI-PS\n은\tO\n \tO\n셋\tB-QT\n\n가\t?\n",
  );
  assert.deepEqual(examples[0].entities.map(nameIn(examples[0].text)), ["김 온/PER", "셋/NOH"]);
  assert.deepEqual([examples[0].partial, skipped[0].line], [["relations"], 9]);
});

Deno.test("bad rows of relations are skipped, each with its line and its fault", async () => {
  const row = (entities, relations = []) => JSON.stringify({ text: "😀 Ida", entities, relations });
  const rows = [
    [row([{ start: 3, end: 6 }])],
    [row([{ start: 3, end: 7 }]), /entities\[0\]: ends at 7/],
    [row([{ start: 1, end: 6 }]), /cuts a character/],
    [
      row([{ start: 3, end: 6 }], [{ head: 0, tail: 1, label: "x" }]),
      /relations\[0\]: head and tail/,
    ],
    [row([null], [null]), /entities\[0\]/],
    [
      '{"tokens": ["a"], "entities": [{"type": "X", "start": 0, "end": 2}], "relations": []}',
      /tokens 0 to 2/,
    ],
    ['{"tokens": 3}', /as SpERT, tokens/],
  ];
  const { examples, skipped } = await read("relations", rows.map(([text]) => text).join("\n"));
  assert.deepEqual([examples.length, skipped.map(({ line }) => line)], [1, [2, 3, 4, 5, 6, 7]]);
  for (const { line, reason } of skipped) assert.match(reason, rows[line - 1][1]);
  await assert.rejects(
    read("relations", `[${rows[0][0]},\n{"text": "a]}`),
    /line 2: the JSON array is cut short/,
  );
  await assert.rejects(
    read("relations", '1\t"<e1>a</e1> <e2>b</e2>"\n2\t"<e1>a</e1> <e2>b</e2>"\n'),
    /holds no label/,
  );
});

Deno.test("triples are the same from JSON Lines, a table, Turtle and N-Triples", async () => {
  const triple = {
    subject: "http://e.org/ida",
    predicate: "http://e.org/motto",
    object: 'Go, "now"',
  };
  for (
    const content of [
      JSON.stringify(triple),
      'Facts\nHead;Relation;Tail\nhttp://e.org/ida;http://e.org/motto;"Go, ""now"""\n\n',
      '# Saved today\n# 1 row\nsubject,predicate,object\nhttp://e.org/ida,http://e.org/motto,"Go, ""now"""',
      '# Facts\n@prefix : <http://e.org/> .\n:ida :motto """Go, \\"now\\""""@en .',
      '<http://e.org/ida> <http://e.org/motto> "Go, \\"now\\"" .\n',
    ]
  ) assert.deepEqual(await read("triples", content), { examples: [triple], skipped: [] });
  await assert.rejects(
    read("triples", "@prefix : <http://e.org/> .\n:a :b :c .\n:a :b ."),
    /bad RDF.*line 3/,
  );
});

Deno.test("text is a paragraph a line, however it was wrapped, or a column", async () => {
  const texts = async (...file) => (await read("text", ...file)).examples.map(({ text }) => text);
  assert.deepEqual(await texts("Title\r\n\r\nIda lives,\r\nas ever, here.\r\n둘째 줄"), [
    "Title",
    "Ida lives, as ever, here.",
    "둘째 줄",
  ]);
  assert.deepEqual(await texts('id,text\n1,"a, b"\n', "notes.csv"), ["a, b"]);
});

Deno.test("word vectors are read with or without word2vec's header", async () => {
  for (const header of ["", "2 2\n"]) {
    const { tensors } = await readWordVectors(bytesOf(`${header}the 0.5 -1e-1 \n부산 2 3\n`));
    assert.deepEqual(await readWeight(tensors, "vectors"), Float32Array.of(0.5, -0.1, 2, 3));
  }
  for (const bad of ["b 1", "b 1 2 3", "b 1 x"]) {
    await assert.rejects(
      readWordVectors(bytesOf(`a 1 2\n${bad}\n`)),
      /line 2: expected a word and 2 numbers/,
    );
  }
});
