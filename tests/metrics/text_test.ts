import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { bleu, bleuTally } from "../../core/metrics/bleu.ts";
import { chrf, chrfTally } from "../../core/metrics/chrf.ts";
import { meteor, meteorTally } from "../../core/metrics/meteor.ts";
import { sumTallies } from "../../core/metrics/tally.ts";
import { DATASETS } from "../../fixtures/recipes/common.ts";
import { webnlgTest } from "../../fixtures/recipes/graph-to-text/scores.ts";
import cases from "./text_cases.json" with { type: "json" };
import expected from "./text_scores.json" with { type: "json" };

const over = (tally) => sumTallies(cases.map((c) => tally(c.hypothesis, c.references)));
const assertNear = (actual, wanted, margin) =>
  assert(Math.abs(actual - wanted) <= margin, `${actual} is not within ${margin} of ${wanted}`);

Deno.test("chrF++ equals sacreBLEU's", () =>
  assertNear(chrf(over(chrfTally)), expected.chrf, 1e-9));

Deno.test("METEOR equals NLTK's", () =>
  assertNear(meteor(over(meteorTally)), expected.meteor, 1e-9));

Deno.test("BLEU clips repeated words and punishes a short text", () => {
  const tally = bleuTally("a b c d a", ["a b c d e f g", "x y z w v u t s", "p q r s t u v w"]);
  // Precisions 4/5, 3/4, 2/3 and 1/2; the closest reference has 7 words.
  assertNear(bleu(tally), 100 * (1 / 5) ** (1 / 4) * Math.exp(1 - 7 / 5), 1e-9);
});

Deno.test("BLEU punishes a fragment of a lone reference", () => {
  assertNear(bleu(bleuTally("a b c d", ["a b c d e f g h i j k l"])), 100 * Math.exp(-2), 1e-9);
});

// All, seen and unseen, from Ribeiro et al. 2021.
const PUBLISHED = {
  "t5-small": [56.34, 65.05, 45.37],
  "t5-base": [59.17, 64.64, 52.55],
  "t5-large": [59.70, 64.71, 53.67],
  "bart-base": [53.11, 62.74, 41.53],
  "bart-large": [54.72, 63.45, 43.97],
};
const OUTPUTS = `${DATASETS}/en/webnlg2017-outputs`;

Deno.test({
  name: "BLEU reproduces the published WebNLG scores (needs the corpora in IEUM_DATASETS)",
  ignore: !existsSync(OUTPUTS),
  async fn() {
    const { seen, unseen } = await webnlgTest();
    for (const [system, scores] of Object.entries(PUBLISHED)) {
      const lines = (await Deno.readTextFile(`${OUTPUTS}/webnlg-all-${system}.txt`)).split("\n");
      const all = [...seen, ...unseen].map(({ references }, i) => bleuTally(lines[i], references));
      [all, all.slice(0, seen.length), all.slice(seen.length)].forEach((part, index) =>
        assertNear(bleu(sumTallies(part)), scores[index], 0.1)
      );
    }
  },
});
