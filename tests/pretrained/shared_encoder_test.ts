import assert from "node:assert/strict";
import { mock } from "node:test";
import OpenAI from "openai";
import { fetchEncoder } from "../../core/training/shared-encoder.ts";
import { provideEncoder } from "../../functions/_shared/encoder.ts";
import { assertProblem, eventually, KEY, testServer } from "../support/server.ts";
import { mockHub } from "./mock-hub.ts";
import { tinyFolder } from "./tiny.ts";

const TINY = { source: "acme/tiny", revision: "main" };

async function said(work) {
  const printed = mock.method(console, "error", () => {});
  await work().finally(() => printed.mock.restore());
  return printed.mock.calls.map((call) => call.arguments[0]);
}

Deno.test("the shared encoder", async (t) => {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  await using _ = await mockHub(await tinyFolder("xlm-roberta"));
  const { client, training } = server;
  const becomes = (state) => eventually(async () => (await client.health()).encoder === state);
  const provide = () => provideEncoder(training, () => training.drivers[0].run(), TINY);

  await t.step("offline, a start says so once and queues nothing", async () => {
    Deno.env.set("HF_HUB_OFFLINE", "1");
    const lines = await said(provide);
    Deno.env.delete("HF_HUB_OFFLINE");
    assert.equal(lines.length, 1);
    assert.match(lines[0], /HF_HUB_OFFLINE/);
    await becomes("absent");
    await assertProblem(client.predict("embed", { text: "a ferry" }), 404, /shared-encoder/);
  });

  await t.step("it counts as fetching while the hub is still being asked", async () => {
    const answered = Promise.withResolvers();
    await using slow = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      () => answered.promise,
    );
    const endpoint = Deno.env.get("HF_ENDPOINT");
    Deno.env.set("HF_ENDPOINT", `http://127.0.0.1:${slow.addr.port}`);
    const lines = said(provide);
    await becomes("fetching");
    answered.resolve(new Response(null, { status: 404 }));
    assert.match((await lines).join(), /without the shared encoder.*404/);
    Deno.env.set("HF_ENDPOINT", endpoint);
    await becomes("absent");
  });

  await t.step("starts share one job, and once it is done they say nothing", async () => {
    const jobs = await Promise.all([1, 2].map(() => fetchEncoder(training, TINY)));
    assert.equal(jobs[0].id, jobs[1].id);
    await becomes("fetching");
    assert.match((await said(provide)).join("\n"), new RegExp(`${jobs[0].id}.*\n.*is ready`));
    await becomes("ready");
    assert.deepEqual(await said(provide), []);
  });

  await t.step("it serves embed with no import, and OpenAI's client", async () => {
    const input = ["The ferry leaves at noon.", "민수는 부산에 산다"];
    const own = await Promise.all(input.map((text) => client.predict("embed", { text })));
    const { embeddings } = new OpenAI({ baseURL: `${server.url}/v1`, apiKey: KEY });
    // With no format, the client asks for base64 and decodes it.
    for (const encoding_format of [undefined, "float"]) {
      const { data, model, usage } = await embeddings
        .create({ model: "shared-encoder", input, encoding_format });
      assert.deepEqual([model, own[0].model], ["shared-encoder@1", "shared-encoder@1"]);
      assert.equal(usage.total_tokens, own[0].tokens + own[1].tokens);
      assert.deepEqual(data.map(({ index }) => index), [0, 1]);
      for (const { embedding, index } of data) {
        const raw = own[index].embedding;
        assert.ok(raw.every((x, at) => Math.abs(x / Math.hypot(...raw) - embedding[at]) < 1e-2));
      }
    }
    const refused = (fields) => embeddings.create({ model: "shared-encoder", input, ...fields });
    await assert.rejects(refused({ dimensions: 3 }), { status: 422 });
    await assert.rejects(refused({ input: [[1, 2]] }), { status: 422 });
    await assert.rejects(refused({ model: "text-embedding-3-small" }), { status: 404 });
  });
});
