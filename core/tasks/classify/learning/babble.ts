/** A classifier cannot write, so it rehearses on strings of the words that its corpus had. */
import { randomStream } from "../../../compute/random.ts";
import { jsonTensor, readJsonTensor } from "../../../formats/json-tensor.ts";
import type { ModelData, StoredTensor } from "../../../formats/model.ts";
import type { Counted } from "../../../text/pieces/learn.ts";
import { ranked } from "../../../models/fit/counting-phase.ts";
import { loadClassifier } from "../classifier.ts";
import { configOf } from "../model.ts";
import type { Rehearser } from "./rehearsal.ts";

export const WORDS = "words";
const MAX_WORDS = 20_000;
/** A rarer word may be one person's name or number, which a model file should not spell out. */
const LEAST_COUNT = 3;
const SURE = 0.7;

export async function wordsOf(model?: ModelData): Promise<Counted> {
  return model?.tensors[WORDS] ? await readJsonTensor(model, WORDS) : [];
}

export function storedWords(old: Counted, added: Counted): StoredTensor {
  const counts = new Map(old);
  for (const [word, count] of added) counts.set(word, (counts.get(word) ?? 0) + count);
  const common = ranked(counts, "").filter(([, count]) => count >= LEAST_COUNT);
  return jsonTensor(common.slice(0, MAX_WORDS));
}

export async function babbler(base: ModelData): Promise<Rehearser> {
  const { cnn, meanLength } = configOf(base);
  // Flattened a little, so that the rarer words also stand for those that were not kept.
  const urn = (await wordsOf(base))
    .flatMap(([word, count]): string[] => Array(Math.ceil(Math.min(count, 1e4) ** 0.8)).fill(word));
  const classifier = await loadClassifier(base);
  const length = Math.min(meanLength, 200);
  return {
    steps: 40,
    async make(seed) {
      const random = randomStream(seed);
      const inputs = Array.from({ length: urn.length && (cnn ? 500 : 16) }, () => {
        let text = "";
        for (const wanted = 2 * length * random(); text.length <= wanted;) {
          text += urn[Math.floor(random() * urn.length)];
        }
        return { text };
      });
      return (await classifier.predict(inputs)).flatMap(({ labels: [{ label, score }] }, index) =>
        score >= SURE ? [{ ...inputs[index], label }] : []
      );
    },
    close: classifier.close,
  };
}
