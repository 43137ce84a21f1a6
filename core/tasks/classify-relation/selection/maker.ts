/** A corpus of what a model's selector kept, or of what it rejected, each pair with its score. */
import { z } from "zod";
import { steppedPhase } from "../../../models/fit/stepped.ts";
import type { Maker } from "../../maker.ts";
import { InputError } from "../../task.ts";
import { instanceAt } from "../instances.ts";
import { readVerdicts, SELECTED } from "./verdicts.ts";

const PAGE = 1_000;

const options = z.strictObject({
  keep: z.enum(["selected", "rejected"]).default("selected")
    .describe("Pairs that the selector never judged count as selected, and have no score."),
});

export const selectInstances: Maker<z.infer<typeof options>> = {
  summary: "Save the pairs that a classifier's instance selector kept, or those it rejected",
  baseTasks: ["classify-relation"],
  kindOf(sources) {
    if (sources.length > 0 && sources.every((kind) => kind === "relations")) return "relations";
    throw new InputError("corpora: name the relations corpora that the base was trained on");
  },
  synthetic: false,
  options,
  phases: [steppedPhase("select", 1, async (_, { base, options, source }) => {
    if (!base?.tensors.verdicts) throw new InputError("base: it was trained without a selector");
    const [scoreOf, examples] = [await readVerdicts(base), source("relations")];
    return {
      steps: examples.count / PAGE,
      async step(step) {
        const emit = (await examples.read(step * PAGE, PAGE)).flatMap((example) => {
          const relations = example.relations
            .map((relation, index) => ({
              ...relation,
              score: scoreOf(instanceAt(example, index)),
            }))
            .filter(({ score = 1 }) => (score >= SELECTED) === (options.keep === "selected"));
          if (
            relations.length === 0 &&
            (example.relations.length > 0 || options.keep === "rejected")
          ) return [];
          // A rejected label leaves its pair unknown, and a cleaned corpus is not cleaned again.
          const isCut = relations.length < example.relations.length;
          const partial = isCut
            ? [...new Set([...example.partial ?? [], "relations"])]
            : example.partial;
          return [{ ...example, relations, partial, distant: undefined }];
        });
        return { emit };
      },
    };
  })],
};
