// The guesser's phase, and what a job keeps of its base.
import assert from "node:assert/strict";
import { graphToText } from "../../../core/tasks/graph-to-text/index.ts";
import { TINY } from "../../support/made-up-graphs.ts";
import { trainInMemory } from "../../support/phases.ts";
import { graph } from "./support.ts";

const rows = (predicates, say) =>
  Array.from({ length: 150 }, (_, n) => {
    const [subject, predicate] = [`Crate ${100 + n}`, predicates[n % predicates.length]];
    const object = `Depot ${"ABCDEFG"[n % 7]}x`;
    return { triples: [{ subject, predicate, object }], text: say(subject, predicate, object) };
  });
const ACTIVE = rows(["decanted into", "decanted from"], (s, p, o) => `${s} ${p} ${o}.`);
const options = { learn: "guesser" };

async function say(model, text) {
  const predictor = model ? await graphToText.load(model) : graphToText.builtIn.rules;
  const [output] = await predictor.predict([{ triples: graph(text) }]);
  predictor.close();
  return output.text;
}

Deno.test("the guesser learns a verb's voice, and lends it to predicates that it has not seen", async () => {
  const unseen = "Vat 2 | decantedThrough | Pipe Kx";
  const model = await trainInMemory(graphToText, ACTIVE, { options });
  assert.equal(await say(undefined, unseen), "Vat 2 was decanted through Pipe Kx.");
  assert.equal(await say(model, unseen), "Vat 2 decanted through Pipe Kx.");
  assert.deepEqual(Object.keys(model.tensors), ["guesser"]);

  const sliced = await trainInMemory(graphToText, ACTIVE, { options, reopen: true });
  assert.deepEqual(await sliced.tensors.guesser.read(), await model.tensors.guesser.read());
});

Deno.test("the guesser learns a Korean verb's particle from running text", async () => {
  const examples = rows(["항구"], (s, _, o) => `${s} 화물선은 어제 ${o} 부두에 계류했다.`);
  const model = await trainInMemory(graphToText, examples, { options });
  assert.equal(await say(undefined, "한별호 | 계류한다 | 여수항"), "한별호는 여수항을 계류한다.");
  assert.equal(await say(model, "한별호 | 계류한다 | 여수항"), "한별호는 여수항에 계류한다.");
});

Deno.test("a job keeps the part of its base that it does not learn", async () => {
  const guesser = await trainInMemory(graphToText, ACTIVE, { options });
  const waiting = rows(["depot"], (s, _, o) => `${s} waits at ${o}.`);
  const both = await trainInMemory(graphToText, waiting, {
    base: guesser,
    options: { ...TINY, max_steps: 30 },
  });
  const again = await trainInMemory(graphToText, ACTIVE, { base: both, options });
  for (const model of [both, again]) {
    assert.equal(await say(model, "Crate 9 | depot | Dock Z"), "Crate 9 waits at Dock Z.");
    assert.equal(
      await say(model, "Vat 2 | decantedThrough | Pipe Kx"),
      "Vat 2 decanted through Pipe Kx.",
    );
  }
});

Deno.test("texts that show no wording fail the guesser's job", async () => {
  const silent = rows(["depot"], () => "Nothing to see.");
  await assert.rejects(trainInMemory(graphToText, silent, { options }), /none of 100 texts shows/);
});
