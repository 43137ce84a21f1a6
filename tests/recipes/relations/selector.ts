// The paper's table on KLUE-RE relabelled by alignment, as macro-F1 on dev's positive pairs.
//   deno run -A tests/recipes/relations/selector.ts SEED [ROW...] [--slice]
import { mixSeed } from "../../../core/compute/random.ts";
import { classifyRelation } from "../../../core/tasks/classify-relation/index.ts";
import { instanceAt } from "../../../core/tasks/classify-relation/instances.ts";
import { selected } from "../../../core/tasks/classify-relation/selection/verdicts.ts";
import { scoreInMemory, trainInMemory } from "../../support/phases.ts";
import { ARGS, corpus, drawOf, positivesOf, QUICK, report } from "./corpora.ts";
import { namesOf, relabel } from "./noisy-klue.ts";

const [seedText, ...wanted] = ARGS;
const seed = Number(seedText);

let [train, test] = [await corpus("klue-train"), []];
if (Deno.args.includes("--slice")) {
  const isHeldOut = (example) => drawOf({ text: namesOf(example) }) < 0.2;
  [train, test] = [train.filter((each) => !isHeldOut(each)), train.filter(isHeldOut)];
} else test = await corpus("klue-dev");

const noisy = relabel(train);
const bags = Map.groupBy(noisy, ({ bag }) => bag);
let lastSize = noisy.length;
const ROWS = {
  cnn: () => [noisy, { selector: "none" }],
  ceiling: () => [noisy.filter(({ isRight }) => isRight), { selector: "none" }],
  "one-sentence":
    () => [noisy.filter(({ bag }) => bags.get(bag).length === 1), { selector: "none" }],
  default: () => [noisy, {}],
  // As many as the row before it selected.
  random() {
    const draws = noisy.map((example, index) => ({ example, draw: mixSeed(seed, index) }));
    const chosen = draws.sort((a, b) => a.draw - b.draw).slice(0, lastSize);
    return [chosen.map(({ example }) => example), { selector: "none" }];
  },
  "rl-greedy": () => [noisy, { selector: "reinforce", exploration: 0 }],
  "rl-5": () => [noisy, { selector: "reinforce", exploration: 5 }],
  "rl-15": () => [noisy, { selector: "reinforce", exploration: 15 }],
};

for (const row of wanted.length ? wanted : [...Object.keys(ROWS), "random"]) {
  const [examples, own] = ROWS[row]();
  const options = { ...QUICK, ...own };
  const model = await trainInMemory(classifyRelation, examples, { options, seed });
  const isSelected = await selected(model);
  const kept = examples.filter((example) => isSelected(instanceAt(example, 0)));
  lastSize = kept.length;
  const scores = await scoreInMemory(classifyRelation, model, positivesOf(test));
  const right = kept.filter(({ isRight }) => isRight).length / kept.length;
  report(
    { row, seed, selected: kept.length },
    { ...scores, right },
    "right",
    "macro_f1",
    "micro_f1",
  );
}
