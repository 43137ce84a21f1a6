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
    scores: Int,
    body: (eachKey: (visit: (row: Int, score: Int) => void) => void, offset: Int) => void,
  ) {
    const rowBytes = hold(keyHeads.mul(4 * headSize));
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
      (keys: Int, rows: Int, count: Int, keyHeads: Int, scores: Int, query: Int) => {
        eachHead(keys, rows, count, keyHeads, scores, (eachKey, offset) => {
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
      (values: Int, rows: Int, count: Int, keyHeads: Int, scores: Int, to: Int) => {
        eachHead(values, rows, count, keyHeads, scores, (eachKey, offset) => {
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
  spread(counts.length, 0.2 * meanCount * width, (from, to) => {
    for (let query = from; query < to; query++) {
      const count = counts[query];
      const [list, scores] = [rows + 4 * starts[query], scratch.reserve(4 * heads * count)];
      score(k, list, count, heads / group, scores, q + 4 * query * width);
      softmax(scores, heads, count, count, scale, origin - 4 * (count - 1), distances);
      mix(v, list, count, heads / group, scores, y + 4 * query * width);
    }
  });
  return { value };
};
