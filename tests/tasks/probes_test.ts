import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { exampleSchemas } from "../../core/formats/examples.ts";
import { readModelFile } from "../../core/formats/model-file.ts";
import { STARTERS } from "../../core/formats/starters.ts";
import { tasks } from "../../core/tasks/registry.ts";

const read = (file) => Deno.readTextFile(new URL(file, STARTERS));
const probeFiles = JSON.parse(await read("probes.json"));

for (const file of readdirSync(STARTERS).filter((file) => file.endsWith(".safetensors"))) {
  const name = file.replace(".safetensors", "");
  Deno.test(`${name} has probes, and knows enough of them to be judged by them`, async () => {
    const model = await readModelFile(await Deno.readFile(new URL(file, STARTERS)));
    const task = await tasks[model.task]();
    const { corpusKinds, evaluation } = await task.training();
    const probes = (await read(probeFiles[name])).trim().split("\n").map((line) =>
      JSON.parse(line)
    );
    for (const probe of probes) {
      assert(corpusKinds.some((kind) => exampleSchemas[kind].safeParse(probe).success));
    }
    const [predictor, marks] = [await task.load(model), []];
    await evaluation.tally(predictor, probes, marks).finally(() => predictor.close());
    const mean = marks.reduce((sum, { score }) => sum + score, 0) / marks.length;
    assert(marks.length >= 20 && mean > 0.4, `${mean} on ${marks.length}`);
  });
}
