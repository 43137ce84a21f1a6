/** Scores a model on a corpus: likeness to the references, and faithfulness to the triples. */
import { bleu, bleuTally } from "../../metrics/bleu.ts";
import { chrf, chrfTally } from "../../metrics/chrf.ts";
import { meteor, meteorTally } from "../../metrics/meteor.ts";
import { sumTallies } from "../../metrics/tally.ts";
import type { Evaluation } from "../task.ts";
import { readFaults } from "./faithfulness.ts";
import { readGraph } from "./graph/graph.ts";
import { languageOfText } from "./languages.ts";
import { LANGUAGES } from "./wording/languages.ts";
import type { Example } from "./learning/options.ts";
import { reversed } from "./learning/pairs.ts";
import type { Input, Output } from "./schemas.ts";

const groupKey = (example: Example) =>
  "triples" in example ? JSON.stringify(example.triples) : example.text;

export const evaluation: Evaluation<Example, Input, Output> = {
  groupKey,
  headline: "bleu",

  async tally(predictor, examples) {
    const groups = [...Map.groupBy(examples.flatMap(reversed), groupKey).values()];
    const outputs = await predictor.predict(
      groups.map(([{ triples, text }]) => ({ triples, language: languageOfText(text) })),
    );
    return sumTallies(
      await Promise.all(groups.map(async (group, index) => {
        const { text, plain } = outputs[index];
        const language = LANGUAGES[outputs[index].language];
        const [{ triples }] = group;
        const references = group.map((example) => example.text);
        const faults = readFaults(language, await language.reader(), text, readGraph(triples));
        return {
          ...bleuTally(text, references),
          ...chrfTally(text, references),
          ...meteorTally(text, references),
          graphs: 1,
          triples: triples.length,
          plain: plain.length,
          omitted: faults.omitted.length,
          invented: faults.invented.length,
        };
      })),
    );
  },

  score: (tally) => ({
    bleu: bleu(tally),
    chrf: chrf(tally),
    meteor: meteor(tally),
    omitted_entities: tally.omitted ?? 0,
    invented_entities: tally.invented ?? 0,
    plain_share: tally.triples ? tally.plain / tally.triples : 0,
    graphs: tally.graphs ?? 0,
  }),
};
