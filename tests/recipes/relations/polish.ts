// The English extractor's second stage, after starter.ts: a short run in which most subjects of
// the templates are lists. The first stage sees a bare verb mostly after "not", and so doubts plurals.
//   deno run -A tests/recipes/relations/polish.ts [FOLDER]
import { readModelFile } from "../../../core/formats/model-file.ts";
import { extractRelations } from "../../../core/tasks/extract-relations/index.ts";
import { trainInMemory } from "../../support/phases.ts";
import { isHeldOut, saveStarter, starterCorpora } from "./starter-corpora.ts";

const [folder = "fixtures/models"] = Deno.args;
const base = await readModelFile(await Deno.readFile(`${folder}/extract-relations-en.safetensors`));
const corpora = await starterCorpora("extract-relations", "en", 0.7);
const examples = corpora.flatMap(({ examples }) =>
  examples.filter((each, i) => i % 2 && !isHeldOut(each))
);
const options = { epochs: 1, batch_size: 32, learning_rate: 1.5e-3, vocabulary: 100 };
const model = await trainInMemory(extractRelations, examples, { base, options, seed: 1 });
await saveStarter(extractRelations, model, `${folder}/extract-relations-en.safetensors`, corpora);
