/** A pretrained encoder as one vector for each text, pooled as its authors chose. */
import type { ModelData } from "../../formats/model.ts";
import { pool, spansOf } from "../heads/pooling.ts";
import { computeValues, meanOverWindows } from "../inference.ts";
import type { Predictor } from "../library.ts";
import { settingsOf } from "../pretrained/model.ts";
import type { Pooling } from "../pretrained/pooling.ts";
import { type Encoder, framedWindows, openEncoder } from "./encoder.ts";

export type Embedder = Predictor<{ text: string }, { embedding: number[]; tokens: number }>;

/** A text as the model's authors have it read: in their case, after their prompt, in their windows. */
export function pooledWindows(encoder: Encoder, pooling: Pooling, text: string): number[][] {
  const { window, lowercase, prompt = "" } = pooling;
  const cased = (text: string) => lowercase ? text.toLowerCase() : text;
  return framedWindows(encoder, cased(text), window, cased(prompt));
}

/** A text too long for the model is cut into equal windows, whose vectors are averaged. */
export async function loadEmbedder(model: ModelData): Promise<Embedder> {
  const encoder = await openEncoder(model, "serving");
  const { pooling, transformer: { width } } = settingsOf(model);
  const { modes, normalise, dimensions } = pooling!;

  async function read(windows: number[][]): Promise<number[][]> {
    const states = await computeValues(() => encoder.forward({}, windows));
    return spansOf(windows)
      .map(([from, to]) => pool(states.subarray(from * width, to * width), width, modes));
  }
  return {
    async predict(inputs, signal) {
      const tokens: number[] = [];
      const texts = inputs.values().map(({ text }) => {
        const windows = pooledWindows(encoder, pooling!, text);
        tokens.push(windows.flat().length);
        return windows;
      });
      return (await meanOverWindows(texts, encoder.passSize, read, signal)).map((mean, at) => {
        if (!mean.every(Number.isFinite)) throw new RangeError("the model's output is not finite");
        const length = normalise ? Math.hypot(...mean) || 1 : 1;
        const embedding = mean.slice(0, dimensions).map((value) => Math.fround(value / length));
        return { embedding, tokens: tokens[at] };
      });
    },
    close: () => encoder.close?.(),
  };
}
