import * as tf from "@tensorflow/tfjs-core";
import { defineOp, sides } from "../op.ts";
import { attention as wasm } from "../wasm/attention.ts";
import { cachedAttention as cachedWasm } from "../wasm/cached-attention.ts";
import * as webgpu from "../webgpu/attention.ts";

/**
 * Rows of [heads × headSize]. Keys and values may have fewer heads, each shared by a run of the
 * queries' (grouped-query attention). `bias` is [buckets, heads], and is added to the scaled scores.
 */
export type AttentionInputs = {
  queries: tf.Tensor;
  keys: tf.Tensor;
  values: tf.Tensor;
  bias?: tf.Tensor;
};

export interface Heads {
  heads: number;
  scale: number;
  /** The row of `bias` for each distance from query to key; distance 0 is in the middle. */
  buckets?: Int32Array;
}

export interface Sequences extends Heads {
  queryLengths: number[];
  keyLengths: number[];
  /** A query sees no later key. If there are fewer queries than keys, they stand at the end. */
  causal: boolean;
}

export interface KeyLists extends Heads {
  /** Query i, which stands at its last key's position, sees rows[starts[i] … + counts[i]]. */
  rows: Int32Array;
  starts: number[];
  counts: number[];
}

/** Queries that share keys, all given as row numbers. Query i stands at position `first + i`. */
interface Group {
  queries: number[];
  keys: ArrayLike<number>;
  first: number;
}

function plain(inputs: AttentionInputs, settings: Heads, groups: Group[], causal: boolean) {
  const { heads, scale, buckets } = settings;
  const [, width] = sides(inputs.queries);
  const longest = (side: "queries" | "keys") => Math.max(...groups.map((g) => g[side].length));
  const [queryCount, keyCount] = [longest("queries"), longest("keys")];
  const pick = (tensor: tf.Tensor, rows: number[]) => tf.gather(tensor, tf.tensor1d(rows, "int32"));

  /** [groups, heads, count, headSize] */
  function padded(tensor: tf.Tensor, side: "queries" | "keys", count: number) {
    const rows = groups.flatMap((group) =>
      Array.from({ length: count }, (_, i) => group[side][i] ?? 0)
    );
    const byHead = tf.reshape(pick(tensor, rows), [-1, 1, width / heads]);
    const repeated = tf.mul(byHead, tf.ones([width / sides(tensor)[1], 1]));
    return tf.transpose(tf.reshape(repeated, [groups.length, count, heads, -1]), [0, 2, 1, 3]);
  }
  /** A value for each group, query and key. */
  function grid(value: (group: Group, key: number, distance: number) => number) {
    return groups.flatMap((group) =>
      Array.from({ length: queryCount * keyCount }, (_, cell) => {
        const key = cell % keyCount;
        return value(group, key, key - group.first - Math.floor(cell / keyCount));
      })
    );
  }

  const shape = [groups.length, queryCount, keyCount];
  const mask = grid((group, key, distance) =>
    key >= group.keys.length || causal && distance > 0 ? -1e30 : 0
  );
  const queries = padded(inputs.queries, "queries", queryCount);
  let scores = tf.mul(
    tf.matMul(queries, padded(inputs.keys, "keys", keyCount), false, true),
    scale,
  );
  if (inputs.bias && buckets) {
    const rows = grid((_, __, distance) => buckets[(buckets.length >> 1) + distance] ?? 0);
    scores = tf.add(
      scores,
      tf.transpose(tf.reshape(pick(inputs.bias, rows), [...shape, heads]), [0, 3, 1, 2]),
    );
  }
  const weights = tf.softmax(tf.add(scores, tf.expandDims(tf.tensor(mask, shape), 1)));
  const mixed = tf.matMul(weights, padded(inputs.values, "keys", keyCount));
  const real = groups.flatMap((group, index) =>
    group.queries.map((_, i) => index * queryCount + i)
  );
  return pick(tf.reshape(tf.transpose(mixed, [0, 2, 1, 3]), [-1, width]), real);
}

function rowsOf(lengths: number[]): number[][] {
  let next = 0;
  return lengths.map((length) => Array.from({ length }, () => next++));
}

/** Multi-head attention within each of several sequences, packed with no padding. */
export const attention = defineOp<AttentionInputs, Sequences>({
  plain(inputs, settings) {
    const keys = rowsOf(settings.keyLengths);
    const groups = rowsOf(settings.queryLengths).map((queries, i) => ({
      queries,
      keys: keys[i],
      first: settings.causal ? keys[i].length - queries.length : 0,
    }));
    return plain(inputs, settings, groups, settings.causal);
  },
  wasm,
  webgpu: webgpu.attention,
});

/**
 * Attention for decoding, with no gradient. Each query lists the rows of a cache that it sees, so
 * beams share their common past, and reordering them moves nothing.
 */
export const cachedAttention = defineOp<AttentionInputs, KeyLists>({
  plain(inputs, settings) {
    const { rows, starts, counts } = settings;
    const groups = starts.map((start, i) => (
      { queries: [i], keys: rows.subarray(start, start + counts[i]), first: counts[i] - 1 }
    ));
    return plain(inputs, settings, groups, false);
  },
  wasm: cachedWasm,
  webgpu: webgpu.cachedAttention,
});
