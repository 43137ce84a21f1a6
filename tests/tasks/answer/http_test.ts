import assert from "node:assert/strict";
import { streamModelFile } from "../../../core/formats/model-file.ts";
import { answer } from "../../../core/tasks/answer/index.ts";
import { tinyModel } from "../../pretrained/tiny.ts";
import { madeUp } from "../../../fixtures/recipes/reading/made-up.ts";
import { pathOf } from "../../support/process.ts";
import { assertProblem, jsonLines, KEY, testServer, tickToSuccess } from "../../support/server.ts";

Deno.test("answer through HTTP", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" });
  const { client } = server;
  const ask = (question, text, options, model?) =>
    client.predict("answer", { question, passages: [{ text }], options, model });
  const run = (started) => tickToSuccess(client, started);

  await t.step("the sample is answered from its table", async () => {
    const { answer: best, evidence, model } = await client.predict("answer", answer.sample);
    assert.deepEqual([best, evidence[0].text, model], [1, "Jeju | 13:15", "answer-en@1"]);
  });

  await t.step(
    "the scores reorder with the options, and a repeated one shares its own",
    async () => {
      const story = "Ann baked bread. Her brother Ted painted the fence green.";
      const options = ["bread", "the fence", "the door", "a ___"];
      const { scores, answer } = await ask("What did Ted paint?", story, options);
      assert.equal(answer, 1);
      const order = [2, 3, 1, 0];
      const moved = await ask("What did Ted paint?", story, order.map((at) => options[at]));
      assert.deepEqual([moved.answer, moved.scores], [2, order.map((at) => scores[at])]);
      const twice = await ask("What did Ted paint?", story, [...options, "the fence"]);
      assert.deepEqual([twice.scores[1], twice.scores[4]], [scores[1] / 2, scores[1] / 2]);
    },
  );

  await t.step("evidence at the end of a long passage counts", async () => {
    const text = `${"Fine. ".repeat(6_000)}Mina Park lives in Oslo.`;
    const result = await ask("Where does Mina live?", text, ["Bergen", "Oslo", "Rome"]);
    assert.deepEqual([result.answer, result.reduced], [1, true]);
    assert.equal(text.slice(result.evidence[0].start), "Mina Park lives in Oslo.");
  });

  await t.step("Korean is answered alike however it is composed, and offsets fit", async () => {
    const [question, text] = [
      "할머니가 시장에서 산 것은?",
      "😀 동생은 우산을 잃어버렸다. 할머니는 시장에서 고등어를 샀다.",
    ];
    const [composed, apart] = await Promise.all(
      ["NFC", "NFD"].map((form) =>
        ask(
          question.normalize(form),
          text.normalize(form),
          ["우산", "고등어", "연필"].map((word) => word.normalize(form)),
        )
      ),
    );
    assert.deepEqual([composed.answer, composed.model], [1, "answer-ko@1"]);
    assert.deepEqual(apart.scores, composed.scores);
    const [{ start, end }] = apart.evidence;
    assert.equal(
      text.normalize("NFD").slice(start, end).normalize(),
      "할머니는 시장에서 고등어를 샀다.",
    );
  });

  await t.step("bad input names its field, and odd input gets a sound answer", async () => {
    for (const bad of ["", " ", "a\0", "\ud83d", "<u>".repeat(17)]) {
      await assertProblem(ask("Who?", bad, ["a", "b"]), 422, /^passages\[0\].text:/);
      await assertProblem(ask("Who?", "Bo.", ["a", bad]), 422, /^options\[1\]:/);
    }
    await assertProblem(ask("Who?", "Bo.", ["a"]), 422, /^options:/);
    for (const odd of ["<p></p>", "?!", "___", "|||", "x".repeat(5_000)]) {
      const { scores } = await ask(odd, odd, [odd.slice(0, 2_000), "the"]);
      assert(Math.abs(scores[0] + scores[1] - 1) < 1e-9, odd);
    }
  });

  await t.step("a job continues a starter, and reports accuracy beside its baselines", async () => {
    await client.upload("quiz", jsonLines(madeUp("en", 100, 7)), { kind: "questions" });
    const request = { task: "answer", model: "mine", base: "answer-en", corpora: ["quiz"] };
    await run(client.train({ ...request, options: { max_steps: 10 } }));
    const { metrics } = await run(client.evaluate("mine", { corpus: "quiz" }));
    assert(
      metrics.accuracy_low > metrics.overlap && metrics.chance === 0.25 &&
        metrics.questions === 100,
    );
  });

  await t.step("an imported encoder-decoder answers and is scored as it is", async () => {
    const file = streamModelFile({ ...await tinyModel("bart"), metrics: {} });
    await client.uploadModel("bart", ReadableStream.from(file));
    assert.equal((await ask("Who?", "Bo.", ["Al", "Bo"], "bart")).model, "bart@1");
    const example = { question: "Who?", options: ["Al", "Bo"], answer: 0 };
    await client.upload("one", jsonLines([example]), { kind: "questions" });
    const { metrics } = await run(client.evaluate("bart", { corpus: "one" }));
    assert.deepEqual([metrics.questions, metrics.refused], [1, 0]);
  });

  await t.step("the command line marks the answer, and quotes its evidence", async () => {
    const child = new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", pathOf("cli/main.ts"), "answer", "Who rows?", "Al", "Bo", "-f", "-"],
      env: { IEUM_URL: server.url, IEUM_ADMIN_KEY: KEY },
      stdin: "piped",
      stdout: "piped",
    }).spawn();
    await new Blob(["Bo rows the boat. Later the tired Al naps."]).stream().pipeTo(child.stdin);
    const out = new TextDecoder().decode((await child.output()).stdout);
    assert.match(out, /^ {2}0\.\d+ {2}Al\n\* [01]\.\d+ {2}Bo\n> Bo rows the boat\.\n$/);
  });
});
