/** The sentiment defaults on the shared encoder, in batches through HTTP. The client shares the cores. */
import { readModelFile } from "../../core/formats/model-file.ts";
import { SHARED_ENCODER } from "../../core/formats/names.ts";
import { examplesOf } from "../../fixtures/recipes/sentiment/corpora.ts";
import { fastestEach, table } from "./support/measure.ts";
import { serverWith, sharedEncoderFile } from "./support/pretrained.ts";

const [BATCHES, BATCH] = [7, 250];
const encoder = await readModelFile(await Deno.readFile(await sharedEncoderFile()));

const rows = [];
for (const threads of [1, 2]) {
  await using server = await serverWith({ [SHARED_ENCODER]: encoder }, {
    IEUM_THREADS: `${threads}`,
  });
  for (const [model, corpus] of [["classify-ko@2", "nsmc-test"], ["classify-en@2", "sst2-test"]]) {
    const inputs = (await examplesOf(corpus)).map(({ text }) => ({ text }));
    const batches = Array.from({ length: BATCHES }, () => inputs.splice(0, BATCH));
    const classify = (batch) => server.client.predictAll("classify", batch, model);
    const ms = await fastestEach(batches, classify, { runs: 2 });
    rows.push([model, threads, 1_000 * BATCHES * BATCH / ms]);
  }
}
table(["model", "threads", "reviews a second"], rows);
