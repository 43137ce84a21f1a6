// The joint extractor on a pretrained encoder, by strict F1 on CoNLL04.
//   deno run -A tests/recipes/relations/extractor.ts ENCODER [OPTIONS]
import { extractRelations } from "../../../core/tasks/extract-relations/index.ts";
import { scoreInMemory, trainInMemory } from "../../support/phases.ts";
import { ARGS, corpus, encoderAt, logProgress, report } from "./corpora.ts";

const [path, given = "{}"] = ARGS;
const settings = { options: JSON.parse(given), base: await encoderAt(path), watch: logProgress() };
const model = await trainInMemory(extractRelations, await corpus("conll04-train"), settings);

const score = async (split, min_score) =>
  await scoreInMemory(extractRelations, model, await corpus(`conll04-${split}`), { min_score });
const tried = [];
for (const threshold of [0.2, 0.3, 0.4, 0.5, 0.6]) {
  tried.push({ threshold, ...await score("dev", threshold) });
}
const best = tried.reduce((a, b) => b.f1 > a.f1 ? b : a);
const [about, shown] = [{ base: path.split("/").at(-1), threshold: best.threshold }, [
  "precision",
  "recall",
  "f1",
  "entity_f1",
]];
report({ ...about, split: "dev" }, best, ...shown);
if (!Deno.args.includes("--slice")) {
  report({ ...about, split: "test" }, await score("test", best.threshold), ...shown);
}
