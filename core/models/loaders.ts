/** The models that one task borrows from another. Each loads its code when it is first used. */
import { SHARED_ENCODER } from "../formats/names.ts";
import type { Loader } from "./library.ts";
import type { Translation } from "./translation/translator.ts";

export { SHARED_ENCODER };

export const embedders: Loader<{ text: string }, { embedding: number[]; tokens: number }> = {
  name: "embed",
  adviceFor: () =>
    `Without an import, the model is ${SHARED_ENCODER}, which a start that reaches the hub ` +
    "fetches; /health says whether it is ready.",
  load: async (model) => (await import("./backbones/embedder.ts")).loadEmbedder(model),
};

export const translators: Required<Loader<Translation, { text: string }>> = {
  name: "translate",
  modelTasks: ["complete"],
  adviceFor(model) {
    const [name] = model.split("@");
    const [, from = "FROM", to = "TO"] = /^translate-([a-z]+)-([a-z]+)$/.exec(name) ?? [];
    return `Import one with: ieum models import ${name} Helsinki-NLP/opus-mt-${from}-${to}. ` +
      `Or train one with: ieum train ${name} CORPUS --task translate -o from=${from} -o to=${to}`;
  },
  load: async (model) => (await import("./translation/translator.ts")).loadTranslator(model),
};

export const defaultTranslator = (from: string, to: string): string => `translate-${from}-${to}`;
