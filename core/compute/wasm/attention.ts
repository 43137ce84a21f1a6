/** Attention as small matrix multiplies, for one head of one sequence at a time. */
import type * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { AttentionInputs, Heads, Sequences } from "../ops/attention.ts";
import { spread, Workspace } from "../threads/pool.ts";
import { hold, type Int, loop, splat, vec } from "./assembler.ts";
import { allocateZeros } from "./fill.ts";
import { address, allocate, floats } from "./heap.ts";
import { floatBits, kernel, variants } from "./kernel.ts";
import { eachLanes, exp, type Lanes, maxOver, sumOver } from "./lanes.ts";
import { multiply, MULTIPLY_ADD_NS, type Operand } from "./matmul.ts";

/**
 * Turns scores into weights, in place. Row r sees its first `visible + r` columns, and its bias
 * starts `r × biasStep` floats after the first row's.
 */
export const softmaxRows = variants((hasBias: boolean) =>
  kernel("softmaxRows", (
    scores: Int,
    rows: Int,
    columns: Int,
    visible: Int,
    scale: Int,
    bias: Int,
    biasStep: Int,
  ) => {
    loop(0, rows, 1, (index) => {
      const row = hold(scores.at(index.mul(columns)));
      const biasRow = hold(bias.at(index.mul(biasStep)));
      const count = hold(visible.add(index).min(columns));
      const score = (at: Lanes) =>
        at.load(row).mulAdd(splat(scale), hasBias ? at.load(biasRow) : 0);
      const max = maxOver(count, score);
      const total = sumOver(count, (at) => {
        const weight = exp(score(at).sub(max));
        at.store(row, weight);
        return weight;
      });
      const inverse = hold(vec(1).div(total));
      eachLanes(count, (at) => at.store(row, at.load(row).mul(inverse)));
      const hidden = hold(row.at(count));
      eachLanes(columns.sub(count), (at) => at.store(hidden, vec(0)));
    });
  })
);

/** Turns the weights' gradient into the unscaled scores', in place. */
const softmaxBackward = variants((hasBias: boolean) =>
  kernel(
    "softmaxBackward",
    (weights: Int, slopes: Int, rows: Int, columns: Int, scale: Int, dBias: Int) => {
      loop(0, rows, 1, (index) => {
        const [weight, slope] = [weights, slopes].map((start) =>
          hold(start.at(index.mul(columns)))
        );
        const biasRow = hold(dBias.sub(index.mul(4)));
        const mean = sumOver(columns, (at) => at.load(weight).mul(at.load(slope)));
        eachLanes(columns, (at) => {
          const dScore = hold(at.load(slope).sub(mean).mul(at.load(weight)));
          at.store(slope, dScore.mul(splat(scale)));
          if (hasBias) at.store(biasRow, at.load(biasRow).add(dScore));
        });
      });
    },
  )
);

/** The bias as [heads, distances], so that a query's biases lie side by side. */
export function biasByDistance(bias: tf.Tensor | undefined, { heads, buckets }: Heads) {
  if (!bias || !buckets) return undefined;
  const byDistance = allocate([heads, buckets.length]);
  const [from, to] = [floats(bias), floats(byDistance)];
  for (let head = 0; head < heads; head++) {
    for (let i = 0; i < buckets.length; i++) {
      to[head * buckets.length + i] = from[buckets[i] * heads + head];
    }
  }
  return byDistance;
}

function biasByBucket(
  byDistance: tf.Tensor,
  shape: number[],
  { heads, buckets }: Heads,
): tf.Tensor {
  const sums = allocateZeros(shape);
  const to = floats(sums);
  floats(byDistance).forEach((value, i) => {
    to[buckets![i % buckets!.length] * heads + Math.floor(i / buckets!.length)] += value;
  });
  return sums;
}

/** The address of a head's bias for distance 0. */
export function biasOrigin(byDistance: tf.Tensor | undefined, head: number): number {
  if (!byDistance) return 0;
  const [, distances] = sides(byDistance);
  return address(byDistance) + 4 * (head * distances + (distances >> 1));
}

interface Head {
  head: number;
  queryCount: number;
  keyCount: number;
  /** An earlier head has the same keys and values. */
  sharesKeys: boolean;
  /** This head's part of a tensor at the given address, with a row for each query or key. */
  byQuery(start: number): Operand;
  byKey(start: number, transposed?: boolean): Operand;
  /** How many weights the heads before this one have, in bytes. */
  weightsBefore: number;
}

/**
 * Threads share out the heads of the sequences, in the order of the queries' rows, which they hold
 * in their caches. Heads with the same keys stay together, to add up their gradients. `byHeads`
 * keeps each head on one thread through all sequences, to add up its bias's.
 */
