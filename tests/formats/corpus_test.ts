import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { readCorpus } from "../../core/formats/corpus.ts";
import { TooLarge, UnreadableFile } from "../../core/formats/errors.ts";
import { inputOf } from "../../core/formats/examples.ts";

const triples = [{ subject: "Café_Léon", predicate: "code", object: "007" }];
const examples = [{ triples, text: "Café Léon & Co: 007 😀" }, {
  triples,
  text: "코드는 007이다.",
}];
const lines = examples.map((example) => JSON.stringify(example));
const jsonLines = `${lines.join("\n")}\n`;
const xml = `<?xml version="1.0"?>
<benchmark><entries><entry category="Shop">
  <originaltripleset><otriple>not | this | one</otriple></originaltripleset>
  <modifiedtripleset><mtriple>Café_Léon | code | 007</mtriple></modifiedtripleset>
  <lex>Café Léon &amp; Co: 007 &#x1F600;</lex>
  <lex><template>not this</template><text><![CDATA[코드는 007이다.]]></text></lex>
</entry></entries></benchmark>`;

async function read(file: string | Uint8Array, pieceBytes = 65_536) {
  const bytes = Buffer.from(file);
  function* pieces() {
    for (let at = 0; at < bytes.length; at += pieceBytes) yield bytes.subarray(at, at + pieceBytes);
  }
  const batches = readCorpus("graph-to-text", ReadableStream.from(pieces()), "sample");
  const rows = (await Array.fromAsync(batches)).flat();
  return {
    examples: rows.flatMap((row) => "example" in row ? [row.example] : []),
    skipped: rows.filter((row) => "reason" in row),
  };
}

function tar(files: Record<string, string>) {
  return packTar(
    Object.entries(files)
      .map(([name, body]) => ({ header: { name, size: Buffer.byteLength(body) }, body })),
  );
}

const unreadable = (file: string | Uint8Array, cause: RegExp) =>
  assert.rejects(read(file), (error) => {
    assert.match((error as Error).message, cause);
    return error instanceof UnreadableFile;
  });

Deno.test("every way of saving a corpus gives the same examples, however it arrives", async () => {
  for (const text of [jsonLines, xml, JSON.stringify(examples, null, 2)]) {
    const archive = await tar({ "README.md": "# Notes", "a/._data": "\0\x05", "a/data": text });
    const forms = [
      text,
      `\uFEFF${text}`,
      `${text.replaceAll("\n", "\r\n")}\r\n \r\n`,
      text.replaceAll("\n", "\r").trim(),
      Buffer.from(`\uFEFF${text}`, "utf16le"),
      Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
      gzipSync(text),
      Buffer.concat([gzipSync(text.slice(0, 30)), gzipSync(text.slice(30))]),
      archive,
      gzipSync(archive),
    ];
    for (const form of forms) {
      for (const pieceBytes of [1, 7, 65_536]) {
        assert.deepEqual(await read(form, pieceBytes), { examples, skipped: [] });
      }
    }
  }
});

Deno.test("a bad row is skipped, and reported with its line and cause", async () => {
  const rows = [
    "Exported on Monday",
    lines[0],
    "",
    JSON.stringify({ triples, text: " " }),
    JSON.stringify({ triples: [{ ...triples[0], object: "a\0b" }], text: "x" }),
    `{"triples": ${JSON.stringify(triples)}, "text": "\\ud800"}`,
    JSON.stringify({ triples, text: "x".repeat(1_100_000) }),
    "[".repeat(100_000),
    lines[1],
  ];
  const result = await read(await tar({ "rows.jsonl": rows.join("\r\n") }), 999);
  assert.deepEqual(result.examples, examples);
  assert.deepEqual(result.skipped.map(({ line }) => line), [1, 4, 5, 6, 7, 8]);
  const causes = [
    /JSON/,
    /^text: .*blank/,
    /^triples\[0].object: .*NUL/,
    /surrogate/,
    /limit/,
    /JSON/,
  ];
  result.skipped.forEach(({ file, reason }, index) => {
    assert.equal(file, "rows.jsonl");
    assert.match(reason, causes[index]);
  });

  const more = "\n<entry><mtriple>a b c</mtriple><lex>x</lex></entry>\n<entry/></entries>";
  const { skipped } = await read(xml.replace("</entries>", more));
  assert.deepEqual(skipped.map(({ line }) => line), [8, 9]);
});

Deno.test("a file that cannot be read is refused with the cause", async () => {
  await unreadable("", /no graph-to-text example/);
  await unreadable("text,label\nfine,good\n", /line 1: not one whole JSON value/);
  await unreadable('{"text": "fine", "label": "good"}', /line 1: triples/);
  await unreadable("PK\x03\x04", /zip/);
  await unreadable(Buffer.from(lines[0], "latin1"), /not UTF-8/);
  await unreadable(xml.slice(0, -12), /line 7: bad XML: unclosed tag/);
  await unreadable("<a>".repeat(1_000), /nested/);
  await unreadable(`<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>`, /undefined entity/);
  await unreadable(`<a>${"x".repeat(2_000_000)}`, /limit/);
  await unreadable(await tar({ "good.jsonl": jsonLines, "bad.xml": "<a>" }), /^bad.xml in sample/);
});

Deno.test("an upload that is cut short is refused, not partly read", async () => {
  const archive = await tar({ a: jsonLines.repeat(20), b: jsonLines.repeat(20) });
  const packed = gzipSync(jsonLines.repeat(20));
  for (
    const file of [packed.subarray(0, -4), archive.subarray(0, 2_000), archive.subarray(0, -1_024)]
  ) {
    await unreadable(file, /cannot be read/);
  }
  const corrupt = gzipSync(archive);
  corrupt[corrupt.length - 6] ^= 1;
  await unreadable(corrupt, /cannot be read/);
});

Deno.test("an over-compressed file is refused", async () => {
  await assert.rejects(read(gzipSync(Buffer.alloc(64 * 2 ** 20, " "))), TooLarge);
});

Deno.test("an input is its triples, in any order or normal form, without the text", () => {
  const other = { subject: "a", predicate: "b", object: "c" };
  const decomposed = { ...triples[0], subject: triples[0].subject.normalize("NFD") };
  const input = inputOf("graph-to-text", { triples: [other, ...triples], text: "one" });
  assert.equal(inputOf("graph-to-text", { triples: [decomposed, other], text: "two" }), input);
  assert.notEqual(inputOf("graph-to-text", { triples, text: "one" }), input);
});
