import { tidy } from "@tensorflow/tfjs-core";
import { positionsPerPass, readValues } from "../../compute/backend.ts";
import type { ModelData } from "../../formats/model.ts";
import { pacer } from "../../nn/pacer.ts";
import { pack } from "../../models/pretrained/sequences.ts";
import { type LoadedPretrained, loadPretrained } from "../../models/pretrained/serving.ts";
import type { Predictor } from "../task.ts";
import type { Input, Output } from "./index.ts";
import { pool } from "./pool.ts";

interface Window {
  ids: number[];
  /** The text's running sum, to which this window adds its share. */
  sum: number[];
  share: number;
}

/** A text too long for the model is cut into equal windows, whose vectors are averaged. */
function windowsOf(
  { settings, tokeniser }: LoadedPretrained,
  text: string,
  sum: number[],
): Window[] {
  const { window = Infinity, lowercase, prompt = "" } = settings.pooling!;
  const idsOf = (text: string) => tokeniser.ids(lowercase ? text.toLowerCase() : text);
  const ids = idsOf(prompt + text);
  const lead = ids.splice(0, idsOf(prompt.trimEnd()).length);
  const room = Math.max(1, Math.min(window, settings.maxLength) - tokeniser.framed(lead).length);
  const count = Math.max(1, Math.ceil(ids.length / room));
  const edge = (index: number) => Math.round(index * ids.length / count);
  return Array.from(
    { length: count },
    (_, i) => ({
      ids: tokeniser.framed([...lead, ...ids.slice(edge(i), edge(i + 1))]),
      sum,
      share: 1 / count,
    }),
  );
}

async function addWindows(
  { settings, serving }: LoadedPretrained,
  windows: Window[],
): Promise<void> {
  const { width } = settings.transformer;
  const tensor = tidy(() => serving.model.encode(pack(windows.map(({ ids }) => ids))));
  const tokens = await readValues(tensor).finally(() => tensor.dispose());
  let start = 0;
  for (const { ids, sum, share } of windows) {
    pool(tokens.subarray(start, start += ids.length * width), width, settings.pooling!.modes)
      .forEach((value, i) => sum[i] = (sum[i] ?? 0) + share * value);
  }
}

export async function loadEmbedder(stored: ModelData): Promise<Predictor<Input, Output>> {
  const model = await loadPretrained(stored);
  return {
    async predict(inputs, signal) {
      const pause = pacer(signal);
      const sums = inputs.map((): number[] => []);
      const pass: Window[] = [];
      let positions = 0;
      for (const [index, { text }] of inputs.entries()) {
        for (const window of windowsOf(model, text, sums[index])) {
          if (positions >= positionsPerPass()) {
            await addWindows(model, pass.splice(0));
            await pause();
            positions = 0;
          }
          pass.push(window);
          positions += window.ids.length;
        }
      }
      if (pass.length > 0) await addWindows(model, pass);
      return sums.map((sum) => {
        const length = model.settings.pooling!.normalise ? Math.hypot(...sum) || 1 : 1;
        if (!sum.every(Number.isFinite)) throw new RangeError("the model's output is not finite");
        const kept = sum.slice(0, model.settings.pooling!.dimensions);
        return { embedding: kept.map((value) => Math.fround(value / length)) };
      });
    },
    close: () => model.serving.close(),
  };
}
