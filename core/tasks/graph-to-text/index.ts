import type { Task, Training } from "../task.ts";
import { describer, rules } from "./describe.ts";
import { languageOfGraph } from "./languages.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const graphToText: Task<Input, Output> = {
  name: "graph-to-text",
  summary: "State knowledge-graph facts in faithful sentences",
  input: inputSchema,
  output: outputSchema,
  sample: {
    triples: [
      { subject: "Mina Park", predicate: "birthPlace", object: "Busan" },
      { subject: "Mina Park", predicate: "birthDate", object: "1991-04-17" },
      { subject: "Mina Park", predicate: "worksAt", object: "Hanbit Robotics" },
    ],
  },
  defaultModel: (input) => `starter-${input.language ?? languageOfGraph(input.triples)}`,
  builtIn: { rules },
  async load(model) {
    const worder = "pretrained" in (model.config as object)
      ? (await import("./pretrained/worder.ts")).loadPretrainedWorder(model)
      : (await import("./worder.ts")).loadWorder(model);
    return describer(await worder);
  },
  training: async () =>
    (await import("./learning/training.ts")).training as Training<unknown, Input, Output, unknown>,
};
