/**
 * A frozen encoder as a mean vector at each of three depths. The first layers keep a text's wording,
 * which the last has traded for its meaning. Stored classifiers depend on the constants here.
 */
import type { ModelData } from "../../formats/model.ts";
import { computeValues, meanOverWindows, rowsOf } from "../inference.ts";
import { settingsOf } from "../pretrained/model.ts";
import { dot } from "../vectors.ts";
import { framedWindows, openEncoder } from "./encoder.ts";

/** As shares of the layers. */
export const DEPTHS = [0, 0.5, 1];
export const WINDOW = 128;
/**
 * Texts that say nothing: the Korean alphabet, and a blank. The shared encoder puts most Korean
 * close to them, which makes any two texts look alike, so their directions are taken out.
 */
const FILLER = ["가 나 다 라 마", "바사아자 차카타파하", "거너더러 머버서 어저처", ""];

/** Makes a vector orthogonal to some unit vectors, and of length 1, in place. */
function orthonormalise(vector: Float32Array, directions: Float32Array[]): void {
  for (const direction of directions) {
    const along = dot(vector, direction);
    for (let i = 0; i < vector.length; i++) vector[i] -= along * direction[i];
  }
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let i = 0; i < vector.length; i++) vector[i] /= length;
}

export async function openLayerMeans(model: ModelData) {
  const encoder = await openEncoder(model, "serving");
  const close = () => encoder.close?.();
  const { encoderLayers } = settingsOf(model).transformer;
  const layers = DEPTHS.map((depth) => Math.floor(depth * encoderLayers));
  const read = async (windows: number[][]) =>
    rowsOf(await computeValues(() => encoder.meansAfter(layers, windows)), windows.length);

  async function meansOf(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const windows = texts.values().map((text) => framedWindows(encoder, text, WINDOW));
    return (await meanOverWindows(windows, encoder.passSize, read, signal))
      .map((means) => Float32Array.from(means));
  }

  const filler = DEPTHS.map((): Float32Array[] => []);
  try {
    for (const means of await meansOf(FILLER)) {
      rowsOf(means, DEPTHS.length).forEach((vector, depth) => {
        orthonormalise(vector, filler[depth]);
        filler[depth].push(vector);
      });
    }
  } catch (error) {
    close();
    throw error;
  }
  return {
    /** For each text, its vectors one after another, each of length 1. */
    async embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
      const all = await meansOf(texts, signal);
      for (const means of all) {
        rowsOf(means, DEPTHS.length).forEach((each, depth) => orthonormalise(each, filler[depth]));
      }
      return all;
    },
    close,
  };
}

/** The vector of a text's meaning. */
export const lastOf = (means: Float32Array) => means.subarray(-means.length / DEPTHS.length);
