/** A model that writes scores an option by how likely it is to write it. */
import { logSoftmax } from "../../compute/ops/cross-entropy.ts";
import { release } from "../../formats/model.ts";
import { computeValues } from "../../models/inference.ts";
import { packSources, promptFor } from "../../models/pretrained/sequences.ts";
import type { LoadedPretrained } from "../../models/pretrained/serving.ts";
import { CachedDecoder } from "../../nn/decoding/cache.ts";
import { type Fitted, targetOf } from "./template.ts";

/** Each position has a score for every token of the vocabulary. */
const POSITIONS_PER_PASS = 64;

/** Log-probabilities. The question is read once, and all the options attend to it. */
export async function likelihoods(
  { settings, tokeniser, outputTokeniser, serving: { model, place } }: LoadedPretrained,
  { ids, parsed }: Fitted,
  pace: () => Promise<void>,
): Promise<number[]> {
  const prompt = promptFor(settings, tokeniser, ids);
  const waiting = parsed.options
    .map((option) => [...outputTokeniser.ids(targetOf(option)), settings.tokens!.end]);
  const decoder = place(() => new CachedDecoder(model, packSources([prompt])));
  const scores: number[] = [];
  try {
    const [inputs, rows] = [prompt.prefix.slice(0, -1).map((id) => [id]), [] as number[]];
    while (place(() => decoder.readAhead({ source: 0, rows, inputs }, 1))) await pace();
    while (waiting.length > 0) {
      await pace();
      const group: number[][] = [];
      while (waiting.length > 0 && group.flat().length < POSITIONS_PER_PASS) {
        group.push(waiting.shift()!);
      }
      const extensions = group.map((output) => ({
        source: 0,
        rows: [...rows],
        inputs: [prompt.prefix.at(-1)!, ...output.slice(0, -1)].map((id) => [id]),
        outputs: output.length,
      }));
      const values = await computeValues(
        () => logSoftmax({ logits: decoder.extend(extensions) }),
        place,
      );
      let row = 0;
      for (const output of group) {
        scores.push(
          output.reduce((sum, id) => sum + values[row++ * model.config.vocabulary + id], 0),
        );
      }
      release(values);
    }
  } finally {
    decoder.close();
  }
  return scores;
}
