/**
 * Replay balanced by label. A job draws its new examples more often than its old ones, and the
 * model would otherwise learn that their labels are the likeliest.
 */
import { mixSeed, randomStream } from "../../compute/random.ts";
import type { Examples, PhaseContext } from "../phase.ts";

/** Draws are balanced in runs of this many, each of which depends on its number alone. */
const RUN = 1_024;
/** A rare label is drawn as if it had this many examples, or this part of an even share. */
const RARE = { examples: 30, share: 0.1 };
/** The factor by which one job may lower a label's share, or raise it past an even one. */
const MAX_CHANGE = 1.5;

function sharesOf(labels: string[]): (label: string) => number {
  const groups = Map.groupBy(labels, (label) => label);
  return (label) => (groups.get(label)?.length ?? 0) / (labels.length || 1);
}

/** `RUN` items, each about as often as its weight says, in a random order. */
function resample<Item>(items: Item[], weights: number[], seed: number): Item[] {
  const random = randomStream(seed);
  const stride = weights.reduce((a, b) => a + b, 0) / RUN;
  const drawn: { item: Item; place: number }[] = [];
  let reach = -stride * random();
  items.forEach((item, index) => {
    for (reach += weights[index]; reach > drawn.length * stride;) {
      drawn.push({ item, place: random() });
    }
  });
  return drawn.sort((a, b) => a.place - b.place).map(({ item }) => item);
}

export function balanced<Example>(
  { train, fresh, old, seed }: PhaseContext<Example, unknown>,
  labelOf: (example: Example) => string,
): Examples<Example> {
  if (!old?.examples.count || !fresh.count) return train;
  const freshDraws = Math.ceil(RUN * (1 - old.share));
  const oldDraws = RUN - freshDraws;

  async function draw(run: number): Promise<Example[]> {
    const known = await old!.examples.sample(run * oldDraws, oldDraws);
    const all = known.concat(await fresh.sample(run * freshDraws, freshDraws));
    const labels = all.map(labelOf);
    const [before, added, drawn] = [
      labels.slice(0, known.length),
      labels.slice(known.length),
      labels,
    ]
      .map(sharesOf);
    const even = 1 / new Set(labels).size;
    const least = Math.max(RARE.examples / train.count, RARE.share * even);
    const weights = labels.map((label) => {
      const natural = before(label) + (added(label) - before(label)) * fresh.count / train.count;
      const most = Math.max(even, MAX_CHANGE * before(label));
      return Math.min(most, Math.max(least, natural, before(label) / MAX_CHANGE)) / drawn(label);
    });
    return resample(all, weights, mixSeed(seed, run));
  }

  let held: { run: number; examples: Example[] } | undefined;
  return {
    ...train,
    async sample(start, count) {
      const found: Example[] = [];
      for (let run = Math.floor(start / RUN); run * RUN < start + count; run++) {
        if (held?.run !== run) held = { run, examples: await draw(run) };
        found.push(
          ...held.examples.slice(Math.max(0, start - run * RUN), start + count - run * RUN),
        );
      }
      return found;
    },
  };
}
