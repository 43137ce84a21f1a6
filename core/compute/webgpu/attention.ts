/**
 * Attention, cached or not, over a table of weights [queries, heads, span], where span is the most
 * keys that any query sees. A query's keys are rows(starts(query) + j), for j below counts(query).
 * `sharing` heads of the queries use each head of the keys and values.
 */
import type { Tensor } from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { AttentionInputs, KeyLists, Sequences } from "../ops/attention.ts";
import { tableGradient } from "./embed.ts";
import { allocate, eachOf, shader } from "./shader.ts";

const sizes = { heads: "int", width: "int", span: "int", sharing: "int" } as const;
const lists = { rows: "list", starts: "list", counts: "list" } as const;

const dotWithKeys = shader(
  { ...sizes, ...lists, by_query: "in", by_key: "in", table: "out" },
  `
  let query = i / span / heads;
  var sum = 0.0;
  if (i % span < counts(query)) {
    let size = width / heads;
    let a = i / span * size;
    let b = rows(starts(query) + i % span) * (width / sharing) + i / span % heads / sharing * size;
    for (var k = 0; k < size; k++) { sum += by_query[a + k] * by_key[b + k]; }
  }
  table[i] = sum;`,
);

const softmax = shader(
  {
    ...sizes,
    counts: "list",
    places: "list",
    buckets: "list",
    middle: "int",
    scale: "float",
    bias: "in",
    table: "out",
  },
  `
  let row = i * span;
  let end = row + counts(i / heads);
  var top = -3e38;
  for (var k = row; k < end; k++) {
    var score = scale * table[k];
    if (has_bias) { score += bias[buckets(middle + k - row - places(i / heads)) * heads + i % heads]; }
    table[k] = score;
    top = max(top, score);
  }
  var total = 0.0;
  for (var k = row; k < end; k++) { total += exp(table[k] - top); }
  for (var k = row; k < end; k++) { table[k] = exp(table[k] - top) / total; }`,
);

const mixKeys = shader(
  { ...sizes, ...lists, scale: "float", table: "in", by_key: "in", y: "out" },
  `
  let size = width / heads;
  let row = i / size * span;
  let column = i % width / size / sharing * size + i % size;
  let start = starts(i / width);
  let count = counts(i / width);
  var sum = 0.0;
  for (var j = 0; j < count; j++) {
    sum += table[row + j] * by_key[rows(start + j) * (width / sharing) + column];
  }
  y[i] = scale * sum;`,
);

/** For each key: its place in its sequence, and that sequence's queries, from firsts to ends. */
const mixQueries = shader(
  {
    ...sizes,
    places: "list",
    firsts: "list",
    ends: "list",
    scale: "float",
    table: "in",
    by_query: "in",
    y: "out",
  },
  `
  let size = width / heads;
  let key = i / (width / sharing);
  let first_head = i / size * sharing % heads;
  let place = places(key);
  let end = ends(key);
  var sum = 0.0;
  for (var query = firsts(key); query < end; query++) {
    for (var row = query * heads + first_head; row < query * heads + first_head + sharing; row++) {
      sum += table[row * span + place] * by_query[row * size + i % size];
    }
  }
  y[i] = scale * sum;`,
);

const softmaxBackward = shader(
  { span: "int", weights: "in", table: "out" },
  `
  var mean = 0.0;
  for (var k = i * span; k < (i + 1) * span; k++) { mean += weights[k] * table[k]; }
  for (var k = i * span; k < (i + 1) * span; k++) { table[k] = weights[k] * (table[k] - mean); }`,
);

const sumByDistance = shader(
  { ...sizes, queries: "int", middle: "int", places: "list", table: "in", y: "out" },
  `
  var sum = 0.0;
  ${eachOf("queries")} {
    let j = places(k) + group / heads - middle;
    if (j >= 0 && j < span) { sum += table[(k * heads + group % heads) * span + j]; }
  }
  sum = sum_lanes(lane, sum);
  if (lane == 0) { y[group] = sum; }`,
);

/** `places` has each query's position in its sequence. */
function attend(
  { queries, keys, values, bias }: AttentionInputs,
  settings: KeyLists,
  places: number[],
) {
  const { heads, scale, rows, starts, counts, buckets = new Int32Array() } = settings;
  const [count, width] = sides(queries);
  const span = counts.reduce((a, b) => Math.max(a, b));
  const shared = {
    heads,
    width,
    span,
    sharing: width / sides(keys)[1],
    rows,
    starts,
    counts,
    places,
    buckets,
    middle: buckets.length >> 1,
  };
  const dots = (by_query: Tensor, by_key: Tensor) => {
    const table = allocate([count, heads, span]);
    dotWithKeys({ threads: table.size }, { ...shared, by_query, by_key, table });
    return table;
  };
  const mixed = (table: Tensor, by_key: Tensor, scale: number) => {
    const y = allocate(queries.shape);
    mixKeys({ threads: y.size }, { ...shared, scale, table, by_key, y });
    return y;
  };
  const weights = dots(queries, keys);
  softmax({ threads: count * heads }, { ...shared, scale, bias, table: weights });
  return { value: mixed(weights, values, 1), weights, shared, dots, mixed };
}

export const cachedAttention: Implementation<AttentionInputs, KeyLists> = (inputs, settings) =>
  attend(inputs, settings, settings.counts.map((count) => count - 1));

function listsOf({ queryLengths, keyLengths, causal }: Sequences) {
  const [starts, counts, places, rows, keyPlaces, firsts, ends] = Array.from(
    { length: 7 },
    (): number[] => [],
  );
  queryLengths.forEach((queryCount, sequence) => {
    const first = causal ? keyLengths[sequence] - queryCount : 0;
    for (let place = first; place < first + queryCount; place++) {
      starts.push(rows.length);
      counts.push(causal ? place + 1 : keyLengths[sequence]);
      places.push(place);
    }
    for (let place = 0; place < keyLengths[sequence]; place++) {
      rows.push(rows.length);
      keyPlaces.push(place);
      firsts.push(starts.length - queryCount);
      ends.push(starts.length);
    }
  });
  return {
    starts,
    counts,
    rows: new Int32Array(rows),
    places,
    ofKeys: { places: keyPlaces, firsts, ends },
  };
}

export const attention: Implementation<AttentionInputs, Sequences> = (inputs, settings) => {
  const { queries, keys, values, bias } = inputs;
  const { heads, scale, buckets } = settings;
  const { places, ofKeys, ...keyLists } = listsOf(settings);
  const { value, weights, shared, dots, mixed } = attend(
    inputs,
    { ...settings, ...keyLists },
    places,
  );

  function ofEachKey(table: Tensor, by_query: Tensor, scale: number) {
    const y = allocate(keys.shape);
    mixQueries({ threads: y.size }, { ...shared, ...ofKeys, scale, table, by_query, y });
    return y;
  }
  function gradients(dy: Tensor) {
    const table = dots(dy, values);
    softmaxBackward({ threads: places.length * heads }, { span: shared.span, weights, table });
    return {
      queries: () => mixed(table, keys, scale),
      keys: () => ofEachKey(table, queries, scale),
      values: () => ofEachKey(weights, dy, 1),
      bias() {
        const y = allocate([buckets!.length, heads]);
        sumByDistance({ groups: y.size }, { ...shared, queries: places.length, table, y });
        return tableGradient(y, bias!.shape[0], { ids: buckets!, perToken: 1, scale: 1 });
      },
    };
  }
  return { value, saved: [queries, keys, values, weights], gradients };
};
