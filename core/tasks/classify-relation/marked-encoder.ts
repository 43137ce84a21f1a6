/** A pretrained encoder, which is shown the mentions by punctuation: `@ PER Mina @ … # Oslo #`. */
import * as tf from "@tensorflow/tfjs-core";
import { embed } from "../../compute/ops/embed.ts";
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { openEncoder, roomOf } from "../../models/backbones/encoder.ts";
import { labelLogits } from "../../models/heads/label.ts";
import type { Use } from "../../models/network.ts";
import { configOf } from "../../models/stored.ts";
import { windowOf } from "./instances.ts";
import { type ClassifierConfig, type PairNetwork, TYPE_DROPOUT } from "./network.ts";

const TYPICAL_POSITIONS = 48;
const MARKS = { head: "@", tail: "#" };

export async function openMarkedEncoder(model: ModelData, use: Use): Promise<PairNetwork> {
  const { context, types } = configOf<ClassifierConfig>(model);
  const encoder = await openEncoder(model, use);
  const [{ tokeniser }, room] = [encoder, roomOf(encoder)];
  const cut = (text: string) => tokeniser.ids(text.trim().toWellFormed());
  return {
    ...encoder,
    passSize: Math.ceil(encoder.passSize / TYPICAL_POSITIONS),
    forward(weights, pairs, seed) {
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
      const states = encoder.forward(weights, sequences, seed);
      const vectors = tf.reshape(embed(states, marks), [pairs.length, -1]);
      return { vectors, logits: labelLogits(weights, vectors) };
    },
  };
}
