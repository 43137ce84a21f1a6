// Jobs on made-up corpora: from scratch, on from a starter, and on pretrained bases.
import assert from "node:assert/strict";
import { streamModelFile } from "../../../core/formats/model-file.ts";
import { tinyModel } from "../../pretrained/tiny.ts";
import { madeUpGraphs, TINY } from "../../support/made-up-graphs.ts";
import { testServer, uploadRows } from "../../support/server.ts";
import { assertMentions, graph } from "./support.ts";

const SHIPPING = Array.from({ length: 120 }, (_, n) => {
  const [crate, depot] = [`Crate ${100 + n}`, `Depot ${"ABCDEFG"[n % 7]}x`];
  return { triples: graph(`${crate} | depot | ${depot}`), text: `${crate} waits at ${depot}.` };
});

Deno.test("graph-to-text training", async (test) => {
  await using server = await testServer();
  const { client } = server;
  const train = async (request) =>
    client.finished(
      (await client.train({ task: "graph-to-text", promote: "always", ...request })).id,
    );
  const describe = (model, text) =>
    client.predict("graph-to-text", { model, triples: graph(text) });
  await uploadRows(client, "people", madeUpGraphs(200));
  await uploadRows(client, "shipping", SHIPPING);

  await test.step("from scratch, it learns the corpus's wording", async () => {
    const job = await train({
      model: "own",
      corpora: ["shipping"],
      options: { ...TINY, max_steps: 30 },
    });
    assert.equal(job.status, "succeeded", job.error);
    const { text, plain } = await describe("own", "Crate 9 | depot | Dock Z");
    assert.deepEqual([text, plain], ["Crate 9 waits at Dock Z.", []]);
  });

  await test.step("from the starter, it learns a predicate and keeps the others", async () => {
    const old = "Ada Lund | birthPlace | Tromsø; Ada Lund | birthDate | 1984-03-09";
    const options = { max_steps: 10, batch_size: 16 };
    const job = await train({ model: "more", base: "starter-en", corpora: ["shipping"], options });
    assert.equal(job.status, "succeeded", job.error);
    assert.equal(
      (await describe("more", "Crate 9 | depot | Dock Z")).text,
      "Crate 9 waits at Dock Z.",
    );
    assert.equal((await describe("more", old)).text, (await describe("starter-en", old)).text);
  });

  await test.step("more examples about the same subjects leave a wording open to new ones", async () => {
    const transfers = (start, count) =>
      Array.from({ length: count }, (_, index) => {
        const [player, club] = [`Kim ${"ABCDEFGH"[index % 8]}o`, `Rovers ${start + index}`];
        return {
          triples: graph(`${player} | club | ${club}`),
          text: `${player} plays for ${club}.`,
        };
      });
    for (const [rows, base] of [[transfers(0, 16)], [transfers(16, 80), "clubs"]]) {
      await uploadRows(client, "clubs", rows);
      await train({ model: "clubs", base, corpora: ["clubs"], options: { ...TINY, max_steps: 2 } });
      assert.equal(
        (await describe("clubs", "Ada Lund | club | Viking")).text,
        "Ada Lund plays for Viking.",
      );
    }
  });

  await test.step("texts that do not state their triples fail the job", async () => {
    const people = madeUpGraphs(60);
    await uploadRows(
      client,
      "shuffled",
      people.map(({ triples }, n) => ({ triples, text: SHIPPING[n].text })),
    );
    const job = await train({ model: "bad", corpora: ["shuffled"], options: TINY });
    assert.match(job.error, /only 0 of \d+ new texts state one of their own triples/);
  });

  for (const family of ["t5", "bart", "gpt2", "qwen3"]) {
    await test.step(`a ${family} base that babbles still yields every entity`, async () => {
      const file = streamModelFile({ ...await tinyModel(family), metrics: {} });
      await client.uploadModel(family, ReadableStream.from(file));
      const options = { max_steps: 2, batch_size: 2 };
      const job = await train({
        model: `on-${family}`,
        base: family,
        corpora: ["people"],
        options,
      });
      assert.equal(job.status, "succeeded", job.error);
      const given = "Özge Şahin | birthPlace | Łódź; Özge Şahin | employer | <b>x</b>";
      const result = await describe(`on-${family}`, given);
      assertMentions(result, graph(given));
      assert.deepEqual(result.plain, [0, 1]);
    });
  }
});
