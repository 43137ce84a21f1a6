import assert from "node:assert/strict";
import { readCorpus } from "../../core/formats/corpus.ts";
import { readWordVectors } from "../../core/formats/word-vectors.ts";
import { readWeight } from "../../core/nn/weights.ts";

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

const token = ["Ida", "-LRB-", "40", "-RRB-", "runs", "Fjord", "Air", "."];
const FORMATS = {
  "KLUE-RE, whose offsets are inclusive code points": [[{
    sentence: "😀 다온은 여수에 산다",
    subject_entity: { word: "다온", start_idx: 2, end_idx: 3, type: "PER" },
    object_entity: { word: "여수", start_idx: 6, end_idx: 7, type: "LOC" },
    label: "lives",
  }], "다온/PER lives 여수/LOC"],
  SpERT: [[{
    tokens: token,
    entities: [{ type: "Peop", start: 0, end: 1 }, { type: "Org", start: 5, end: 7 }],
    relations: [{ type: "Work_For", head: 0, tail: 1 }],
  }], "Ida/Peop Work_For Fjord Air/Org"],
  TACRED: [
    [{
      token,
      relation: "runs",
      subj_start: 0,
      subj_end: 0,
      subj_type: "P",
      obj_start: 5,
      obj_end: 6,
      obj_type: "O",
    }],
    "Ida/P runs Fjord Air/O",
  ],
  "OpenNRE by tokens": [
    JSON.stringify({ token, h: { pos: [0, 1] }, t: { pos: [5, 7] }, relation: "NA" }),
    "Ida no_relation Fjord Air",
  ],
  "OpenNRE by characters": [
    JSON.stringify({
      text: "Ida runs it",
      h: { pos: [0, 3] },
      t: { pos: [9, 11] },
      relation: "runs",
    }),
    "Ida runs it",
  ],
  "NYT's triple lists": [[{
    text: "Idaho aside , Ida is in Malmö .",
    triple_list: [["Ida", "/in", "Malmo"]],
  }], "Ida /in Malmö"],
  "NYT's manual file": [
    JSON.stringify({
      sentText: "Ida left Bergen .\r\n",
      entityMentions: [{ start: 0, text: "Ida", label: "PERSON" }],
      relationMentions: [{ em1Text: "Ida", em2Text: "Bergen", label: "None" }],
    }),
    "Ida/PERSON no_relation Bergen",
  ],
  SemEval: [
    '1\t"A <e1>leak</e1> from the "old" <e2>tap</e2>."\r\nCause-Effect(e2,e1)\r\nComment: x\r\n\r\n',
    "leak Cause-Effect(e2,e1) tap",
  ],
  "<e1> TSV with names": [
    "city\t다온_서점\t여수\t<e2>여수</e2>의 <e1>다온_서점</e1>이다.\r\n",
    "다온 서점 city 여수",
  ],
  "<e1> TSV with the label last": ["<e1>Ida</e1> left <e2>Bergen</e2>\tleft\n", "Ida left Bergen"],
  "kor-re-gold": [
    "다온_서점\t여수\tcity\t [[ _obj_ ]] 의  [[ 명소 ]] 인  [[ _sbj_ ]] 이다.\tcity1\tyes\n",
    "다온 서점 city 여수",
  ],
};

for (const [name, [content, fact]] of Object.entries(FORMATS)) {
  Deno.test(`relations are read from ${name}`, async () => {
    const { examples, skipped } = await read("relations", content);
    assert.deepEqual([examples.flatMap(factsOf), skipped], [[fact], []]);
    assert.equal(examples[0].partial === undefined, name === "SpERT");
  });
}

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
