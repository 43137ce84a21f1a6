/** Attention for one query at a time, over listed rows of a cache. */
import { type Implementation, sides } from "../op.ts";
import type { AttentionInputs, KeyLists } from "../ops/attention.ts";
import { spread, Workspace } from "../threads/pool.ts";
import { hold, type Int, loadInt, loadSplat, loop, storeLane, variable, vec } from "./assembler.ts";
import { biasByDistance, biasOrigin, softmaxRows } from "./attention.ts";
import { address, allocate } from "./heap.ts";
import { floatBits, kernel, variants } from "./kernel.ts";
import { across, type Lanes, times, unrolledLanes } from "./lanes.ts";

/** How many vectors of a head are held in registers at once. */
const HELD = 8;

/** `group` heads of the queries share each head of the cache. */
function kernelsFor(headSize: number, group: number) {
  /** For each head, gives a loop over the listed keys, and the head's offset in a row. */
  function eachHead(
    cache: Int,
    rows: Int,
    count: Int,
    keyHeads: Int,
    rowBytes: Int,
    scores: Int,
    body: (eachKey: (visit: (row: Int, score: Int) => void) => void, offset: Int) => void,
  ) {
    loop(0, keyHeads, 1, (keyHead) => {
      const first = hold(cache.at(keyHead.mul(headSize)));
      loop(keyHead.mul(group), keyHead.add(1).mul(group), 1, (head) => {
        const firstScore = hold(scores.at(head.mul(count)));
        body((visit) =>
          loop(0, count.mul(4), 4, (key) => {
            visit(hold(first.add(loadInt(rows.add(key)).mul(rowBytes))), firstScore.add(key));
          }), hold(head.mul(4 * headSize)));
      });
    });
  }
  const places = unrolledLanes(headSize);

  return {
    score: kernel(
      "scoreKeys",
      (keys: Int, rows: Int, count: Int, keyHeads: Int, rowBytes: Int, scores: Int, query: Int) => {
        eachHead(keys, rows, count, keyHeads, rowBytes, scores, (eachKey, offset) => {
          const held = places.map((at) => hold(at.once(at.load(query.add(offset)))));
          eachKey((key, score) => {
            const sums = times(2, () => variable(vec(0)));
            places.forEach((at, i) => sums[i % 2].set(at.load(key).mulAdd(held[i], sums[i % 2])));
            storeLane(score, across(hold(sums[0].add(sums[1])), "add"));
          });
        });
      },
    ),
    mix: kernel(
      "mixValues",
      (values: Int, rows: Int, count: Int, keyHeads: Int, rowBytes: Int, scores: Int, to: Int) => {
        eachHead(values, rows, count, keyHeads, rowBytes, scores, (eachKey, offset) => {
          for (let first = 0; first < places.length; first += HELD) {
            const part: Lanes[] = places.slice(first, first + HELD);
            const sums = part.map(() => variable(vec(0)));
            eachKey((value, score) => {
              const weight = hold(loadSplat(score));
              part.forEach((at, i) => sums[i].set(at.load(value).mulAdd(weight, sums[i])));
            });
            part.forEach((at, i) => at.store(to.add(offset), sums[i]));
          }
        });
      },
    ),
  };
}

const kernels = variants((size: number) => variants((group: number) => kernelsFor(size, group)));

const [rowsOnHeap, scratch] = [new Workspace(), new Workspace()];

export const cachedAttention: Implementation<AttentionInputs, KeyLists> = (inputs, settings) => {
  const { heads, starts, counts } = settings;
  const [, width] = sides(inputs.queries);
  const group = width / sides(inputs.keys)[1];
  const { score, mix } = kernels(width / heads)(group);
  const byDistance = biasByDistance(inputs.bias, settings);
  const value = allocate(inputs.queries.shape);
  const [q, k, v, y] = [inputs.queries, inputs.keys, inputs.values, value].map(address);
  const rows = rowsOnHeap.copy(settings.rows);
  const [scale, origin, distances] = [
    floatBits(settings.scale),
    biasOrigin(byDistance, 0),
    byDistance?.shape[1] ?? 0,
  ];
  const softmax = softmaxRows(Boolean(byDistance));

  const meanCount = counts.reduce((sum, count) => sum + count, 0) / counts.length;
  const [keyHeads, headBytes] = [heads / group, 4 * width / heads];
  // Threads share out each query's heads too, since there is often only one query.
  spread(counts.length * keyHeads, 0.2 * meanCount * width / keyHeads, (from, to) => {
    for (let query = Math.floor(from / keyHeads); query * keyHeads < to; query++) {
      const first = Math.max(0, from - query * keyHeads);
      const own = Math.min(keyHeads, to - query * keyHeads) - first;
      const count = counts[query];
      const [list, scores] = [rows + 4 * starts[query], scratch.reserve(4 * heads * count)];
      const [inCache, inQuery] = [first * headBytes, (query * heads + first * group) * headBytes];
      const bias = origin + 4 * (first * group * distances - count + 1);
      score(k + inCache, list, count, own, keyHeads * headBytes, scores, q + inQuery);
      softmax(scores, own * group, count, count, scale, bias, distances);
      mix(v + inCache, list, count, own, keyHeads * headBytes, scores, y + inQuery);
    }
  });
  return { value };
};
