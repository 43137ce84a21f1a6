/** Runs of a corpus's examples, in upload order: which a model has seen, and which are new to it. */
import type { FrozenCorpus, Point, Seen } from "./types.ts";

/** The examples of a corpus that arrived after `from`, up to `to`. */
export interface Stretch {
  id: number;
  name: string;
  from: Point;
  to: Point;
}

/** The id of the last example before a point. */
export const idAt = ({ train, heldOut }: Point): number => train + heldOut;

const earlier = (a: Point, b: Point) => idAt(a) <= idAt(b) ? a : b;
const later = (a: Point, b: Point) => idAt(a) >= idAt(b) ? a : b;

/** The ids of its first and last examples, as the routes of a corpus take them. */
export const idsOf = ({ name, from, to }: Stretch) => (
  { corpus: name, from: idAt(from) + 1, to: idAt(to) }
);

export function minus(stretches: Stretch[], others: Stretch[]): Stretch[] {
  const cut = (left: Stretch[], other: Stretch) =>
    left.flatMap((own) =>
      own.id !== other.id ? [own] : [
        { ...own, to: earlier(own.to, other.from) },
        { ...own, from: later(own.from, other.to) },
      ]
    ).filter(({ from, to }) => idAt(from) < idAt(to));
  return others.reduce(cut, stretches);
}

export const overlap = (a: Stretch[], b: Stretch[]): Stretch[] => minus(a, minus(a, b));

/** All that frozen corpora span, with what they leave out. */
export const spanOf = (corpora: FrozenCorpus[]): Stretch[] =>
  corpora.map(({ id, name, train, heldOut }) => (
    { id, name, from: { train: 0, heldOut: 0 }, to: { train, heldOut } }
  ));

export const leftOutOf = (corpora: FrozenCorpus[]): Stretch[] =>
  corpora.flatMap(({ id, name, without = [] }) => without.map((run) => ({ id, name, ...run })));

export const stretchesOf = (corpora: FrozenCorpus[]): Stretch[] =>
  corpora.flatMap((corpus) => minus(spanOf([corpus]), leftOutOf([corpus])));

/** A corpus that leaves out these stretches, and no others. */
export function leavingOut({ without: _, ...corpus }: FrozenCorpus, out: Stretch[]): FrozenCorpus {
  const without = overlap(spanOf([corpus]), out).map(({ from, to }) => ({ from, to }));
  return without.length ? { ...corpus, without } : corpus;
}

/** Every example that any of the views has, with each corpus listed once. */
export function unite(...views: Seen[]): Seen {
  const all = views.flat();
  return [...Map.groupBy(all, ({ id }) => id).values()].map((same) => {
    const { id, name, train, heldOut } = same.reduce((a, b) => idAt(b) > idAt(a) ? b : a);
    const corpus = { id, name, train, heldOut };
    return leavingOut(corpus, minus(spanOf([corpus]), stretchesOf(same)));
  });
}
