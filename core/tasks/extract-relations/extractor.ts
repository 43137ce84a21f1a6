import type { ModelData } from "../../formats/model.ts";
import { openWordEncoder } from "../../models/backbones/words.ts";
import { loadOwnWeights, passesOf } from "../../models/inference.ts";
import { configOf } from "../../models/stored.ts";
import type { Predictor } from "../task.ts";
import { Extraction } from "./extraction.ts";
import { keptHead } from "./kept-head.ts";
import type { ExtractorConfig } from "./model.ts";
import { readWindows } from "./reading.ts";
import { Conditions } from "./rules/conditions.ts";
import type { Input, Output } from "./schemas.ts";
import { windowsOf } from "../../models/relations/windows.ts";

export async function loadExtractor(model: ModelData): Promise<Predictor<Input, Output>> {
  const config = configOf<ExtractorConfig>(model);
  const conditions = new Conditions(config.rules, config);
  const encoder = await openWordEncoder(model, "serving");
  const own = await loadOwnWeights(model, encoder);
  const copy = keptHead(model);
  const kept = config.kept && {
    ...await loadOwnWeights(copy),
    encoder: copy.tensors.features && await openWordEncoder(copy, "serving"),
  };
  return {
    async predict(inputs, signal) {
      const extractions = inputs.map((input) => new Extraction(config, conditions, input));
      const windows = extractions.values().flatMap((extraction) =>
        windowsOf(extraction.input.text, extraction.sentences, encoder, config.documents)
          .map((window) => ({ ...window, extraction }))
      );
      const passes = passesOf(windows, encoder.passSize / 2, ({ words }) => words.length, signal);
      for await (const pass of passes) {
        (await readWindows(config, encoder, own, pass, kept))
          .forEach((reading, index) => pass[index].extraction.add(reading));
      }
      return extractions.map((extraction) => extraction.result());
    },
    close() {
      own.close();
      kept?.close();
    },
  };
}
