import type * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { RowSpan } from "../ops/span-max.ts";
import { Workspace } from "../threads/pool.ts";
import { hold, type Int, loadInt, loop, splat } from "./assembler.ts";
import { allocateZeros } from "./fill.ts";
import { address, floats, heap } from "./heap.ts";
import { kernel } from "./kernel.ts";
import { eachLanes } from "./lanes.ts";

/** Each span starts at its first row. `winners` gets the number of each winning row. */
const maxOverRows = kernel(
  "spanMax",
  (x: Int, spans: Int, count: Int, width: Int, value: Int, winners: Int) => {
    loop(0, count, 1, (span) => {
      const [from, to] = [0, 4].map((offset) => hold(loadInt(spans.at(span.mul(2)), offset)));
      const [best, won] = [value, winners].map((start) => hold(start.at(span.mul(width))));
      loop(from, to.min(from.add(1)), 1, (row) =>
        eachLanes(width, (at) => {
          at.store(best, at.load(x.at(row.mul(width))));
          at.store(won, splat(row));
        }));
      loop(from.add(1), to, 1, (row) => {
        const [values, number] = [hold(x.at(row.mul(width))), hold(splat(row))];
        eachLanes(width, (at) => {
          const [own, most, winner] = [values, best, won].map((start) => hold(at.load(start)));
          at.store(won, winner.xor(winner.xor(number).and(own.greaterThan(most))));
          at.store(best, own.max(most));
        });
      });
    });
  },
);

const spansOnHeap = new Workspace();

export const spanMax: Implementation<{ x: tf.Tensor }, RowSpan[]> = ({ x }, spans) => {
  const [, width] = sides(x);
  const [value, winners] = [0, 1].map(() => allocateZeros([spans.length, width]));
  const at = spansOnHeap.copy(Int32Array.from(spans.flat()));
  maxOverRows(address(x), at, spans.length, width, address(value), address(winners));
  return {
    value,
    saved: [winners],
    gradients: (dy) => ({
      x() {
        const dx = allocateZeros(x.shape);
        const [sums, values, rows] = [
          floats(dx),
          floats(dy),
          heap().HEAP32.subarray(address(winners) / 4),
        ];
        spans.forEach(([from, to], span) => {
          for (let i = 0, cell = span * width; from < to && i < width; i++, cell++) {
            sums[rows[cell] * width + i] += values[cell];
          }
        });
        return dx;
      },
    }),
  };
};
