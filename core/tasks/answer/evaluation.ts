/** Accuracy, always beside what guessing and lexical overlap get on the same questions. */
import type { QuestionExample } from "../../formats/questions/example.ts";
import { parseQuestion } from "../../formats/questions/parse.ts";
import { wilson } from "../../metrics/interval.ts";
import { sumTallies } from "../../metrics/tally.ts";
import type { Metrics } from "../../models/phase.ts";
import { type Evaluation, InputError, type Predictor } from "../task.ts";
import { overlapScores } from "./overlap.ts";
import type { Input, Output } from "./schemas.ts";

async function tallyOne(
  predictor: Predictor<Input, Output>,
  { answer, ...input }: QuestionExample,
): Promise<Metrics> {
  const parsed = parseQuestion(input);
  const right = parsed.places[answer];
  const overlaps = overlapScores(parsed);
  const best = Math.max(...overlaps);
  const baselines = {
    questions: 1,
    chance: parsed.places.filter((place) => place === right).length / parsed.places.length,
    // Where options tie, overlap guesses among them.
    overlap: overlaps[right] === best ? 1 / overlaps.filter((score) => score === best).length : 0,
  };
  try {
    const [output] = await predictor.predict([input]);
    return { ...baselines, right: Number(parsed.places[output.answer] === right) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...baselines, refused: 1 };
  }
}

export const evaluation: Evaluation<QuestionExample, Input, Output> = {
  headline: "accuracy",
  // An input is a passage, with all its questions.
  inputsPerStep: 1,
  async tally(predictor, examples, marks) {
    const tallies: Metrics[] = [];
    for (const example of examples) tallies.push(await tallyOne(predictor, example));
    for (const { right = 0 } of tallies) marks?.push({ score: right });
    return sumTallies(tallies);
  },
  score({ questions = 0, right = 0, chance = 0, overlap = 0, refused = 0 }) {
    const [low, high] = wilson(right, questions);
    const share = (count: number) => count / (questions || 1);
    return {
      accuracy: share(right),
      accuracy_low: low,
      accuracy_high: high,
      chance: share(chance),
      overlap: share(overlap),
      questions,
      refused,
    };
  },
};
