// Trains a starter and writes it to a folder, by default fixtures/models.
//   deno run -A tests/recipes/relations/starter.ts extract-relations|classify-relation en|ko [FOLDER] [OPTIONS]
import { tasks } from "../../../core/tasks/registry.ts";
import { trainInMemory } from "../../support/phases.ts";
import { isHeldOut, saveStarter, starterCorpora } from "./starter-corpora.ts";

const OPTIONS = {
  "extract-relations-en": { threshold: 0.5, epochs: 2, batch_size: 32, vocabulary: 20_000 },
  "extract-relations-ko": { threshold: 0.5, epochs: 0.9, batch_size: 32, vocabulary: 28_000 },
  "classify-relation-en": { epochs: 1.5, vocabulary: 16_000 },
  "classify-relation-ko": { epochs: 2, vocabulary: 30_000 },
};

const [taskName, language, folder = "fixtures/models", given = "{}"] = Deno.args;
const [name, task] = [`${taskName}-${language}`, await tasks[taskName]()];
const corpora = await starterCorpora(taskName, language);
const examples = corpora.flatMap(({ examples, weight }) =>
  examples.flatMap((example) => isHeldOut(example) ? [] : Array(weight).fill(example))
);
const model = await trainInMemory(task, examples, {
  options: { ...OPTIONS[name], ...JSON.parse(given) },
});
await saveStarter(task, model, `${folder}/${name}.safetensors`, corpora);
