/** A pretrained encoder, which is shown the mentions by punctuation: `@ PER Mina @ … # Oslo #`. */
import * as tf from "@tensorflow/tfjs-core";
import { positionsPerPass } from "../../compute/backend.ts";
import { embed } from "../../compute/ops/embed.ts";
import { linear } from "../../compute/ops/linear.ts";
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { pack } from "../../models/pretrained/sequences.ts";
import { configOf } from "../../models/relations/model.ts";
import { openPretrained, type Use } from "../../models/pretrained/encoder.ts";
import { windowOf } from "./instances.ts";
import { type ClassifierConfig, type Network, TYPE_DROPOUT } from "./network.ts";

const TYPICAL_POSITIONS = 48;
const MARKS = { head: "@", tail: "#" };

export async function openMarkedEncoder(model: ModelData, use: Use): Promise<Network> {
  const { context, types } = configOf<ClassifierConfig>(model);
  const encoder = await openPretrained(model, use);
  const { tokeniser, maxLength } = encoder;
  const cut = (text: string) => tokeniser.ids(text.trim().toWellFormed());
  const room = maxLength - tokeniser.framed([]).length;
  return {
    microBatch: Math.ceil(positionsPerPass() / TYPICAL_POSITIONS),
    learningRate: encoder.learningRate ?? 0,
    read(pairs, seed) {
      const random = seed === undefined ? () => 1 : randomStream(seed);
      /** For each pair, the positions of the opening marks of its head and its tail. */
      const marks = new Int32Array(2 * pairs.length);
      let offset = 0;
      const sequences = pairs.map((pair, index) => {
        const isTyped = random() >= TYPE_DROPOUT;
        const parts = windowOf(pair, context, cut).map(({ role, units }) => {
          if (role !== "head" && role !== "tail") return { role, units };
          const { type = "" } = pair[role];
          const named = isTyped && types.includes(type) ? cut(type.toLowerCase()).slice(0, 4) : [];
          return { role, units: [...cut(MARKS[role]), ...named, ...units, ...cut(MARKS[role])] };
        });
        // A model of few positions reads less of each part.
        const isTight = parts.reduce((sum, { units }) => sum + units.length, 0) > room;
        const ids = [...tokeniser.frame.before];
        for (const { role, units } of parts) {
          if (role in MARKS) marks[2 * index + Number(role === "tail")] = offset + ids.length;
          ids.push(...isTight ? units.slice(0, room / parts.length) : units);
        }
        offset += ids.push(...tokeniser.frame.after);
        return ids;
      });
      return (weights) => {
        const states = encoder.model(weights, seed).encode(pack(sequences));
        const vectors = tf.reshape(embed(states, marks), [pairs.length, -1]);
        const bias = weights["head.output.bias"] as tf.Tensor;
        return { vectors, logits: linear(vectors, weights["head.output"], bias) };
      };
    },
    close: encoder.close,
  };
}
