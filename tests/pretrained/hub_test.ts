import assert from "node:assert/strict";
import type { ModelData } from "../../core/formats/model.ts";
import { complete } from "../../core/tasks/complete/index.ts";
import { embed } from "../../core/tasks/embed/index.ts";
import { rules } from "../../core/tasks/graph-to-text/describe.ts";
import { ENCODER_SOURCE } from "../../core/training/shared-encoder.ts";
import { runThrough } from "../../core/models/pretrained/filling.ts";
import { importFolder, importPhases, inspectHub } from "../../core/models/pretrained/import.ts";
import type { ImportRequest } from "../../core/models/pretrained/request.ts";
import { download, MULTILINGUAL } from "../../fixtures/recipes/hub.ts";

const ignore = Deno.env.get("IEUM_TEST_HUB") !== "1";
if (!ignore) Deno.env.delete("HF_HUB_OFFLINE");
const named = (name: string) => ignore ? `${name} (set IEUM_TEST_HUB=1 to download it)` : name;

async function fromHub(request: ImportRequest) {
  const { options } = await inspectHub(request);
  let model: ModelData = { config: {}, tensors: {} };
  for (const phase of importPhases) model = await runThrough(phase, model, { options });
  return model;
}

Deno.test(named("T5-small from the hub translates"), { ignore }, async () => {
  const completer = await complete.load(await fromHub({ source: "google-t5/t5-small" }));
  const results = await completer.predict([{
    text: "translate English to German: The house is small.",
  }]);
  assert.deepEqual(results, [{ text: "Das Haus ist klein.", stop: "end" }]);
  completer.close();
});

Deno.test(named("SmolLM2 from the hub answers through its chat template"), { ignore }, async () => {
  const completer = await complete.load(
    await fromHub({ source: "HuggingFaceTB/SmolLM2-135M-Instruct" }),
  );
  const [answer, chosen] = await completer.predict([
    { text: "What is the capital of France?" },
    { text: "The Louvre is a museum in", raw: true, choices: ["com", "Paris"] },
  ]);
  // After this sentence, ending and going on are nearly tied in f32, so rounding picks either.
  assert.match(answer.text, /^The capital of France is Paris\./);
  assert.equal(answer.stop, "end");
  assert.equal(chosen.text, "Paris");
  completer.close();
});

Deno.test(
  named("MiniLM from the hub, pruned to English, puts paraphrases together"),
  { ignore },
  async () => {
    const embedder = await embed.load(
      await fromHub({ source: "sentence-transformers/all-MiniLM-L6-v2", languages: ["en"] }),
    );
    const texts = [
      "The ferry leaves at noon.",
      "The boat departs at midday.",
      "She plays the cello.",
    ];
    const [first, ...others] = await embedder.predict(texts.map((text) => ({ text })));
    const [near, far] = others.map(({ embedding }) =>
      embedding.reduce((sum, x, i) => sum + x * first.embedding[i], 0)
    );
    assert.ok(near > 0.6 && far < 0.2, `${near}, ${far}`);
    embedder.close();
  },
);

Deno.test(named("the shared encoder finds a field in the other language"), { ignore }, async () => {
  const predictor = await embed.load(
    await importFolder(await download(MULTILINGUAL), ENCODER_SOURCE),
  );
  const library = { borrow: () => Promise.resolve({ predictor, [Symbol.dispose]() {} }) };
  const record = { name: "Harbour Inn", sauna: true, bicycles: false, rooms: 14 };
  const [yes, no] = await rules.predict(
    ["자전거 있어요?", "Is there a casino?"].map((question) => ({ record, question })),
    undefined,
    library,
  );
  assert.match(yes.text, /자전거/);
  assert.doesNotMatch(yes.text, /사우나|sauna|14/);
  assert.equal(no.answered, false);
  predictor.close();
});
