/** Writing a text for each latent, and again where it is a repeat or has the wrong label. */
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

/** Retry for a sound text in the first `strict` rounds, and after that only for one that is new. */
const ROUNDS = { strict: 6, most: 16 };
const TEXTS_PER_PASS = 64;
const MIN_CONFIDENCE = 0.75;
/** A rewrite is the closest of this many to its source. */
const REWRITES = 8;
/** Added to the temperature each round, to get away from a text that keeps coming back. */
const TEMPERATURE_STEP = 0.08;

/** Dice's coefficient. */
function overlap(a: number[], b: number[]): number {
  const [first, second] = [new Set(a), new Set(b)];
  return 2 * first.intersection(second).size / (first.size + second.size);
}

async function candidatesFor(model: GeneratorModel, prompts: Prompt[], signal?: AbortSignal) {
  const written = await write(model.vae, prompts, model.place, signal);
  const scores = await model.judge(written.map(({ ids }) => ids));
  return written.map(({ ids, ended }, row): Candidate => {
    const { label, favoured } = prompts[row];
    const [text, score] = [model.pieces.decode(ids), scores[row * model.labels.length + label]];
    const isSound = ended && score >= MIN_CONFIDENCE;
    const merit = isSound ? 2 + overlap(ids, favoured ?? []) : score + Number(ended) - 1;
    return { text, label, score, isSound, merit, key: fingerprint(text) };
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
  for (let round = 0; round < ROUNDS.most && open.length > 0; round++) {
    const tries = open.flatMap((slot) =>
      Array.from({ length: slot.prompt.favoured ? REWRITES : 1 }, (_, attempt) => ({
        ...slot.prompt,
        seed: mixSeed(slot.prompt.seed, round, attempt),
        temperature: slot.temperature + round * TEMPERATURE_STEP,
        slot,
      }))
    );
    for (let first = 0; first < tries.length; first += TEXTS_PER_PASS) {
      const pass = tries.slice(first, first + TEXTS_PER_PASS);
      const candidates = await candidatesFor(model, pass, signal);
      candidates.forEach((candidate, index) => pass[index].slot.tried.push(candidate));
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
