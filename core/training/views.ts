/** The frozen views of a job's corpora that its phases read. */
import { mixSeed } from "../compute/random.ts";
import type { Sql } from "../store/database.ts";
import { examplesAt } from "../store/examples.ts";
import { minus, overlap, type Stretch, stretchesOf } from "../store/stretches.ts";
import type { FrozenCorpus, TrainSpec } from "../store/types.ts";
import type { Examples } from "../models/phase.ts";
import { blend, shuffled, type Stream } from "./shuffle.ts";

/** The ordinals from `start` to `start + count` of one split of one corpus. */
interface Range {
  corpus: FrozenCorpus;
  heldOut: boolean;
  start: number;
  count: number;
  weight: number;
}

interface Place {
  range: Range;
  ordinal: number;
}

/** A quick step would otherwise spend most of its time on its query. */
const DRAWS_AHEAD = 1_024;

/** So many new examples take their whole share of the draws, however large the corpus. */
const FULL_BATCH = 1_000;

/** New examples are drawn more often than old ones, but a handful must not outvote the corpus. */
function replayShare(replay: number, old: number, fresh: number): number {
  if (!old || !fresh) return Number(old > 0);
  const weight = Math.min(1, Math.sqrt(fresh / Math.min(old, FULL_BATCH)));
  return replay / (replay + (1 - replay) * weight);
}

export function viewsOf(db: Sql, { corpora, validation, base, seed, replay }: TrainSpec) {
  const seen = stretchesOf(base?.seen ?? []);
  // A corpus with no such stretch still takes a place, on which the others' seeds depend.
  const rangesOf = (heldOut: boolean, pick: (stretches: Stretch[]) => Stretch[]) =>
    corpora.flatMap(({ weight, ...corpus }) => {
      const split = heldOut ? "heldOut" : "train";
      const ranges = pick(stretchesOf([corpus]))
        .map(({ from, to }) =>
          range(corpus, heldOut, from[split], to[split], heldOut ? 1 : weight)
        );
      return ranges.length ? ranges : [range(corpus, heldOut, 0, 0)];
    });
  const old = rangesOf(false, (all) => overlap(all, seen));
  const fresh = rangesOf(false, (all) => minus(all, seen));
  const heldOut = validation ? wholeOf(validation) : rangesOf(true, (all) => all);

  const oldShare = replayShare(replay, sizeOf(old), sizeOf(fresh));
  const isWhole = sizeOf(old) > 0 && seen.every(({ id }) => corpora.some((own) => own.id === id));
  const freshStream = streamOf(fresh, seed);
  const oldStream = streamOf(old, mixSeed(seed, 1));
  const mixed = blend([
    { share: oldShare, stream: oldStream },
    { share: 1 - oldShare, stream: freshStream },
  ]);
  return {
    train: view(db, [...old, ...fresh], mixed),
    fresh: view(db, fresh, freshStream),
    old: { examples: view(db, old, oldStream), share: oldShare, isWhole },
    validation: view(db, heldOut, streamOf(heldOut, mixSeed(seed, 2))),
  };
}

export function sourceView(db: Sql, corpora: FrozenCorpus[], seed: number, { heldOut = true }) {
  const ranges = heldOut ? wholeOf(corpora) : corpora.map(trainOf);
  return view(db, ranges, streamOf(ranges, seed));
}

function range(
  corpus: FrozenCorpus,
  heldOut: boolean,
  start: number,
  end: number,
  weight = 1,
): Range {
  return { corpus, heldOut, start, count: end - start, weight };
}

const trainOf = (corpus: FrozenCorpus) => range(corpus, false, 0, corpus.train);
const heldOutOf = (corpus: FrozenCorpus) => range(corpus, true, 0, corpus.heldOut);
const wholeOf = (corpora: FrozenCorpus[]) => [...corpora.map(trainOf), ...corpora.map(heldOutOf)];
const sizeOf = (ranges: Range[]) => ranges.reduce((sum, { count }) => sum + count, 0);

/** Seeded by position, not by id, so that the same uploads train the same model anywhere. */
function streamOf(ranges: Range[], seed: number): Stream<Place> {
  return blend(ranges.map((range, position) => {
    const order = shuffled(range.count, mixSeed(seed, position));
    const stream = (draw: number) => ({ range, ordinal: range.start + order(draw) });
    return { share: range.count * range.weight, stream };
  }));
}

function view(db: Sql, ranges: Range[], stream: Stream<Place>): Examples<unknown> {
  const total = sizeOf(ranges);
  const inOrder = (position: number): Place => {
    let index = 0;
    while (position >= ranges[index].count) position -= ranges[index++].count;
    return { range: ranges[index], ordinal: ranges[index].start + position };
  };
  const fetch = async (places: Place[]) => {
    const found = new Map<Range, Map<number, unknown>>();
    for (const [range, wanted] of Map.groupBy(places, ({ range }) => range)) {
      const ordinals = wanted.map(({ ordinal }) => ordinal);
      found.set(range, await examplesAt(db, range.corpus, range.heldOut, ordinals));
    }
    return places.map(({ range, ordinal }) => found.get(range)!.get(ordinal));
  };
  const run = (placeOf: Stream<Place>, start: number, count: number) =>
    fetch(Array.from({ length: count }, (_, index) => placeOf(start + index)));
  const present = (examples: unknown[]) => examples.filter((example) => example !== undefined);
  let ahead = { start: 0, examples: [] as unknown[] };
  return {
    count: total,
    at: (positions) => fetch(positions.map(inOrder)),
    read: async (start, count) =>
      present(await run(inOrder, start, Math.min(count, total - start))),
    async sample(start, count) {
      let page = ahead;
      if (total && (start < page.start || start + count > page.start + page.examples.length)) {
        // Twice as far each time, so that a short slice reads little that it does not use.
        const size = Math.max(count, Math.min(2 * page.examples.length, DRAWS_AHEAD));
        ahead = page = { start, examples: await run(stream, start, size) };
      }
      return present(page.examples.slice(start - page.start).slice(0, count));
    },
  };
}
