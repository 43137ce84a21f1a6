// Files as spreadsheets, chat logs and annotation tools save them.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { packTar } from "modern-tar";
import { readCorpus } from "../../core/formats/corpus.ts";
import { sheetRow, workbook, workbookOf } from "../support/workbook.ts";

async function read(kind, file, options = {}) {
  const upload = ReadableStream.from([Buffer.from(file)]);
  return (await Array.fromAsync(readCorpus(kind, upload, undefined, options))).flat();
}
const jsonLines = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");
const texts = async (file) => (await read("text", file)).map((row) => row.example.text);
const labels = async (file, options?) =>
  (await read("labelled-text", file, options)).map((row) =>
    row.example?.label ?? row.example?.labels ?? row.reason
  );
const facts = async (file) =>
  (await read("relations", file)).map(({ example, reason }) =>
    reason ?? example.relations.map(({ head, label, tail }) => {
      const [from, to] = [head, tail].map((place) => example.entities[place])
        .map(({ start, end, type }) => `${example.text.slice(start, end)}/${type}`);
      return `${from} ${label} ${to}`;
    })
  );

Deno.test("every sheet is read whatever its name, and a hidden one is reported", async () => {
  const names = ["Delivery", "Notice", "Source", "License"];
  const sheet = (name, state?) => (
    { name, state, rows: sheetRow(1, ["text", "label"]) + sheetRow(2, ["late", name]) }
  );
  const file = workbookOf([sheet("Old", "hidden"), ...names.map((name) => sheet(name))]);
  const [hidden, ...rows] = await read("labelled-text", file);
  assert.equal(hidden.file, "Old");
  assert.match(hidden.reason, /hidden/);
  assert.deepEqual(rows.map(({ example }) => example.label), names);

  const archive = await packTar([["NOTICE.txt", "By us"], ["notice.csv", "text,label\na,b"]]
    .map(([name, body]) => ({ header: { name, size: body.length }, body })));
  assert.deepEqual(await labels(archive), ["b"]);
});

Deno.test("cells are read as they are shown", async () => {
  const custom = { 164: "hh:mm:ss", 165: "00000", 166: "yyyy&quot;년&quot; m&quot;월 &amp;&quot;" };
  const cells = [
    [0, 0.1 + 0.2, "0.3"],
    [0, 8801234567890, "8801234567890"],
    [164, 34_210 / 86_400, "09:30:10"],
    [20, 9.5 / 24, "9:30"],
    [165, 1234, "01234"],
    [9, 0.15, "15%"],
    [3, 1234567, "1,234,567"],
    [14, 45_000, "2023-03-15"],
    [166, 45_000, "2023년 3월 &"],
  ];
  const styles = `<numFmts>${
    Object.entries(custom).map(([id, code]) => `<numFmt numFmtId="${id}" formatCode="${code}"/>`)
      .join("")
  }</numFmts><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs>${
    cells.map(([id]) => `<xf numFmtId="${id}"/>`).join("")
  }</cellXfs>`;
  const rows = sheetRow(1, ["text"]) +
    cells.map(([, value], i) =>
      `<row r="${i + 2}"><c r="A${i + 2}" s="${i}"${
        i % 2 ? ' t="n"><f>B1</f>' : ">"
      }<v>${value}</v></c></row>`
    ).join("");
  assert.deepEqual(await texts(workbookOf([{ rows }], styles)), cells.map((cell) => cell[2]));
});

Deno.test("a table of id and text gives its texts, with no file name to tell by", async () => {
  const sheet = sheetRow(1, ["id", "text"]) + sheetRow(2, [1, "a, b"]);
  const json = ['{"id": 1, "text": "a, b"}', '[{"url": "x", "Content": "a, b"}]'];
  for (const file of [workbook(sheet), 'id,text\r\n1,"a, b"\r\n', "ID\tText\n1\ta, b", ...json]) {
    assert.deepEqual(await texts(file), ["a, b"]);
  }
  const prose = ["Call, text, or write.", "We answer, always, in a day."];
  assert.deepEqual(await texts(prose.join("\n")), prose);
});

Deno.test("chat messages stay apart, and wrapped prose is joined", async () => {
  const chat = [
    "hey is anyone there",
    "my parcel was meant to come on monday and it still has not",
    "ok so,",
    "can i get a refund",
    "thanks",
  ];
  assert.deepEqual(await texts(chat.join("\n")), chat);
  assert.deepEqual(await texts(["Hi there", ...chat].join("\n")), ["Hi there", ...chat]);
  const prose = ["The ferry leaves the northern pier at dawn and", "returns by noon."];
  assert.deepEqual(await texts(prose.join("\n")), [prose.join(" ")]);
});

