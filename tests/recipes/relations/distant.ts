// The selectors on real distant supervision.
//   deno run -A tests/recipes/relations/distant.ts nyt|gold SEED
import { NO_RELATION } from "../../../core/formats/relations/example.ts";
import { classifyRelation } from "../../../core/tasks/classify-relation/index.ts";
import { instanceAt } from "../../../core/tasks/classify-relation/instances.ts";
import {
  readVerdicts,
  SELECTED,
} from "../../../core/tasks/classify-relation/selection/verdicts.ts";
import { scoreInMemory, trainInMemory } from "../../support/phases.ts";
import { ARGS, corpus, FILES, positivesOf, QUICK, readExamples, report } from "./corpora.ts";

const [name, seed] = [ARGS[0], Number(ARGS[1])];
const train = (examples, selector) =>
  trainInMemory(classifyRelation, examples, { options: { selector, ...QUICK }, seed });

/** Trained on Freebase's labels, and scored on the related pairs that people labelled. */
async function nyt() {
  const [distant, manual] = [await corpus("nyt-distant"), positivesOf(await corpus("nyt-manual"))];
  for (const selector of ["none", "cross-check", "reinforce"]) {
    const scores = await scoreInMemory(classifyRelation, await train(distant, selector), manual);
    report({ name, seed, selector }, scores, "accuracy", "macro_f1");
  }
}

/** The judged candidates are too few to train on, so they go in among a corpus of the same schema. */
async function gold() {
  const candidates = (await corpus("kor-re-gold")).map((example) => {
    const [{ label, candidate }] = example.relations;
    return {
      ...example,
      relations: [{ head: 0, tail: 1, label: candidate ?? label }],
      isRight: label !== NO_RELATION,
    };
  });
  const letters = ({ text }) => text.replace(/[^가-힣]/g, "");
  const judged = new Set(candidates.map(letters));
  const others = (await readExamples("relations", FILES["bert-ko-re"][0])).filter((each) =>
    !judged.has(letters(each))
  );
  for (const selector of ["cross-check", "reinforce"]) {
    const scoreOf = await readVerdicts(await train([...others, ...candidates], selector));
    const [yes, no] = [true, false].map((wanted) =>
      candidates.filter(({ isRight }) => isRight === wanted).map((each) =>
        scoreOf(instanceAt(each, 0))
      )
    );
    const kept = (scores) => scores.filter((score) => score >= SELECTED).length / scores.length;
    const wins = yes.flatMap((a) => no.map((b) => (Math.sign(a - b) + 1) / 2));
    const scores = {
      yes_kept: kept(yes),
      no_kept: kept(no),
      auc: wins.reduce((a, b) => a + b) / wins.length,
    };
    report({ name, seed, selector }, scores, ...Object.keys(scores));
  }
}

await { nyt, gold }[name]();
