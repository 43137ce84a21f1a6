/** What the kernels share: passes over rows of any length, reductions and `exp`. */
import {
  hold,
  type Int,
  type IntLike,
  ints,
  load,
  loadSplat,
  loop,
  store,
  storeLane,
  variable,
  type Vec,
  vec,
} from "./assembler.ts";

/** A place in a row: four elements, or at the row's end one element, repeated in every lane. */
export interface Lanes {
  count: 4 | 1;
  load(row: IntLike, offset?: number): Vec;
  store(row: IntLike, value: Vec): void;
  /** Zeroes the repeats, so that a sum counts each element once. */
  once(value: Vec): Vec;
}

function lanes(whole: boolean, place: (row: IntLike) => IntLike, start: number): Lanes {
  return {
    count: whole ? 4 : 1,
    load: (row, offset = 0) => (whole ? load : loadSplat)(place(row), start + offset),
    store: (row, value) => (whole ? store : storeLane)(place(row), value, start),
    once: (value) => whole ? value : value.and(ints(-1, 0, 0, 0)),
  };
}

/** A loop over `count` floats. */
export function eachLanes(count: Int, body: (at: Lanes) => void): void {
  const wholeBytes = hold(count.and(-4).mul(4));
  loop(0, wholeBytes, 16, (offset) => body(lanes(true, offset.add, 0)));
  loop(wholeBytes, count.mul(4), 4, (offset) => body(lanes(false, offset.add, 0)));
}

/** The places of a row whose length is known when the kernel is generated. */
export function unrolledLanes(count: number): Lanes[] {
  const whole = count & -4;
  return [
    ...times(whole / 4, (index) => lanes(true, (row) => row, 16 * index)),
    ...times(count - whole, (index) => lanes(false, (row) => row, 4 * (whole + index))),
  ];
}

export function times<Value>(count: number, make: (index: number) => Value): Value[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** Combines the four lanes, leaving the result in each. */
export function across(value: Vec, combine: "add" | "max" | "min"): Vec {
  const pairs = hold(value[combine](value.shuffle(value, 2, 3, 0, 1)));
  return hold(pairs[combine](pairs.shuffle(pairs, 1, 0, 3, 2)));
}

export function sumOver(count: Int, term: (at: Lanes) => Vec): Vec {
  const sum = variable(vec(0));
  eachLanes(count, (at) => sum.set(sum.add(at.once(term(at)))));
  return across(sum, "add");
}

export function maxOver(count: Int, term: (at: Lanes) => Vec): Vec {
  const max = variable(vec(-Infinity));
  eachLanes(count, (at) => max.set(max.max(term(at))));
  return across(max, "max");
}

/** Coefficients run from the highest power down. */
export function polynomial(x: Vec, [highest, ...others]: number[]): Vec {
  return others.reduce((sum, coefficient) => sum.mulAdd(x, coefficient), vec(highest));
}

/** Added to a small float, leaves the nearest integer in the low bits. */
export const ROUNDER = 1.5 * 2 ** 23;

/** eˣ = 2ⁿ·eʳ with |r| ≤ ½ ln 2. It is 0 below e⁻⁶⁰, since denormal products are slow. */
export function exp(power: Vec): Vec {
  const x = hold(power.min(88));
  const rounded = hold(x.mulAdd(Math.LOG2E, ROUNDER + 127));
  const n = hold(rounded.sub(ROUNDER + 127));
  const ln2High = 355 / 512;
  const r = hold(n.mulAdd(ln2High - Math.LN2, n.mulAdd(-ln2High, x)));
  const series = polynomial(r, [1 / 720, 1 / 120, 1 / 24, 1 / 6, 1 / 2, 1, 1]);
  return hold(series.mul(rounded.shiftLeft(23)).andNot(x.lessThan(-60)));
}

/** Four rows of four lanes, as four columns. */
export function transpose([a, b, c, d]: Vec[]): Vec[] {
  return [[0, 4, 1, 5], [2, 6, 3, 7]].flatMap(([i, j, k, l]) => {
    const [top, bottom] = [hold(a.shuffle(b, i, j, k, l)), hold(c.shuffle(d, i, j, k, l))];
    return [top.shuffle(bottom, 0, 1, 4, 5), top.shuffle(bottom, 2, 3, 6, 7)];
  });
}
