import { languageOf } from "../../text/language.ts";
import type { Task } from "../task.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const answer: Task<Input, Output> = {
  name: "answer",
  summary: "Answer a multiple-choice question about some passages",
  input: inputSchema,
  output: outputSchema,
  sample: {
    question: "When does Mina's ferry leave?",
    passages: [
      { text: "Mina missed the bus to the coast. She will take the ferry to Jeju instead." },
      {
        kind: "reference",
        text: "| Ferry to | Leaves |\n| --- | --- |\n| Ulleung | 09:40 |\n| Jeju | 13:15 |",
      },
    ],
    options: ["09:40", "13:15", "18:00"],
  },
  defaultModel: ({ question, options, passages, language }) =>
    `answer-${language ?? languageOf([question, ...options, passages[0]?.text].join(" "))}`,
  modelTasks: ["complete"],
  load: async (model) => (await import("./load.ts")).loadAnswerer(model),
  training: async () => (await import("./training.ts")).training,
};
