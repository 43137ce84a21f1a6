import type { Task } from "../task.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const complete: Task<Input, Output> = {
  name: "complete",
  summary: "Have an imported model answer, rewrite or go on with a text",
  input: inputSchema,
  output: outputSchema,
  sample: { text: "translate English to German: The ferry leaves at noon." },
  defaultModel: () => "complete",
  load: async (model) => (await import("./completer.ts")).loadCompleter(model),
};
