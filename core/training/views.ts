/** The frozen views of a job's corpora that its phases read. */
import { mixSeed } from "../compute/random.ts";
import type { Sql } from "../store/database.ts";
import { examplesAt } from "../store/examples.ts";
import type { FrozenCorpus, TrainSpec } from "../store/types.ts";
import type { Examples } from "../models/phase.ts";
import { blend, shuffled, type Stream } from "./shuffle.ts";

/** The ordinals from `start` to `start + count` of one split of one corpus. */
interface Range {
  corpusId: number;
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

export function viewsOf(db: Sql, { corpora, validation, base, seed, replay }: TrainSpec) {
  const known = ({ id }: FrozenCorpus) => base?.seen.find((seen) => seen.id === id)?.train ?? 0;
  const old = corpora.map((corpus) => range(corpus.id, false, 0, known(corpus), corpus.weight));
  const fresh = corpora.map((corpus) =>
    range(corpus.id, false, known(corpus), corpus.train, corpus.weight)
  );
  const heldOut = validation ? wholeOf(validation) : corpora.map(heldOutOf);

  const oldShare = !sizeOf(old) ? 0 : sizeOf(fresh) ? replay : 1;
  const freshStream = streamOf(fresh, seed);
  const mixed = blend([
    { share: oldShare, stream: streamOf(old, mixSeed(seed, 1)) },
    { share: 1 - oldShare, stream: freshStream },
  ]);
  return {
    train: view(db, [...old, ...fresh], mixed),
    fresh: view(db, fresh, freshStream),
    validation: view(db, heldOut, streamOf(heldOut, mixSeed(seed, 2))),
  };
}

export function sourceView(db: Sql, corpora: FrozenCorpus[], seed: number, { heldOut = true }) {
  const ranges = heldOut ? wholeOf(corpora) : corpora.map(trainOf);
  return view(db, ranges, streamOf(ranges, seed));
}

function range(corpusId: number, heldOut: boolean, start: number, end: number, weight = 1): Range {
  return { corpusId, heldOut, start, count: end - start, weight };
}

const trainOf = ({ id, train }: FrozenCorpus) => range(id, false, 0, train);
const heldOutOf = ({ id, heldOut }: FrozenCorpus) => range(id, true, 0, heldOut);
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
      found.set(range, await examplesAt(db, range.corpusId, range.heldOut, ordinals));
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
