/** Skip-gram with negative sampling (Mikolov et al. 2013). */

export interface SkipGramSettings {
  width: number;
  window: number;
  negatives: number;
}

/** Words more frequent than this share of the text are passed over in proportion. */
const SUBSAMPLING = 1e-4;
const NOISE_SLOTS = 2 ** 20;

export class SkipGram {
  /** Rows in proportion to their counts to the power ¾. */
  readonly #noise = new Int32Array(NOISE_SLOTS);
  readonly #keep: number[];
  readonly #change: Float32Array;

  /** Learning changes `vectors` and `contexts`, which have a row for each of `counts`. */
  constructor(
    private readonly vectors: Float32Array,
    private readonly contexts: Float32Array,
    counts: number[],
    private readonly settings: SkipGramSettings,
  ) {
    const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
    // In a small corpus every word is frequent, and nothing would be left.
    const usual = Math.max(SUBSAMPLING * sum(counts), 50);
    this.#keep = counts.map((count) => Math.sqrt(usual / count) + usual / count);
    const weights = counts.map((count) => count ** 0.75);
    const slotsPerWeight = NOISE_SLOTS / sum(weights);
    let slot = 0;
    weights.forEach((weight, row) => this.#noise.fill(row, slot, slot += weight * slotsPerWeight));
    this.#change = new Float32Array(settings.width);
  }

  /** One pass over a text's rows. Returns the summed loss, and the pairs that it is over. */
  learn(text: number[], rate: number, random: () => number): { loss: number; pairs: number } {
    const rows = text.filter((row) => random() < this.#keep[row]);
    let [loss, pairs] = [0, 0];
    rows.forEach((centre, at) => {
      const reach = 1 + Math.floor(random() * this.settings.window);
      for (let near = Math.max(0, at - reach); near <= at + reach && near < rows.length; near++) {
        if (near === at) continue;
        loss += this.#learnPair(rows[near], centre, rate, random);
        pairs++;
      }
    });
    return { loss, pairs };
  }

  /** A step down −log σ(v·c) − Σ log σ(−v·n), for the context c and noise words n. */
  #learnPair(word: number, context: number, rate: number, random: () => number): number {
    const { vectors, contexts, settings: { width, negatives } } = this;
    const [change, v] = [this.#change.fill(0), word * width];
    let likelihood = 1;
    for (let draw = 0; draw <= negatives; draw++) {
      const row = draw === 0 ? context : this.#noise[Math.floor(random() * NOISE_SLOTS)];
      if (draw > 0 && row === context) continue;
      const c = row * width;
      let dot = 0;
      for (let i = 0; i < width; i++) dot += vectors[v + i] * contexts[c + i];
      const error = Number(draw === 0) - 1 / (1 + Math.exp(-dot));
      likelihood *= 1 - Math.abs(error);
      for (let i = 0, step = rate * error; i < width; i++) {
        change[i] += step * contexts[c + i];
        contexts[c + i] += step * vectors[v + i];
      }
    }
    for (let i = 0; i < width; i++) vectors[v + i] += change[i];
    return -Math.log(likelihood + 1e-30);
  }
}
