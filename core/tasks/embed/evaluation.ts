/** How often a question's right option is the nearest. */
import type { QuestionExample } from "../../formats/questions/example.ts";
import { wilson } from "../../metrics/interval.ts";
import { markRanking } from "../../metrics/marks.ts";
import type { Evaluation } from "../task.ts";
import type { Input, Output } from "./index.ts";

export const queryOf = ({ passages, question }: QuestionExample): string =>
  [...passages.map(({ text }) => text), question].join("\n");

/** The question's own length is the same for every option, so it is left out. */
const nearness = (asked: number[], option: number[]) =>
  option.reduce((sum, value, at) => sum + value * asked[at], 0) / Math.hypot(...option);

export const evaluation: Evaluation<QuestionExample, Input, Output> = {
  headline: "accuracy",
  async tally(predictor, examples, marks) {
    let right = 0;
    for (const example of examples) {
      const { options, answer } = example;
      const [asked, ...offered] = await predictor
        .predict([queryOf(example), ...options].map((text) => ({ text })));
      const scores = offered.map(({ embedding }) => nearness(asked.embedding, embedding));
      const ranked = [...options.keys()].sort((a, b) => scores[b] - scores[a]).map(String);
      const { score, agreement } = markRanking(ranked, `${answer}`);
      marks?.push({ score, agreement });
      right += score;
    }
    return { questions: examples.length, right };
  },
  score({ questions = 0, right = 0 }) {
    const [accuracy_low, accuracy_high] = wilson(right, questions);
    return { accuracy: right / (questions || 1), accuracy_low, accuracy_high, questions };
  },
};
