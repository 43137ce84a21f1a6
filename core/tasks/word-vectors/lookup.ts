import type { ModelData } from "../../formats/model.ts";
import { loadTable, type Table } from "../../models/backbones/word-vectors.ts";
import type { Predictor } from "../../models/library.ts";
import { pacer } from "../../nn/pacer.ts";
import type { Input, Output } from "./index.ts";

export async function loadLookup(model: ModelData): Promise<Table & Predictor<Input, Output>> {
  const table = await loadTable(model);
  return {
    ...table,
    async predict(inputs, signal) {
      const [outputs, pace] = [[] as Output[], pacer(signal)];
      for (const { word, neighbours } of inputs) {
        await pace();
        const row = table.rowOf(word);
        outputs.push(
          row === undefined
            ? { vector: null, neighbours: [] }
            : { vector: [...table.vectorOf(row)], neighbours: table.nearest(row, neighbours) },
        );
      }
      return outputs;
    },
  };
}
