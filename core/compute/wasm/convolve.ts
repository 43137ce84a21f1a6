/**
 * Only a filter's winning window has a gradient, so the backward pass adds a few rows for each
 * filter and sequence, and multiplies no matrices.
 */
import * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { ConvolutionInputs, Windows } from "../ops/convolve.ts";
import { spread, Workspace } from "../threads/pool.ts";
import { hold, type Int, loadInt, loadSplat, loop, splat, vec, when } from "./assembler.ts";
import { allocateZeros } from "./fill.ts";
import { address, allocate, floats } from "./heap.ts";
import { kernel, variants } from "./kernel.ts";
import { eachLanes, times } from "./lanes.ts";
import { linear } from "./linear.ts";

/** The sequences in one row of slots, with a gap for the overhang before and after each. */
function layOut({ lengths, widths }: Windows) {
  const gap = Math.max(...widths) - 1;
  let count = gap;
  const starts = lengths.map((length) => (count += length + gap) - length - gap);
  /** Of each slot, `step` times its id plus `base`; in a gap, `blank`. */
  function fill(slots: Int32Array, ids: Int32Array, base: number, step: number, blank: number) {
    slots.fill(blank);
    let position = 0;
    lengths.forEach((length, sequence) => {
      for (let i = 0; i < length; i++) slots[starts[sequence] + i] = base + step * ids[position++];
    });
  }
  return { count, starts, fill };
}

/** A slot holds the address of a row of responses. `winners` gets each winning window's first slot. */
const poolWindows = variants((width: number) =>
  variants((channels: number) =>
    kernel(`poolWindows${width}x${channels}`, (
      slots: Int,
      slotCount: Int,
      first: Int,
      end: Int,
      column: Int,
      filters: Int,
      bias: Int,
      best: Int,
      winners: Int,
    ) => {
      eachLanes(filters, (at) => {
        at.store(best, vec(-Infinity));
        at.store(winners, splat(first));
      });
      loop(first, end, 1, (slot) => {
        const rows = times(width * channels, (i) => {
          const [tap, channel] = [i % width, Math.floor(i / width)];
          const row = loadInt(slots.at(slotCount.mul(channel).add(slot)), 4 * tap);
          return hold(row.at(filters.mul(tap).add(column)));
        });
        const window = hold(splat(slot));
        eachLanes(filters, (at) => {
          const sum = hold(rows.map((row) => at.load(row)).reduce((a, b) => a.add(b)));
          const [most, winner] = [hold(at.load(best)), hold(at.load(winners))];
          at.store(winners, winner.xor(winner.xor(window).and(sum.greaterThan(most))));
          at.store(best, sum.max(most));
        });
      });
      eachLanes(filters, (at) => at.store(best, at.load(best).add(at.load(bias))));
    })
  )
);

/** A slot holds the offset of a row, or -1. `dy` and `winners` point into rows of `stride` floats. */
const spreadGradient = kernel("spreadGradient", (
  slots: Int,
  width: Int,
  filters: Int,
  size: Int,
  sequences: Int,
  stride: Int,
  dy: Int,
  winners: Int,
  rows: Int,
  dRows: Int,
  weights: Int,
  dWeights: Int,
) => {
  loop(0, filters, 1, (filter) => {
    loop(filter, sequences.mul(stride), stride, (cell) => {
      // Dropout and the rectifier leave most of these zero.
      when(loadInt(dy.at(cell)).and(0x7fffffff), () => {
        const factor = hold(loadSplat(dy.at(cell)));
        loop(0, width, 1, (tap) => {
          const row = hold(loadInt(slots.at(loadInt(winners.at(cell)).add(tap))));
          when(row.below(-1), () => {
            const offset = hold(tap.mul(filters).add(filter).mul(size).mul(4));
            const [x, dx] = [rows, dRows].map((start) => hold(start.add(row)));
            const [w, dw] = [weights, dWeights].map((start) => hold(start.add(offset)));
            eachLanes(size, (at) => {
              at.store(dw, at.load(x).mulAdd(factor, at.load(dw)));
              at.store(dx, at.load(w).mulAdd(factor, at.load(dx)));
            });
          });
        });
      });
    });
  });
});

