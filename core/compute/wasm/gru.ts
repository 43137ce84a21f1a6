/** A whole pass is one op, so that the weight is packed once and its gradient is one multiply. */
import { type Implementation, sides } from "../op.ts";
import type { CellInputs, GruInputs } from "../ops/gru.ts";
import { Workspace } from "../threads/pool.ts";
import { hold, type Int, loop, type Vec, vec } from "./assembler.ts";
import { allocateZeros } from "./fill.ts";
import { address, allocate, heap } from "./heap.ts";
import { kernel } from "./kernel.ts";
import { eachLanes, exp, type Lanes, times } from "./lanes.ts";
import { operand } from "./linear.ts";
import { fromRow, multiply, type Operand, packAll } from "./matmul.ts";

const sigmoid = (x: Vec) => hold(vec(1).div(exp(x.negate().min(60)).add(1)));

/** The addresses of the three gates' parts of a row. */
const thirds = (start: Int, row: Int, hidden: Int) =>
  times(3, (gate) => hold(start.at(row.mul(3).add(gate).mul(hidden))));

function gates(at: Lanes, x: Int[], h: Int[]) {
  const [reset, update] = times(2, (gate) => sigmoid(at.load(x[gate]).add(at.load(h[gate]))));
  const recalled = hold(at.load(h[2]));
  const candidate = hold(sigmoid(reset.mulAdd(recalled, at.load(x[2])).mul(2)).mulAdd(2, -1));
  return { reset, update, recalled, candidate };
}

const forward = kernel(
  "gruCell",
  (rows: Int, hidden: Int, fromInput: Int, fromState: Int, states: Int, next: Int) => {
    loop(0, rows, 1, (row) => {
      const [x, h] = [fromInput, fromState].map((start) => thirds(start, row, hidden));
      const [state, to] = [states, next].map((start) => hold(start.at(row.mul(hidden))));
      eachLanes(hidden, (at) => {
        const { update, candidate } = gates(at, x, h);
        at.store(to, at.load(state).sub(candidate).mulAdd(update, candidate));
      });
    });
  },
);

/** `carried` holds what later steps ask of this one's result, and gets what it asks of its state. */
const backward = kernel("gruCellBackward", (
  rows: Int,
  hidden: Int,
  fromInput: Int,
  fromState: Int,
  states: Int,
  dy: Int,
  carried: Int,
  dInput: Int,
  dState: Int,
) => {
  loop(0, rows, 1, (row) => {
    const [x, h, dx, dh] = [fromInput, fromState, dInput, dState].map((start) =>
      thirds(start, row, hidden)
    );
    const [state, own, later] = [states, dy, carried].map((start) =>
      hold(start.at(row.mul(hidden)))
    );
    eachLanes(hidden, (at) => {
      const { reset, update, recalled, candidate } = gates(at, x, h);
      const sum = hold(at.load(own).add(at.load(later)));
      // A gradient that has faded over many steps would turn denormal, and slow.
      const total = hold(sum.andNot(sum.abs().lessThan(1e-18)));
      const replaced = hold(total.mul(vec(1).sub(update)));
      const dCandidate = hold(replaced.mul(vec(1).sub(candidate.mul(candidate))));
      const dRecalled = hold(dCandidate.mul(reset));
      const dReset = hold(dRecalled.mul(recalled).mul(vec(1).sub(reset)));
      const dUpdate = hold(replaced.mul(update).mul(at.load(state).sub(candidate)));
      [dReset, dUpdate, dCandidate].forEach((value, gate) => at.store(dx[gate], value));
      [dReset, dUpdate, dRecalled].forEach((value, gate) => at.store(dh[gate], value));
      at.store(later, total.mul(update));
    });
  });
});

export const cell: Implementation<CellInputs, void> = ({ fromInput, fromState, state }) => {
  const value = allocate(state.shape);
  forward(...sides(state), address(fromInput), address(fromState), address(state), address(value));
  return { value };
};

const packedWeight = new Workspace();

export const gru: Implementation<GruInputs, number[]> = (
  { fromInput, initial, weight },
  counts,
) => {
  const [[rows, wide], [, hidden]] = [sides(fromInput), sides(initial)];
  const [value, before] = times(2, () => allocate([rows, hidden]));
  const fromState = allocate([rows, wide]);
  const [x, h, states, next] = [fromInput, fromState, before, value].map((each) => operand(each));
  let end = 0;
  const steps = counts.map((count) => ({ count, first: (end += count) - count }));
  const at = (matrix: Operand, first: number) => fromRow(matrix, first).address;
  const cellOf = (count: number, first: number) =>
    [count, hidden, at(x, first), at(h, first), at(states, first)] as const;

  const packed = packAll(operand(weight, true), wide, hidden, packedWeight);
  let last = address(initial);
  for (const { count, first } of steps) {
    heap().HEAPU8.copyWithin(at(states, first), last, last + 4 * count * hidden);
    multiply(count, wide, hidden, fromRow(states, first), packed, fromRow(h, first));
    forward(...cellOf(count, first), last = at(next, first));
  }

  return {
    value,
    saved: [fromInput, fromState, before, weight],
    gradients(dy) {
      const [dInput, dState] = times(2, () => allocate([rows, wide]));
      const dInitial = allocateZeros(initial.shape);
      const [own, carried, dx, dh] = [dy, dInitial, dInput, dState].map((each) => operand(each));
      const packed = packAll(operand(weight), hidden, wide, packedWeight);
      for (const { count, first } of steps.toReversed()) {
        const results = [carried.address, at(dx, first), at(dh, first)] as const;
        backward(...cellOf(count, first), at(own, first), ...results);
        multiply(count, hidden, wide, fromRow(dh, first), packed, carried, carried);
      }
      return {
        fromInput: () => dInput,
        initial: () => dInitial,
        weight() {
          const dWeight = allocate(weight.shape);
          multiply(wide, hidden, rows, operand(dState, true), states, operand(dWeight));
          return dWeight;
        },
      };
    },
  };
};
