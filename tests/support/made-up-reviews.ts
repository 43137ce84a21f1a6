import { randomStream } from "../../core/compute/random.ts";

const WORDS: Record<string, string[]> = {
  good: ["lovely", "superb", "charming", "excellent", "delightful"],
  bad: ["dreadful", "boring", "clumsy", "awful", "tedious"],
  /** In letters that the others lack. */
  질문: ["언제인가요", "어디인가요", "누구인가요"],
};
const THINGS = "plot cast score ending script pacing camera story dialogue opening".split(" ");
const OPENINGS = [
  "The",
  "Honestly, the",
  "For me the",
  "I think the",
  "Frankly the",
  "Tonight the",
];
const DEGREES = ["quite", "very", "rather", "truly", "simply", "so"];

/** Sentences whose last word alone gives their label. */
export function madeUpReviews(count: number, labels = ["good", "bad"], seed = 1) {
  const random = randomStream(seed);
  const pick = (list: string[]) => list[Math.floor(random() * list.length)];
  return Array.from({ length: count }, (_, index) => {
    const label = labels[index % labels.length];
    const subject = `${pick(OPENINGS)} ${pick(THINGS)}`;
    return { text: `${subject} was ${pick(DEGREES)} ${pick(WORDS[label])}.`, label };
  });
}

export const TINY_CNN = { embedding: 8, filters: 8, batch_size: 16, dropout: 0.2 };
export const TINY_VAE = {
  ...TINY_CNN,
  vae_batch_size: 16,
  vae_epochs: 16,
  hidden: 32,
  latent: 8,
  max_length: 16,
  free_nats: 4,
};
