/** How often a question's right option is the nearest. */
import type { QuestionExample } from "../../formats/questions/example.ts";
import { wilson } from "../../metrics/interval.ts";
import { markRanking } from "../../metrics/marks.ts";
import { cosine } from "../../models/vectors.ts";
import type { Evaluation } from "../task.ts";
import type { Input, Output } from "./index.ts";

export const queryOf = ({ passages, question }: QuestionExample): string =>
  [...passages.map(({ text }) => text), question].join("\n");

export const evaluation: Evaluation<QuestionExample, Input, Output> = {
  headline: "accuracy",
  inputsPerStep: 8,
  async tally(predictor, examples, marks) {
    const texts = [...new Set(examples.flatMap((each) => [queryOf(each), ...each.options]))];
    const results = await predictor.predict(texts.map((text) => ({ text })));
    const vectors = new Map(texts.map((text, at) => [text, results[at].embedding]));
    let right = 0;
    for (const example of examples) {
      const { options, answer } = example;
      const asked = vectors.get(queryOf(example))!;
      const scores = options.map((option) => cosine(asked, vectors.get(option)!));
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
