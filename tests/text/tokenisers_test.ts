import assert from "node:assert/strict";
import { pruneSpec, tokensOfLanguages } from "../../core/text/tokenisers/prune.ts";
import { splitEntries } from "../../core/text/tokenisers/scored-tokens.ts";
import { parseSpec } from "../../core/text/tokenisers/spec.ts";
import { Tokeniser } from "../../core/text/tokenisers/tokeniser.ts";
import { wordListSpec } from "../../core/text/tokenisers/word-list.ts";

const read = (name: string) =>
  JSON.parse(
    Deno.readTextFileSync(new URL(`../pretrained/tiny/tokenisers/${name}.json`, import.meta.url)),
  );

for (const kind of ["unigram", "wordpiece", "byte_pairs", "split_pairs", "byte_fallback"]) {
  const spec = parseSpec(read(kind));
  const tokeniser = new Tokeniser(spec);

  Deno.test(`${kind} gives the ids and decodings that Hugging Face's tokenizers gives`, () => {
    for (const { text, ids, decoded } of read(`${kind}.expected`)) {
      assert.deepEqual(tokeniser.framed(tokeniser.ids(text)), ids, text);
      assert.equal(tokeniser.decode(ids), decoded);
    }
  });

  Deno.test(`${kind} offsets index the text as sent, composed or not`, () => {
    const composed = "😀  민수는 Café 부산 산다";
    for (const text of [composed, composed.normalize("NFD")]) {
      const tokens = tokeniser.tokenise(text);
      assert.deepEqual(tokens.map(({ id }) => id), tokeniser.ids(composed));
      const spans = tokens.map(({ start, end }) => text.slice(start, end));
      assert.ok(spans.every((span) => span.isWellFormed()));
      for (const { 0: word, index } of text.matchAll(/\S+/g)) {
        const inside = tokens.filter(({ start, end }) =>
          start < index + word.length && end > index
        );
        assert.deepEqual([inside[0].start, inside.at(-1)!.end], [index, index + word.length]);
      }
    }
  });

  Deno.test(`${kind} reads the spelling of a special token as text`, () => {
    const ids = tokeniser.ids([...tokeniser.special].map((id) => tokeniser.texts[id]).join(" "));
    assert.deepEqual(ids.filter((id) => tokeniser.special.has(id) && id !== tokeniser.unknown), []);
  });

  Deno.test(`${kind} pruned to a text or language cuts it as before, and still spells others`, () => {
    const [text, other] = ["The ferry leaves the harbour.", "민수는 부산에 산다."];
    for (const wanted of [tokeniser.ids(text), tokensOfLanguages(spec, ["en"])]) {
      const { spec: smaller, kept } = pruneSpec(spec, wanted);
      const pruned = new Tokeniser(smaller);
      assert.ok(kept.length <= tokeniser.texts.length);
      assert.deepEqual(
        pruned.framed(pruned.ids(text)).map((id) => kept[id]),
        tokeniser.framed(tokeniser.ids(text)),
      );
      assert.equal(pruned.decode(pruned.ids(other)).normalize(), other);
    }
  });
}

Deno.test("vocab.txt gives the ids of the tokenizer.json that has the same words", () => {
  const lines = Object.entries(read("wordpiece").model.vocab).sort((a, b) => a[1] - b[1]);
  const tokeniser = new Tokeniser(wordListSpec(lines.map(([word]) => `${word}\r\n`).join("")));
  for (const { text, ids } of read("wordpiece.expected")) {
    if (!text.includes("<mark>")) {
      assert.deepEqual(tokeniser.framed(tokeniser.ids(text)), ids, text);
    }
  }
  assert.throws(() => wordListSpec("a\nb\n"), /vocab.txt must have \[PAD\]/);
});

Deno.test("a Unigram vocabulary that is read in batches is the one that JSON.parse reads", () => {
  const spec = read("unigram");
  const awkward = ['"', "\\", '\\"', "]", "],[", '"vocab":[', "😀"];
  for (let n = 0; n < 3_000; n++) spec.model.vocab.push([awkward[n % 7] + n, -1 - n / 7]);
  const whole = new Tokeniser(parseSpec(spec));
  for (const indent of [0, 2]) {
    const { rest, batches } = splitEntries(
      new TextEncoder().encode(JSON.stringify(spec, null, indent)),
    );
    const all = [...batches!];
    assert.ok(all.length > 1);
    assert.deepEqual(all.flat(), spec.model.vocab);
    const split = new Tokeniser(parseSpec(JSON.parse(new TextDecoder().decode(rest))), all);
    assert.deepEqual(split.texts, whole.texts);
    assert.deepEqual(split.ids('the ],[4 "7 😀6'), whole.ids('the ],[4 "7 😀6'));
  }
});
