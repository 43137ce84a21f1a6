/** A pretrained encoder of any family, as a state for each token. */
import { concat, type Tensor } from "@tensorflow/tfjs-core";
import { positionsPerPass } from "../../compute/backend.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Weights } from "../../nn/weights.ts";
import { windowsOf } from "../../text/pieces/pieces.ts";
import { Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { meanPool, spansOf } from "../heads/pooling.ts";
import type { Network, Use } from "../network.ts";
import { settingsOf } from "../pretrained/model.ts";
import { pack } from "../pretrained/sequences.ts";

/** It reads sequences that the tokeniser has framed, and gives [positions, width]. */
export interface Encoder extends Network<number[]> {
  tokeniser: Tokeniser;
  /** The most positions of a sequence, its frame included. */
  maxLength: number;
  /** [sequences, layers × width]: each sequence's mean state after so many layers. */
  meansAfter(layers: number[], sequences: number[][]): Tensor;
}

async function openTransformer(model: ModelData, use: Use) {
  if (use === "training") return (await import("../pretrained/tuning.ts")).openTuning(model);
  const { loadPretrained } = await import("../pretrained/serving.ts");
  const { tokeniser, serving } = await loadPretrained(model);
  return { tokeniser, learningRate: undefined, model: () => serving.model, close: serving.close };
}

export async function openEncoder(model: ModelData, use: Use): Promise<Encoder> {
  const { maxLength } = settingsOf(model);
  const { tokeniser, learningRate, model: transformer, close } = await openTransformer(model, use);
  return {
    tokeniser,
    maxLength,
    learningRate,
    passSize: positionsPerPass(),
    forward: (weights, sequences, seed) =>
      transformer(weights as Weights, seed).encode(pack(sequences)),
    meansAfter(layers, sequences) {
      const [spans, means] = [spansOf(sequences), [] as (Tensor | false)[]];
      const watch = (x: Tensor) => means.push(layers.includes(means.length) && meanPool(x, spans));
      watch(transformer({}).encode(pack(sequences), watch));
      return concat(layers.map((layer) => means[layer] as Tensor), 1);
    },
    close,
  };
}

/** How many tokens fit in a sequence of at most `limit` positions, beside its frame. */
export function roomOf({ tokeniser, maxLength }: Encoder, limit = Infinity): number {
  return Math.min(limit, maxLength) - tokeniser.framed([]).length;
}

/** A text of any length as equal, framed sequences of at most `limit` positions, each prompted. */
export function framedWindows(encoder: Encoder, text: string, limit?: number, prompt = "") {
  const { tokeniser } = encoder;
  const ids = tokeniser.ids(prompt + text);
  const lead = prompt ? ids.splice(0, tokeniser.ids(prompt.trimEnd()).length) : [];
  return windowsOf(ids, Math.max(1, roomOf(encoder, limit) - lead.length))
    .map((own) => tokeniser.framed([...lead, ...own]));
}
