/** Writing texts from latents, piece by piece, all of a batch together. */
import * as tf from "@tensorflow/tfjs-core";
import { type Placement, readValues } from "../../compute/backend.ts";
import { embed } from "../../compute/ops/embed.ts";
import { randomStream } from "../../compute/random.ts";
import { sample } from "../../nn/decoding/choose.ts";
import { pacer } from "../../nn/pacer.ts";
import { END, UNKNOWN } from "../../text/pieces/pieces.ts";
import type { Vae } from "./vae.ts";

export interface Prompt {
  latent: Float32Array;
  label: number;
  seed: number;
  /** 1 by default, which draws from the model as it is. */
  temperature?: number;
  /** Pieces of a text that is being rewritten. Each is likelier until it has been used. */
  favoured?: number[];
}

export interface Written {
  ids: number[];
  /** False if it was still going at the length limit. */
  ended: boolean;
}

const TOP_K = 50;
/** Added to a favoured piece's logit. */
const FAVOUR = 3;

export function latentsOf(prompts: Prompt[]): tf.Tensor {
  const { length } = prompts[0].latent;
  const values = new Float32Array(prompts.length * length);
  prompts.forEach(({ latent }, row) => values.set(latent, row * length));
  return tf.tensor(values, [prompts.length, length]);
}

export async function write(
  vae: Vae,
  prompts: Prompt[],
  place: Placement = (work) => work(),
  signal?: AbortSignal,
): Promise<Written[]> {
  const texts = prompts.map(({ seed, favoured, temperature }) => ({
    ids: [] as number[],
    ended: false,
    random: randomStream(seed),
    sampling: { seed, temperature, topK: TOP_K },
    unused: new Set(favoured),
  }));
  const labels = Int32Array.from(prompts, ({ label }) => label);
  let carried = place(() => tf.tidy(() => ({ ...vae.condition(latentsOf(prompts), labels) })));
  let going = texts.map((text, row) => ({ text, row }));
  const pause = pacer(signal);
  try {
    for (let length = 0; going.length > 0 && length <= vae.config.maxLength; length++) {
      await pause();
      const { logits, ...next } = place(() =>
        tf.tidy(() => {
          const rows = Int32Array.from(going, ({ row }) => row);
          const [initial, steering] = [embed(carried.initial, rows), embed(carried.steering, rows)];
          const fed = going.map(({ text }) => [text.ids.at(-1) ?? END]);
          const states = vae.states({ initial, steering }, fed);
          return { initial: states, steering, logits: vae.logits(states) };
        })
      );
      tf.dispose(carried);
      carried = next;
      const all = await readValues(logits).finally(() => logits.dispose());
      const pieces = logits.shape[1]!;
      going = going.map(({ text }, row) => ({ text, row })).filter(({ text, row }) => {
        const scores = all.subarray(row * pieces, (row + 1) * pieces);
        if (Number.isNaN(scores[0])) throw new RangeError("the model's scores are NaN");
        for (const id of text.unused) scores[id] += FAVOUR;
        scores[UNKNOWN] = -Infinity;
        if (length === 0) scores[END] = -Infinity;
        const id = sample(scores, undefined, text.sampling, text.random());
        text.unused.delete(id);
        text.ended = id === END;
        return !text.ended && length < vae.config.maxLength && text.ids.push(id);
      });
    }
  } finally {
    tf.dispose(carried);
  }
  return texts.map(({ ids, ended }) => ({ ids, ended }));
}