const slotsOnHeap = new Workspace();

/** The first row of the filters, or column of the responses, that belongs to each width. */
function firstTaps(widths: number[], filters: number): number[] {
  let taps = 0;
  return widths.map((width) => filters * ((taps += width) - width));
}

function poolResponses(responses: tf.Tensor[], bias: tf.Tensor, windows: Windows) {
  const { lengths, widths, ids } = windows;
  const filters = bias.size / widths.length;
  const [, taps] = sides(responses[0]);
  const [value, winners] = times(2, () => allocate([lengths.length, bias.size]));
  const zeros = allocateZeros([taps]);
  const { count, starts, fill } = layOut(windows);
  const slots = new Int32Array(responses.length * count);
  responses.forEach((rows, i) => {
    const own = slots.subarray(i * count, (i + 1) * count);
    fill(own, ids[i], address(rows), 4 * taps, address(zeros));
  });
  const slotsAt = slotsOnHeap.copy(slots);
  const [biasAt, valueAt, winnersAt] = [bias, value, winners].map(address);
  spread(lengths.length, count / lengths.length * taps * responses.length / 6, (from, to) => {
    firstTaps(widths, filters).forEach((column, index) => {
      const run = poolWindows(widths[index])(responses.length);
      for (let sequence = from; sequence < to; sequence++) {
        const [start, cell] = [starts[sequence], 4 * (sequence * bias.size + index * filters)];
        const span = [start - widths[index] + 1, start + lengths[sequence]] as const;
        const ownBias = biasAt + 4 * index * filters;
        run(slotsAt, count, ...span, column, filters, ownBias, valueAt + cell, winnersAt + cell);
      }
    });
  });
  zeros.dispose();
  return { value, winners };
}

export const pool: Implementation<ConvolutionInputs, Windows> = (inputs, windows) => {
  const responses = windows.ids.map((_, i) => inputs[`responses${i}`]);
  return { value: poolResponses(responses, inputs.bias, windows).value };
};

export const convolve: Implementation<ConvolutionInputs, Windows> = (inputs, windows) => {
  const { lengths, widths, ids } = windows;
  const channels = ids.map((_, i) => ({ x: inputs[`rows${i}`], weight: inputs[`filters${i}`] }));
  const responses = channels.map((channel) => linear(channel, undefined, false).value);
  const { value, winners } = poolResponses(responses, inputs.bias, windows);
  tf.dispose(responses);
  const stride = inputs.bias.size;
  const filters = stride / widths.length;

  function gradients(dy: tf.Tensor) {
    const { count, fill } = layOut(windows);
    const slots = new Int32Array(count);
    const all: Record<string, () => tf.Tensor> = {
      bias() {
        const dBias = allocateZeros([stride]);
        const [sums, values] = [floats(dBias), floats(dy)];
        for (let start = 0; start < values.length; start += stride) {
          for (let i = 0; i < stride; i++) sums[i] += values[start + i];
        }
        return dBias;
      },
    };
    channels.forEach(({ x, weight }, i) => {
      const [, size] = sides(x);
      const [dx, dWeight] = [allocateZeros(x.shape), allocateZeros(weight.shape)];
      fill(slots, ids[i], 0, 4 * size, -1);
      const slotsAt = slotsOnHeap.copy(slots);
      firstTaps(widths, filters).forEach((first, index) =>
        spreadGradient(
          slotsAt,
          widths[index],
          filters,
          size,
          lengths.length,
          stride,
          address(dy) + 4 * index * filters,
          address(winners) + 4 * index * filters,
          address(x),
          address(dx),
          address(weight) + 4 * first * size,
          address(dWeight) + 4 * first * size,
        )
      );
      Object.assign(all, { [`rows${i}`]: () => dx, [`filters${i}`]: () => dWeight });
    });
    return all;
  }
  return { value, saved: [winners, ...channels.flatMap(Object.values)], gradients };
};
