import assert from "node:assert/strict";
import { streamModelFile } from "../../../core/formats/model-file.ts";
import { HELD_OUT_BELOW } from "../../../core/store/examples.ts";
import { inputHashOf } from "../../../core/store/upload.ts";
import { tinyModel } from "../../pretrained/tiny.ts";
import { starterVectors } from "../../../fixtures/recipes/augmentation/support.ts";
import { pathOf } from "../../support/process.ts";
import { assertProblem, jsonLines, KEY, testServer } from "../../support/server.ts";

const TAB_FILE = "# Mock\tkor\n00000001-n\tkor:lemma\t침공\n00000001-n\tkor:lemma\t침입\n";

Deno.test("augmentation through the server", async (t) => {
  await using server = await testServer({}, { starters: null });
  const { client } = server;
  const store = (name, model) =>
    client.uploadModel(name, ReadableStream.from(streamModelFile({ metrics: {}, ...model })));
  const texts = async (input) =>
    (await client.predict("augment", input)).variants.map(({ text }) => text);
  const ieum = async (...args) => {
    const { stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", pathOf("cli/main.ts"), ...args],
      env: { IEUM_URL: server.url, IEUM_ADMIN_KEY: KEY, NO_PROXY: "127.0.0.1" },
    }).output();
    return new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
  };

  await t.step("says how to get what is missing, and names a bad field", async () => {
    const input = { text: "식당을 찾았다", method: "synonym" };
    await assertProblem(texts(input), 404, /ieum models import word-vectors-ko/);
    for (const language of ["ko", "en"]) {
      await store(`word-vectors-${language}`, await starterVectors(language));
    }
    await assertProblem(texts({ ...input, lexicons: ["mine"] }), 422, /ieum upload mine/);
    await assertProblem(texts({ ...input, protect: [{ start: 2, end: 99 }] }), 422, /protect/);
    await assertProblem(texts({ ...input, text: " " }), 422, /text/);
    const request = { text: "Hi.", from: "en", to: "ko" };
    await assertProblem(
      client.predict("translate", request),
      404,
      /ieum models import translate-en-ko/,
    );
  });

  await t.step("a downloaded lexicon serves at once, and no longer once deleted", async () => {
    await using mock = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      ({ url }) =>
        url.endsWith(".tab") ? new Response(TAB_FILE) : new Response("", { status: 404 }),
    );
    const source = `http://127.0.0.1:${mock.addr.port}/kor`;
    assert.match(await ieum("download-lexicon", "--source", source), /answered 404/);
    assert.match(await ieum("download-lexicon", "--source", `${source}.tab`), /2 links added/);
    assert.equal(
      await ieum(
        "augment",
        "침공을 막았다. 침입이 잦다.",
        "--method",
        "synonym",
        "--protect",
        "침입",
      ),
      "침입을 막았다. 침입이 잦다.\n",
    );
    await client.delete("corpora", "lexicon-ko");
    assert.match(await ieum("augment", "침공을 막았다", "--method", "synonym"), /^No word has/);
  });

  await t.step("variants stay out of validation, and so do their originals", async () => {
    const review = (noun, number) => ({
      text: `The ${noun} had ${number} hats.`,
      label: `${number % 2}`,
    });
    const numbers = Array.from({ length: 200 }, (_, number) => number);
    // Each review's variant is also a review, so some would be held-out ones.
    const reviews = ["doctor", "physician"].flatMap((noun) => numbers.map((n) => review(noun, n)));
    const kind = "labelled-text";
    const isHeldOut = (example) => inputHashOf({ kind }, example) < HELD_OUT_BELOW;
    await client.upload("reviews", jsonLines(reviews), { kind });
    const derive = (options) =>
      client.derive("varied", { method: "augment", corpora: ["reviews"], options });
    await assertProblem(derive({ method: "antonym" }), 422, /labels/);
    const job = await client.finished((await derive({ method: "embedding" })).id);
    assert.equal(job.status, "succeeded", job.error);

    const safe = numbers.filter((n) =>
      !isHeldOut(review("doctor", n)) && !isHeldOut(review("physician", n))
    );
    assert(safe.length < 195);
    const { data } = await client.examples("varied", { limit: 1_000 });
    assert.deepEqual(
      data.map(({ example }) => example),
      ["physician", "doctor"].flatMap((noun) => safe.map((n) => review(noun, n))),
    );
    assert.equal(new Set(data.map(({ split }) => split)).size, 1);
    const train = (corpora, validation) =>
      client.train({ task: "classify", model: "m", corpora, validation });
    await assertProblem(train(["reviews"], "varied"), 422, /synthetic/);
    await assertProblem(train(["varied"], "reviews"), 422, /varied holds variants of reviews/);
  });

  await t.step("the shared encoder becomes the filter, and then one for the language", async () => {
    const input = { text: "The doctor left.", method: "embedding", min_similarity: -1 };
    await store("shared-encoder", await tinyModel("bert"));
    assert.equal((await client.predict("augment", input)).filter, "shared-encoder@1");
    const long = { ...input, text: `${input.text} `.repeat(200) };
    assert.equal((await client.predict("augment", long)).filter, "word-vectors");
    await store("embed-en", await tinyModel("bert"));
    const { variants: [{ text, similarity }], filter } = await client.predict("augment", input);
    const [a, b] = (await client.predictAll("embed", [{ text: input.text }, { text }]))
      .map(({ embedding }) => embedding);
    const cosine = a.reduce((sum, x, i) => sum + x * b[i], 0) / Math.hypot(...a) / Math.hypot(...b);
    assert.equal(filter, "embed-en@1");
    assert(Math.abs(similarity - cosine) < 1e-3);
    assert.equal(
      (await client.predict("augment", { ...input, encoder: null })).filter,
      "word-vectors",
    );
  });

  await t.step("an imported model translates, and a job tunes it with adapters", async () => {
    await store("translate-en-de", await tinyModel("t5"));
    const { text } = await client.predict("translate", { text: "The ferry", from: "en", to: "de" });
    assert.equal(await ieum("translate", "The ferry", "--from", "en", "--to", "de"), `${text}\n`);
    const pairs = Array.from(
      { length: 60 },
      (_, n) => `ferry${"s".repeat(n % 30)} ${n < 30 ? "a" : "e"}\tnoon\n`,
    );
    await client.upload("pairs", pairs.join(""), { kind: "parallel" });
    const options = { from: "en", to: "de", max_steps: 3 };
    const request = {
      task: "translate",
      model: "tuned",
      corpora: ["pairs"],
      base: "translate-en-de",
      options,
    };
    const job = await client.finished((await client.train(request)).id);
    assert.equal(job.status, "succeeded", job.error);
    const other = client.predict("translate", {
      text: "noon",
      from: "de",
      to: "fr",
      model: "tuned",
    });
    await assertProblem(other, 422, /translates en to de and de to en/);
  });
});
