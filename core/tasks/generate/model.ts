/** A generator's model, loaded for serving. */
import * as tf from "@tensorflow/tfjs-core";
import { decoderPlacement, readValues, ready } from "../../compute/backend.ts";
import type { ModelData } from "../../formats/model.ts";
import { disposeWeights, loadPackedWeights } from "../../nn/weights.ts";
import { configOf, labelNumbers, piecesOf, tensorsWhere } from "../classify/model.ts";
import { cnnLogits, isNetworkWeight } from "../classify/network.ts";
import { readFingerprints } from "./fingerprints.ts";
import { isVaeWeight, Vae, type VaeConfig } from "./vae.ts";

export const generatorConfigOf = configOf<{ vae: VaeConfig }>;

export async function loadModel(stored: ModelData) {
  const config = generatorConfigOf(stored);
  const trainedOn = await readFingerprints(stored);
  await ready();
  const place = decoderPlacement(0);
  const own = tensorsWhere(stored, (name) => isVaeWeight(name) || isNetworkWeight(name));
  const weights = await loadPackedWeights(own, place);

  async function compute(work: () => tf.Tensor): Promise<Float32Array> {
    const tensor = place(() => tf.tidy(work));
    return await readValues(tensor).finally(() => tensor.dispose());
  }
  return {
    labels: config.labels,
    numberOf: labelNumbers(config.labels),
    pieces: piecesOf(config),
    vae: new Vae(config.vae, weights),
    trainedOn,
    place,
    compute,
    /** The discriminator's probabilities: [texts, labels]. */
    judge: (texts: number[][]) => compute(() => tf.softmax(cnnLogits(config.cnn!, weights, texts))),
    close: () => disposeWeights(weights),
  };
}

export type GeneratorModel = Awaited<ReturnType<typeof loadModel>>;
