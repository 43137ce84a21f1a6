/** A text may say that someone runs a firm without saying as what, and so no one relation is sure. */
import type { ExtractorConfig } from "./model.ts";

/** Where no kind of a broad relation scores `least`, its logit becomes that of any of them holding. */
export function broadener({ labels, narrower = {} }: ExtractorConfig, least: number) {
  const families = Object.entries(narrower)
    .map(([broad, kinds]) => [broad, ...kinds].map((label) => labels.indexOf(label)));
  const leastLogit = Math.log(least / (1 - least));
  return (logits: Float32Array): void => {
    for (const family of families) {
      if (family.some((label) => logits[label] >= leastLogit)) continue;
      const odds = family.reduce((product, label) => product * (1 + Math.exp(logits[label])), 1) -
        1;
      logits[family[0]] = Math.log(odds);
    }
  };
}
