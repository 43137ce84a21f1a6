// Trains a starter and writes it to a folder, by default fixtures/models.
//   deno run -A tests/recipes/relations/starter.ts extract-relations|classify-relation en|ko [FOLDER] [OPTIONS]
import { streamModelFile } from "../../../core/formats/model-file.ts";
import { tasks } from "../../../core/tasks/registry.ts";
import { scoreInMemory, trainInMemory } from "../../support/phases.ts";
import { drawOf, report } from "./corpora.ts";
import { starterCorpora } from "./starter-corpora.ts";

const OPTIONS = {
  "extract-relations-en": { threshold: 0.5, epochs: 7, batch_size: 32, vocabulary: 20_000 },
  "extract-relations-ko": { threshold: 0.5, epochs: 3.5, batch_size: 32, vocabulary: 28_000 },
  "classify-relation-en": { epochs: 4, vocabulary: 16_000 },
  "classify-relation-ko": { epochs: 6, vocabulary: 30_000 },
};

const [taskName, language, folder = "fixtures/models", given = "{}"] = Deno.args;
const [name, task] = [`${taskName}-${language}`, await tasks[taskName]()];
const corpora = await starterCorpora(taskName, language);
const isHeldOut = (example) => drawOf(example) < 0.04;
const examples = corpora.flatMap(({ examples, weight }) =>
  examples.flatMap((example) => isHeldOut(example) ? [] : Array(weight).fill(example))
);
const model = await trainInMemory(task, examples, {
  options: { ...OPTIONS[name], ...JSON.parse(given) },
});
await Deno.writeFile(
  `${folder}/${name}.safetensors`,
  ReadableStream.from(streamModelFile({ ...model, task: taskName, metrics: {} })),
);

const shown = taskName === "extract-relations"
  ? ["precision", "recall", "f1", "entity_f1"]
  : ["micro_f1"];
for (const { name: corpus, examples } of corpora) {
  report(
    { name, held_out_of: corpus },
    await scoreInMemory(task, model, examples.filter(isHeldOut)),
    ...shown,
  );
}
