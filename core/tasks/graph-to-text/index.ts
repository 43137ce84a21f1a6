import type { Task, Training } from "../task.ts";
import { describer, rules } from "./describe.ts";
import { languageOfInput } from "./languages.ts";
import { hasNetwork } from "./model.ts";
import { phrasingKey, phrasingSchema, type UserPhrasing } from "./phrasings.ts";
import { type Input, inputSchema, type Output, outputSchema, querySchema } from "./schemas.ts";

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
  firstRequest: {
    record: { order_id: 4418, status: "shipped", carrier: "UPS", total: 129.5, currency: "USD" },
  },
  defaultModel: (input) => `starter-${languageOfInput(input)}`,
  settings: {
    name: "phrasings",
    schema: phrasingSchema,
    key: phrasingKey,
    apply: (input, stored: UserPhrasing[]) => (
      { ...input, phrasings: [...stored, ...input.phrasings ?? []] }
    ),
  },
  rawInput: {
    contentTypes: [
      "text/turtle",
      "application/n-triples",
      "application/ld+json",
      "application/sparql-results+json",
    ],
    query: querySchema,
    parse: async (text, contentType, query) =>
      (await import("./graph/document.ts")).readDocument(text, contentType, query),
  },
  usesLibrary: true,
  builtIn: { rules },
  async load(model) {
    const worder = "pretrained" in (model.config as object)
      ? await (await import("./pretrained/worder.ts")).loadPretrainedWorder(model)
      : hasNetwork(model)
      ? await (await import("./worder.ts")).loadWorder(model)
      : undefined;
    return describer({ data: model, worder });
  },
  training: async () =>
    (await import("./learning/training.ts")).training as Training<unknown, Input, Output, unknown>,
};