Deno.test("1 and 1.0 are one label, and joined labels get a message", async () => {
  const numbers = "text,label\na,1\nb,1.0\nc,1.10\n";
  assert.deepEqual(await labels(numbers), ["1", "1", "1.10"]);
  assert.deepEqual(await labels(numbers, { rename: { 1: "up" } }), ["up", "up", "1.10"]);

  const joined = 'text,label\na,"billing,bug"\nb,billing\nc,bug\n';
  await assert.rejects(labels(joined), /line 2: "billing,bug" joins the labels billing and bug/);
  assert.deepEqual(await labels(joined, { rename: { "billing,bug": "both" } }), [
    "both",
    "billing",
    "bug",
  ]);
  assert.deepEqual(await labels('text,label\na,"Food, drink"\nb,Food'), ["Food, drink", "Food"]);
});

Deno.test("Prodigy's rows count only if they were accepted", async () => {
  const rows = ["accept", "reject", "ignore"].map((answer) => ({
    text: "a",
    label: "bug",
    answer,
  }));
  const [kept, rejected, ignored, chosen] = await labels(
    jsonLines(...rows, { text: "b", accept: ["billing"], answer: "accept" }),
  );
  assert.deepEqual([kept, chosen], ["bug", "billing"]);
  assert.match(rejected, /"reject"/);
  assert.match(ignored, /"ignore"/);
  assert.deepEqual(await labels(jsonLines(...rows), { label_column: "answer" }), [
    "accept",
    "reject",
    "ignore",
  ]);

  const spans = [{ start: 0, end: 3, label: "PER" }, { start: 8, end: 12, label: "LOC" }];
  const relations = [{ head_span: spans[0], child_span: spans[1], label: "saw" }];
  const row = { text: "Ida saw Oslo", tokens: [], spans, relations };
  const found = await facts(jsonLines({ ...row, answer: "accept" }, { ...row, answer: "reject" }));
  assert.deepEqual(found[0], ["Ida/PER saw Oslo/LOC"]);
  assert.match(found[1], /"reject"/);
});

Deno.test("doccano's relations and labels are read, however it counts an emoji", async () => {
  const row = (before, shift, to_id = 4) => ({
    id: 1,
    text: `${before}Ida saw Oslo today`,
    entities: [
      { id: 9, label: "PER", start_offset: shift, end_offset: shift + 3 },
      { id: 4, label: "LOC", start_offset: shift + 8, end_offset: shift + 12 },
    ],
    relations: [{ id: 1, from_id: 9, to_id, type: "saw" }],
    Comments: [],
  });
  const found = await facts(jsonLines(row("", 0), row("😀 ", 2), row("😀 ", 3), row("", 0, 5)));
  assert.match(found.pop(), /entity 5/);
  assert.deepEqual(found, Array(3).fill(["Ida/PER saw Oslo/LOC"]));
  assert.deepEqual(
    await labels(
      jsonLines({ text: "a", label: ["bug"] }, { text: "b", label: ["bug", "billing"] }),
    ),
    ["bug", ["billing", "bug"]],
  );
});

Deno.test("doccano's entities alone say nothing of relations", async () => {
  const text = "😀 Ida saw Oslo";
  for (const key of ["label", "labels", "entities"]) {
    const rows = [[[2, 5, "PER"], [10, 14, "LOC"]], []].map((spans) => (
      { id: 1, text, [key]: spans, Comments: [] }
    ));
    const [{ example }, { reason }] = await read("relations", jsonLines(...rows));
    const entities = [{ start: 3, end: 6, type: "PER" }, { start: 11, end: 15, type: "LOC" }];
    assert.deepEqual(example, { text, entities, relations: [], partial: ["relations"] });
    assert.equal(reason, "nothing in it is annotated");
  }
});

Deno.test("Label Studio's export is read for its annotations, never its predictions", async () => {
  const choice = (name, more?) => ({
    result: [{ type: "choices", value: { choices: [name] } }],
    ...more,
  });
  const task = (...annotations) => (
    { id: 1, annotations, predictions: [choice("guess")], data: { ticket: "😀 Ida saw Oslo" } }
  );
  const found = await labels(JSON.stringify([
    task(choice("bug"), choice("bug")),
    task(choice("bug"), choice("billing", { ground_truth: true })),
    task(choice("bug"), choice("billing")),
    task(choice("bug", { was_cancelled: true })),
    task(),
  ]));
  assert.deepEqual(found.slice(0, 2), ["bug", "billing"]);
  assert.match(found[2], /different labels/);
  assert.deepEqual(found.slice(3), Array(2).fill("the task was skipped, or has no annotation yet"));

  const related = (direction) =>
    task({
      result: [
        { id: "a", type: "labels", value: { start: 2, end: 5, text: "Ida", labels: ["PER"] } },
        { id: "b", type: "labels", value: { start: 10, end: 14, text: "Oslo", labels: ["LOC"] } },
        { type: "relation", from_id: "a", to_id: "b", direction, labels: ["saw"] },
      ],
    });
  const [right, left] = ["Ida/PER saw Oslo/LOC", "Oslo/LOC saw Ida/PER"];
  assert.deepEqual(await facts(JSON.stringify(["right", "left", "bi"].map(related))), [[right], [
    left,
  ], [right, left]]);
});
