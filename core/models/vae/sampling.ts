/** Writing texts from latents, piece by piece, all of a batch together. */
import * as tf from "@tensorflow/tfjs-core";
import { type Placement, readValues } from "../../compute/backend.ts";
import { embed } from "../../compute/ops/embed.ts";
import { randomStream } from "../../compute/random.ts";
import { likeliest, sample } from "../../nn/decoding/choose.ts";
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
  /** Whether a piece, or the end, may follow these. One that may not is drawn again. */
  guide?(ids: number[], next: number): boolean;
}

export interface Written {
  ids: number[];
  /** False if it was still going at the length limit. */
  ended: boolean;
  /** With a guide, the mean over its pieces and its end. */
  logProbability: number;
}

const TOP_K = 50;
/** Added to a favoured piece's logit. */
const FAVOUR = 3;
/** After this many pieces that the guide refuses, the text is given up, and is empty. */
const MOST_REFUSALS = 20;

export function latentsOf(prompts: Prompt[]): tf.Tensor {
  const { length } = prompts[0].latent;
  const values = new Float32Array(prompts.length * length);
  prompts.forEach(({ latent }, row) => values.set(latent, row * length));
  return tf.tensor(values, [prompts.length, length]);
}

function logSumExp(scores: Float32Array, most: number): number {
  let sum = 0;
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] > most - 10) sum += Math.exp(scores[at] - most);
  }
  return most + Math.log(sum);
}

export async function write(
  vae: Vae,
  prompts: Prompt[],
  place: Placement = (work) => work(),
  signal?: AbortSignal,
): Promise<Written[]> {
  const texts = prompts.map(({ seed, favoured, temperature, guide }) => ({
    ids: [] as number[],
    ended: false,
    logProbability: 0,
    guide,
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
        const among = text.guide && likeliest(scores, undefined, TOP_K + MOST_REFUSALS);
        const total = among ? logSumExp(scores, scores[among[0]]) : 0;
        let id = sample(scores, among, text.sampling, text.random());
        for (let refusals = 1; text.guide && !text.guide(text.ids, id); refusals++) {
          if (refusals === MOST_REFUSALS) return void (text.ids = []);
          scores[id] = -Infinity;
          id = sample(scores, among, text.sampling, text.random());
        }
        if (text.guide) text.logProbability += scores[id] - total;
        text.unused.delete(id);
        text.ended = id === END;
        return !text.ended && length < vae.config.maxLength && text.ids.push(id);
      });
    }
  } finally {
    tf.dispose(carried);
  }
  return texts.map(({ ids, ended, logProbability }) => (
    { ids, ended, logProbability: logProbability / (ids.length + 1) }
  ));
}
