import { NO_RELATION, type RelationsExample } from "../../formats/relations/example.ts";
import { scoreLabels, tallyLabels } from "../../metrics/classification.ts";
import { markRanking } from "../../metrics/marks.ts";
import { scoreDirected, tallyDirected } from "../../metrics/relations.ts";
import type { Evaluation } from "../task.ts";
import { instancesOf } from "./instances.ts";
import type { Input, Output } from "./schemas.ts";

export const evaluation: Evaluation<RelationsExample, Input, Output> = {
  headline: "micro_f1",
  inputsPerStep: 16,
  async tally(predictor, examples, marks) {
    const instances = examples.flatMap(instancesOf);
    const pairs = (await predictor.predict(instances)).map(
      ({ labels }, index): [string, string] => {
        const { label } = instances[index];
        marks?.push(markRanking(labels.map((each) => each.label), label));
        return [label, labels[0].label];
      },
    );
    return { ...tallyLabels(pairs), ...tallyDirected(pairs) };
  },
  score(tally) {
    const official = scoreDirected(tally);
    const scores = scoreLabels(tally, { negative: NO_RELATION });
    return official === undefined ? scores : { ...scores, semeval_macro_f1: official };
  },
};
