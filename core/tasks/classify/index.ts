import { SHARED_ENCODER } from "../../models/loaders.ts";
import { continued } from "../../models/stored.ts";
import { languageOf } from "../../text/language.ts";
import type { Task } from "../task.ts";
import { type Input, inputSchema, type Output, outputSchema } from "./schemas.ts";

export const classify: Task<Input, Output> = {
  name: "classify",
  summary: "Label a text, by sentiment or by any labels that a model was trained on",
  input: inputSchema,
  output: outputSchema,
  sample: { text: "배우들 연기가 좋아서 시간 가는 줄 몰랐다" },
  modelTasks: ["embed"],
  defaultModel: ({ text, language, labels }) =>
    labels ? SHARED_ENCODER : `classify-${language ?? languageOf(text)}`,
  adviceFor: (model) =>
    model === SHARED_ENCODER
      ? "`labels` needs it. A start that reaches the hub fetches it; /health says whether it is ready."
      : "",
  load: async (model) =>
    continued(model)
      ? (await import("./classifier.ts")).loadClassifier(model)
      : (await import("./zero-shot.ts")).loadZeroShot(model),
  training: async () => (await import("./training.ts")).training,
};
