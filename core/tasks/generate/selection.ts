/** Writing texts for each latent, and choosing one that is new, well formed and of its label. */
import { mixSeed } from "../../compute/random.ts";
import { type Prompt, write } from "../../models/vae/sampling.ts";
import { pacer } from "../../nn/pacer.ts";
import { fingerprint } from "./fingerprints.ts";
import type { GeneratorModel } from "./model.ts";

export interface Choice {
  text: string;
  label: number;
  /** The discriminator's probability of the label. */
  score: number;
  /** It ended by itself, and the discriminator is sure enough of its label. */
  isSound: boolean;
}

type Candidate = Choice & { key: number; merit: number };

/**
 * The `guided` rounds keep to known pairs of words, and take only a sound text. Of the `free` ones
 * that follow, the first `strict` retry for a sound text, and the rest only for one that is new.
 */
const ROUNDS = { guided: 8, strict: 6, free: 16 };
const TEXTS_PER_PASS = 64;
const MIN_CONFIDENCE = 0.75;
/** A rewrite is the closest of this many to its source, and a guided text the likeliest. */
const CANDIDATES = 8;
const FADING = 0.6;
/** Added to the temperature each round, to get away from a text that keeps coming back. */
const TEMPERATURE_STEP = 0.08;

/** Dice's coefficient. */
function overlap(a: number[], b: number[]): number {
  const [first, second] = [new Set(a), new Set(b)];
  return 2 * first.intersection(second).size / (first.size + second.size);
}

/** A latent that asks for rare words must give way: it moves to the mean of all latents. */
const faded = (latent: Float32Array, failures: number) => latent.map((x) => x * FADING ** failures);

async function candidatesFor<Try extends Prompt>(
  model: GeneratorModel,
  tries: Try[],
  signal?: AbortSignal,
) {
  const written = (await write(model.vae, tries, model.place, signal))
    .map((text, row) => ({ ...text, prompt: tries[row] })).filter(({ ids }) => ids.length > 0);
  const scores = written.length > 0 ? await model.judge(written.map(({ ids }) => ids)) : [];
  return written.map(({ ids, ended, logProbability, prompt }, row): Candidate & { prompt: Try } => {
    const { label, favoured } = prompt;
    const [text, score] = [model.pieces.decode(ids), scores[row * model.labels.length + label]];
    const isSound = ended && score >= MIN_CONFIDENCE;
    const rank = favoured ? overlap(ids, favoured) : Math.exp(logProbability);
    const merit = isSound ? 2 + rank : score + Number(ended) - 1;
    return { text, label, score, isSound, merit, key: fingerprint(text), prompt };
  });
}

/** Prompts whose texts must differ from each other and from `taken`, which the chosen ones join. */
export interface Request {
  prompts: Prompt[];
  temperature?: number;
  taken: Set<number>;
}

/**
 * For each request, at most one text for each prompt: a sound one, or else the best that was tried.
 * None is a training text. Requests share passes, which changes no text.
 */
export async function choose(
  model: GeneratorModel,
  requests: Request[],
  signal?: AbortSignal,
): Promise<Choice[][]> {
  const pause = pacer(signal);
  const slots = requests.map(({ prompts, temperature = 0.7, taken }) =>
    prompts.map((prompt) => ({ prompt, temperature, taken, tried: [] as Candidate[] }))
  );
  const chosen = new Map<unknown, Choice>();
  let open = slots.flat();
  for (let round = -ROUNDS.guided; round < ROUNDS.free && open.length > 0; round++) {
    const guide = round < 0 ? model.guide : undefined;
    const tries = open.flatMap((slot) => {
      // A rewrite must be free to keep its source's words.
      const free = round < 0 ? 0 : slot.prompt.favoured ? CANDIDATES : 1;
      return Array.from(
        { length: guide && !slot.prompt.favoured ? CANDIDATES : free },
        (_, attempt) => ({
          ...slot.prompt,
          latent: guide ? faded(slot.prompt.latent, round + ROUNDS.guided) : slot.prompt.latent,
          seed: mixSeed(slot.prompt.seed, round, attempt),
          temperature: slot.temperature + Math.max(0, round) * TEMPERATURE_STEP,
          guide,
          slot,
        }),
      );
    });
    for (let first = 0; first < tries.length; first += TEXTS_PER_PASS) {
      const pass = tries.slice(first, first + TEXTS_PER_PASS);
      for (const { prompt, ...candidate } of await candidatesFor(model, pass, signal)) {
        prompt.slot.tried.push(candidate);
      }
      await pause();
    }
    open = open.filter((slot) => {
      const best = slot.tried.sort((a, b) => b.merit - a.merit)
        .find(({ text, key }) => text && !slot.taken.has(key) && !model.trainedOn.has(key));
      if (!best || !best.isSound && round < ROUNDS.strict - 1) return true;
      slot.taken.add(best.key);
      chosen.set(slot, best);
    });
  }
  return slots.map((own) => own.flatMap((slot) => chosen.get(slot) ?? []));
}
