/** Scores a model on a corpus: likeness to the references, and faithfulness to the triples. */
import type { ExampleOf } from "../../formats/examples.ts";
import { bleu, bleuTally } from "../../metrics/bleu.ts";
import { chrf, chrfTally } from "../../metrics/chrf.ts";
import type { Mark } from "../../metrics/marks.ts";
import { meteor, meteorTally } from "../../metrics/meteor.ts";
import { sumTallies } from "../../metrics/tally.ts";
import type { Evaluation } from "../task.ts";
import { readFaults } from "./faithfulness.ts";
import { entitiesOf, type Fact, readGraph } from "./graph/graph.ts";
import { languageOfText } from "./languages.ts";
import { LANGUAGES } from "./wording/languages.ts";
import type { Example } from "./learning/options.ts";
import { reversed } from "./learning/pairs.ts";
import type { Input, Output } from "./schemas.ts";

/** About what the wording of another predicate is marked. */
const BY_CHANCE = 0.15;

const groupKey = (example: Example) =>
  "triples" in example ? JSON.stringify(example.triples) : example.text;

/** By chrF on the words around the names, which any wording copies alike. */
function markWording(text: string, group: ExampleOf<"graph-to-text">[]): Mark {
  const [{ triples }] = group;
  const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const names = triples.flatMap(({ subject, object }) => wordsIn(`${subject} ${object}`))
    .sort((a, b) => b.length - a.length);
  const wordingOf = (text: string) =>
    wordsIn(text).flatMap((word) => {
      // A Korean name carries its particle.
      const isKorean = /[가-힣]$/.test(word);
      const name = names.find((name) => isKorean ? word.startsWith(name) : word === name);
      return word.slice(name?.length) || [];
    }).join(" ");
  const score = chrf(chrfTally(wordingOf(text), group.map(({ text }) => wordingOf(text)))) / 100;
  const topics = [...new Set(triples.map(({ predicate }) => predicate))];
  return { score, topics, agreement: (score - BY_CHANCE) / (1 - BY_CHANCE) };
}

export const evaluation: Evaluation<Example, Input, Output> = {
  groupKey,
  headline: "bleu",
  scale: 100,
  // The marks leave out the names, which are most of what BLEU counts.
  tolerance: 0.03,
  inputsPerStep: 4,

  async tally(predictor, examples, marks) {
    const groups = [...Map.groupBy(examples.flatMap(reversed), groupKey).values()];
    const outputs = await predictor.predict(
      groups.map(([{ triples, text }]) => ({ triples, language: languageOfText(text) })),
    );
    groups.forEach((group, index) => marks?.push(markWording(outputs[index].text, group)));
    return sumTallies(
      await Promise.all(groups.map(async (group, index) => {
        const { text, plain, unstated } = outputs[index];
        const language = LANGUAGES[outputs[index].language];
        const [{ triples }] = group;
        const references = group.map((example) => example.text);
        const facts = readGraph(triples);
        const faults = readFaults(language, await language.reader(), text, facts);
        const isStated = ({ triples }: Fact) =>
          !unstated.some(({ index }) => triples.includes(index));
        const stated = entitiesOf(facts.filter(isStated));
        return {
          ...bleuTally(text, references),
          ...chrfTally(text, references),
          ...meteorTally(text, references),
          graphs: 1,
          triples: triples.length,
          plain: plain.length,
          omitted: faults.omitted.filter((entity) => stated.includes(entity)).length,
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
