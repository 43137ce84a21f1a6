/** A classifier cannot write, so it is replayed random strings of the words that its corpus had. */
import { randomStream } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import { type Labelled, type LabelledConfig, wordsOf } from "../../models/classifier/model.ts";
import type { ReplaySource } from "../../models/fit/replay.ts";
import { configOf } from "../../models/stored.ts";
import { loadClassifier } from "./classifier.ts";

/** A string is kept, under its labels, if the base gives the best one this probability. */
const MIN_CONFIDENCE = 0.7;

export async function wordSampler(base: ModelData): Promise<ReplaySource<Labelled>> {
  const { cnn, meanLength, multiLabel } = configOf<LabelledConfig>(base);
  // Flattened a little, so that the rarer words also stand for those that were not kept.
  const words = (await wordsOf(base))
    .flatMap(([word, count]): string[] => Array(Math.ceil(Math.min(count, 1e4) ** 0.8)).fill(word));
  const classifier = await loadClassifier(base);
  const length = Math.min(meanLength, 200);
  return {
    steps: 40,
    async sample(seed) {
      const random = randomStream(seed);
      const inputs = Array.from({ length: words.length && (cnn ? 500 : 16) }, () => {
        let text = "";
        for (const wanted = 2 * length * random(); text.length <= wanted;) {
          text += words[Math.floor(random() * words.length)];
        }
        return { text };
      });
      return (await classifier.predict(inputs)).flatMap(({ labels: [best], chosen }, index) =>
        best.score < MIN_CONFIDENCE
          ? []
          : [{ ...inputs[index], ...multiLabel ? { labels: chosen } : { label: best.label } }]
      );
    },
    close: classifier.close,
  };
}
