import assert from "node:assert/strict";
import { streamModelFile } from "../../core/formats/model-file.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import { jsonLines, testServer, tickToSuccess, tickUntilIdle } from "../support/server.ts";
import { tinyFolder } from "./tiny.ts";

const pooledBy = async (pooling_mode) =>
  importFolder(
    await tinyFolder("bert", {
      "modules.json": [{ path: "1_Pooling", type: "models.Pooling" }],
      "1_Pooling/config.json": { pooling_mode },
    }),
    { precision: "f32" },
  );

Deno.test("a tuned embedder puts a question nearest to its option", async () => {
  await using server = await testServer({ IEUM_WORKER: "off" }, { starters: null });
  const { client } = server;
  for (const mode of ["mean", "cls"]) {
    const file = streamModelFile({ ...await pooledBy(mode), metrics: {} });
    await client.uploadModel(mode, ReadableStream.from(file));
  }
  // The same questions are taught opposite answers, so no untrained encoder passes both.
  const train = async (base, flip) => {
    for (const [name, lengths] of [["taught", [1, 3, 5]], ["held", [2, 4, 6]]]) {
      const rows = ["m ", "n "].flatMap((word, at) =>
        lengths.map((times) => ({
          question: word.repeat(times).trim(),
          options: ["a", "b"],
          answer: at ^ flip,
        }))
      );
      await client.upload(`${name}-${flip}`, jsonLines(rows), { kind: "questions" });
    }
    return client.train({
      ...{ task: "embed", model: `${base}-${flip}`, base, promote: "always" },
      ...{ corpora: [`taught-${flip}`], validation: `held-${flip}` },
      options: { epochs: 150, batch_size: 6, learning_rate: 0.02, patience: 20 },
    });
  };
  for (const flip of [0, 1]) {
    assert.equal((await tickToSuccess(client, train("mean", flip))).metrics.accuracy, 1);
  }

  const { id } = await train("cls", 0);
  await tickUntilIdle(client);
  assert.match((await client.job(id)).error, /mean of its tokens/);
});
