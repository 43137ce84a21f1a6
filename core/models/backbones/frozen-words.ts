/** A word encoder that is not trained, and so reads each window once. */
import * as tf from "@tensorflow/tfjs-core";
import { LRUCache } from "lru-cache";
import { dropout } from "../../compute/ops/dropout.ts";
import { untaped } from "../../compute/untaped.ts";
import type { WordEncoder, WordWindow } from "./words.ts";

const REMEMBERED_VALUES = 2 ** 24;

/** On the states, since heads soon have a small corpus by heart. */
const DROPOUT = 0.2;

const keyOf = ({ text, words }: WordWindow) =>
  `${words.length} ${text.slice(words[0].start, words.at(-1)!.end)}`;

export function frozen(encoder: WordEncoder): WordEncoder {
  const states = new LRUCache<string, tf.Tensor>({
    maxSize: REMEMBERED_VALUES,
    sizeCalculation: ({ size }) => size,
    dispose: (tensor) => tensor.dispose(),
  });
  return {
    ...encoder,
    forward: (weights, windows, seed) =>
      untaped(() => {
        const known = new Map(windows.map(keyOf).map((key) => [key, states.get(key)]));
        const unread = windows.filter((window) => !known.get(keyOf(window)));
        const lengths = unread.map(({ words }) => words.length);
        const read = unread.length ? tf.split(encoder.forward(weights, unread), lengths) : [];
        read.forEach((own, index) => known.set(keyOf(unread[index]), own));
        const all = tf.concat(windows.map((window) => known.get(keyOf(window))!));
        // Only now, as adding one may dispose of another.
        read.forEach((own, index) => states.set(keyOf(unread[index]), tf.keep(tf.clone(own))));
        return seed === undefined ? all : dropout({ x: all }, { rate: DROPOUT, seed });
      }),
    close() {
      states.clear();
      encoder.close?.();
    },
  };
}