function eachHead(
  { heads, queryLengths, keyLengths }: Sequences,
  inputs: AttentionInputs,
  byHeads: boolean,
  visit: (head: Head) => void,
): void {
  const [[rows, width], [, keyWidth]] = [sides(inputs.queries), sides(inputs.keys)];
  const [size, group] = [width / heads, width / keyWidth];
  const cells = queryLengths.reduce((sum, length, i) => sum + length * keyLengths[i], 0);
  const places = byHeads || queryLengths.length === 1 ? heads : heads * rows;
  spread(places, heads * cells * (1 + 2 * size * MULTIPLY_ADD_NS) / places, (from, to) => {
    let [firstQuery, firstKey, cellsBefore] = [0, 0, 0];
    queryLengths.forEach((queryCount, sequence) => {
      const keyCount = keyLengths[sequence];
      for (let head = 0; head < heads; head++) {
        const leader = head - head % group;
        const place = places === heads ? leader : heads * firstQuery + leader * queryCount;
        if (place < from || place >= to) continue;
        const part =
          (first: number, stride: number, own: number) => (start: number, transposed = false) =>
            matrix(start + 4 * (first * stride + own * size), stride, transposed);
        visit({
          head,
          queryCount,
          keyCount,
          sharesKeys: head > leader,
          byQuery: part(firstQuery, width, head),
          byKey: part(firstKey, keyWidth, leader / group),
          weightsBefore: 4 * (heads * cellsBefore + head * queryCount * keyCount),
        });
      }
      firstQuery += queryCount;
      firstKey += keyCount;
      cellsBefore += queryCount * keyCount;
    });
  }, group);
}

const scratch = new Workspace();
const matrix = (address: number, stride: number, transposed = false) => ({
  address,
  stride,
  transposed,
});

export const attention: Implementation<AttentionInputs, Sequences> = (
  inputs,
  settings,
  training,
) => {
  const { queries, keys, values, bias } = inputs;
  const { heads, queryLengths, keyLengths, causal } = settings;
  const [, width] = sides(queries);
  const size = width / heads;
  const scale = floatBits(settings.scale);
  const byDistance = biasByDistance(bias, settings);
  const cells = queryLengths.reduce((sum, length, i) => sum + length * keyLengths[i], 0);
  const allWeights = allocate([training ? heads * cells : 1]);
  const value = allocate(queries.shape);
  const [q, k, v, y, kept] = [queries, keys, values, value, allWeights].map(address);
  const firstBias = (table: tf.Tensor | undefined, head: number, keysBefore: number) =>
    biasOrigin(table, head) - (causal ? 4 * keysBefore : 0);

  eachHead(
    settings,
    inputs,
    false,
    ({ head, queryCount: m, keyCount: n, byQuery, byKey, weightsBefore }) => {
      const weights = training ? kept + weightsBefore : scratch.reserve(4 * m * n);
      multiply(m, n, size, byQuery(q), byKey(k, true), matrix(weights, n));
      softmaxRows(Boolean(byDistance))(
        weights,
        m,
        n,
        causal ? n - m + 1 : n,
        scale,
        firstBias(byDistance, head, n - m),
        -1,
      );
      multiply(m, size, n, matrix(weights, n), byKey(v), byQuery(y));
    },
  );

  function gradients(dValue: tf.Tensor) {
    const [dQueries, dKeys, dValues] = [queries, keys, values].map(({ shape }) => allocate(shape));
    const [dq, dk, dv, dy] = [dQueries, dKeys, dValues, dValue].map(address);
    const dByDistance = byDistance && allocateZeros(byDistance.shape);
    eachHead(
      settings,
      inputs,
      Boolean(bias),
      ({ head, queryCount: m, keyCount: n, sharesKeys, byQuery, byKey, weightsBefore }) => {
        const soFar = (sums: number) => sharesKeys ? byKey(sums) : undefined;
        const [weights, slopes] = [kept + weightsBefore, scratch.reserve(4 * m * n)];
        multiply(n, size, m, matrix(weights, n, true), byQuery(dy), byKey(dv), soFar(dv));
        multiply(m, n, size, byQuery(dy), byKey(v, true), matrix(slopes, n));
        softmaxBackward(Boolean(byDistance))(
          weights,
          slopes,
          m,
          n,
          scale,
          firstBias(dByDistance, head, n - m),
        );
        multiply(m, size, n, matrix(slopes, n), byKey(k), byQuery(dq));
        multiply(n, size, m, matrix(slopes, n, true), byQuery(q), byKey(dk), soFar(dk));
      },
    );
    return {
      queries: () => dQueries,
      keys: () => dKeys,
      values: () => dValues,
      bias: () => biasByBucket(dByDistance!, bias!.shape, settings),
    };
  }
  return { value, saved: [queries, keys, values, allWeights], gradients };
};
