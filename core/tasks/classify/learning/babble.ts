import { randomStream } from "../../../compute/random.ts";
import type { ModelData } from "../../../formats/model.ts";
import { RESERVED } from "../../../text/pieces/pieces.ts";
import { loadClassifier } from "../classifier.ts";
import { configOf } from "../model.ts";
import type { Rehearser } from "./rehearsal.ts";

const SURE = 0.8;

/** A classifier cannot write, so it rehearses on strings of its own pieces that it is sure about. */
export async function babbler(base: ModelData): Promise<Rehearser> {
  const { pieces, cnn, meanLength } = configOf(base);
  const classifier = await loadClassifier(base);
  const words = pieces.slice(RESERVED.length).filter((piece) => piece.length > 1);
  const length = Math.min(meanLength, 200);
  return {
    steps: 40,
    async make(seed) {
      const random = randomStream(seed);
      const inputs = Array.from({ length: words.length && (cnn ? 500 : 16) }, () => {
        let text = "";
        // Pieces are stored commonest first, and drawn so.
        for (const wanted = 2 * length * random(); text.length <= wanted;) {
          text += words[Math.floor(random() ** 3 * words.length)];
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
