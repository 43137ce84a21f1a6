/** How well a generator explains held-out texts, in units that do not depend on its vocabulary. */
import { stack } from "@tensorflow/tfjs-core";
import { sumTallies, type Tally } from "../../metrics/tally.ts";
import { type Labelled, labelsOf } from "../../models/classifier/model.ts";
import { labelKey } from "../../models/labels.ts";
import { divergence, drawLatents } from "../../models/vae/vae.ts";
import { tidyText, UNKNOWN, windowsOf } from "../../text/pieces/pieces.ts";
import type { Evaluation } from "../task.ts";
import { fingerprint } from "./fingerprints.ts";
import type { Generator } from "./generator.ts";
import type { GeneratorModel } from "./model.ts";
import type { Input, Output } from "./schemas.ts";

/** What it costs to spell a character that the model lacks, or any under a label that it lacks. */
const UNKNOWN_NATS = Math.log(65_536);
const MAX_WINDOWS = 8;

async function measure(model: GeneratorModel, example: Labelled): Promise<Tally> {
  const { vae, pieces } = model;
  // The start of a long text is sample enough.
  const text = tidyText(example.text.slice(0, MAX_WINDOWS * vae.config.maxLength), true);
  const label = model.numberOf(example.label ?? "");
  if (label < 0) return { characters: text.length, nats: text.length * UNKNOWN_NATS };
  const ids = pieces.encode(text);
  const texts = windowsOf(ids, vae.config.maxLength);
  const [reconstruction, kl] = await model.compute(() => {
    const posterior = vae.encode(texts);
    const batch = { texts, labels: new Int32Array(texts.length).fill(label) };
    const latents = drawLatents(posterior, fingerprint(text));
    return stack([vae.reconstructionLoss(latents, batch), divergence(posterior)]);
  });
  const spelling = UNKNOWN_NATS * ids.filter((id) => id === UNKNOWN).length;
  const nats = reconstruction + kl + spelling;
  return { characters: text.length, nats, texts: texts.length, reconstruction, kl };
}

export const evaluation: Evaluation<Labelled, Input, Output> = {
  headline: "elbo_per_character",
  scale: null,
  inputsPerStep: 16,
  async tally(predictor, examples, marks) {
    const tallies = [];
    for (const example of examples) {
      const tally = await measure((predictor as Generator).model, example);
      const score = Math.max(0, 1 - tally.nats / (tally.characters || 1) / UNKNOWN_NATS);
      marks?.push({ score, topics: labelsOf(example).map(labelKey) });
      tallies.push(tally);
    }
    return sumTallies(tallies);
  },
  score: ({ characters = 1, nats = 0, texts = 1, reconstruction = 0, kl = 0 }) => ({
    elbo_per_character: -nats / characters,
    reconstruction_loss: reconstruction / texts,
    kl: kl / texts,
  }),
};
