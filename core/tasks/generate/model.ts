/** A generator's model, loaded for serving. */
import * as tf from "@tensorflow/tfjs-core";
import type { ModelData } from "../../formats/model.ts";
import { piecesOf } from "../../models/classifier/model.ts";
import { cnnLogits } from "../../models/classifier/network.ts";
import { loadOwnWeights } from "../../models/inference.ts";
import { labelNumbers } from "../../models/labels.ts";
import { configOf } from "../../models/stored.ts";
import { type GeneratorConfig, Vae } from "../../models/vae/vae.ts";
import { FINGERPRINTS, readHashes } from "./fingerprints.ts";
import { guideBy, WORD_PAIRS } from "./word-pairs.ts";

export async function loadModel(stored: ModelData) {
  const config = configOf<GeneratorConfig>(stored);
  const trainedOn = await readHashes(stored, FINGERPRINTS);
  const [pairs, pieces] = [await readHashes(stored, WORD_PAIRS), piecesOf(config)];
  const { weights, place, compute, close } = await loadOwnWeights(stored);
  return {
    labels: config.labels,
    numberOf: labelNumbers(config.labels),
    pieces,
    /** A model of release 0.2 has no word pairs. */
    guide: pairs.size > 0 ? guideBy(pairs, pieces) : undefined,
    vae: new Vae(config.vae, weights),
    trainedOn,
    place,
    compute,
    /** The discriminator's probabilities: [texts, labels]. */
    judge: (texts: number[][]) => compute(() => tf.softmax(cnnLogits(config.cnn!, weights, texts))),
    close,
  };
}

export type GeneratorModel = Awaited<ReturnType<typeof loadModel>>;
