import { mixSeed } from "../../../compute/random.ts";
import { windowsOf } from "../../../text/pieces/pieces.ts";
import { type Example, type LabelledConfig, labelNumbers, piecesOf } from "../../classify/model.ts";
import type { Batch, VaeConfig } from "../vae.ts";

/** A text over the length limit shows another of its windows each time that it is drawn. */
export function batcher(config: LabelledConfig & { vae: VaeConfig }) {
  const [pieces, numberOf] = [piecesOf(config), labelNumbers(config.labels)];
  return (examples: Example[], seed = 0): Batch | undefined => {
    const known = examples.filter(({ label }) => numberOf(label) >= 0);
    const texts = known.map(({ text }, index) => {
      const windows = windowsOf(pieces.encode(text), config.vae.maxLength);
      return windows[mixSeed(seed, index) % windows.length];
    });
    const labels = Int32Array.from(known, ({ label }) => numberOf(label));
    return known.length > 0 ? { texts, labels } : undefined;
  };
}
