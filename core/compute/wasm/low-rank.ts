/**
 * An adapter's multiplies are thin, so their time goes into moving activations. Here all of them
 * are done for one run of rows while it is in the cache.
 */
import type * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { LowRankInputs } from "../ops/low-rank.ts";
import { spread, Workspace } from "../threads/pool.ts";
import { type Int, loadInt, loop, store } from "./assembler.ts";
import { address, allocate, roundUp } from "./heap.ts";
import { kernel } from "./kernel.ts";
import { addendGradient, operand, sumRows } from "./linear.ts";
import { fromRow, multiply, MULTIPLY_ADD_NS, packAll, STRIP } from "./matmul.ts";

/** The weights' gradients are summed apart for each run, however many threads there are. */
const [LEAST_RUNS, MOST_RUN_ROWS] = [8, 60];

const transposeInto = kernel("transpose", (x: Int, rows: Int, width: Int, y: Int) => {
  loop(0, width, 1, (column) =>
    loop(0, rows, 1, (row) => {
      store(y.at(column.mul(rows).add(row)), loadInt(x.at(row.mul(width).add(column))));
    }));
});

const [packedDown, packedUp] = [new Workspace(), new Workspace()];

export const lowRank: Implementation<LowRankInputs, void> = ({ x, down, up, addend }) => {
  const [[rows, inputs], [outputs, rank]] = [sides(x), sides(up)];
  const runRows = roundUp(rows / roundUp(rows / MOST_RUN_ROWS, LEAST_RUNS), STRIP);
  const runs = Math.ceil(rows / runRows);
  /** `visit` gets a run's number, its count of rows, and a way to its rows in a tensor. */
  function eachRun(
    multiplies: number,
    visit: (run: number, count: number, own: (of: tf.Tensor) => ReturnType<typeof operand>) => void,
  ) {
    const nanoseconds = multiplies * runRows * (inputs + outputs) * rank * MULTIPLY_ADD_NS;
    spread(runs, nanoseconds, (from, to) => {
      for (let run = from, row = from * runRows; run < to; run++, row += runRows) {
        visit(run, Math.min(runRows, rows - row), (of) => fromRow(operand(of), row));
      }
    });
  }

  const [narrow, value] = [allocate([rows, rank]), allocate([rows, outputs])];
  const narrowing = packAll(operand(down, true), rank, inputs, packedDown);
  const widening = packAll(operand(up, true), outputs, rank, packedUp);
  eachRun(1, (_, count, own) => {
    multiply(count, rank, inputs, own(x), narrowing, own(narrow));
    multiply(count, outputs, rank, own(narrow), widening, own(value), own(addend));
  });

  function gradients(dy: tf.Tensor) {
    const [dNarrow, dx] = [allocate([rows, rank]), allocate(x.shape)];
    // Each run's gradients of `up` and of the transpose of `down`.
    const [ups, downs] = [outputs, inputs].map((size) => allocate([runs, size * rank]));
    const narrowing = packAll(operand(up), rank, outputs, packedUp);
    const widening = packAll(operand(down), inputs, rank, packedDown);
    eachRun(2, (run, count, own) => {
      const across = (of: tf.Tensor) => ({ ...own(of), transposed: true });
      const sumsIn = (of: tf.Tensor) => ({ ...fromRow(operand(of), run), stride: rank });
      multiply(count, rank, outputs, own(dy), narrowing, own(dNarrow));
      multiply(outputs, rank, count, across(dy), own(narrow), sumsIn(ups));
      multiply(inputs, rank, count, across(x), own(dNarrow), sumsIn(downs));
      multiply(count, inputs, rank, own(dNarrow), widening, own(dx));
    });
    return {
      x: () => dx,
      addend: () => addendGradient(addend, dy),
      up: () => sumRows(ups, up.shape),
      down() {
        const dDown = allocate(down.shape);
        transposeInto(address(sumRows(downs)), inputs, rank, address(dDown));
        return dDown;
      },
    };
  }
  return { value, saved: [x, down, up, narrow], gradients };
};
