import assert from "node:assert/strict";
import { blend, shuffled } from "../../core/training/shuffle.ts";

const draws = <Item>(stream: (draw: number) => Item, start: number, count: number) =>
  Array.from({ length: count }, (_, index) => stream(start + index));

Deno.test("each epoch is a permutation, and a different one", () => {
  for (const count of [1, 2, 3, 16, 17, 100, 4_097]) {
    const epochs = [0, 1].map((epoch) => draws(shuffled(count, 7), epoch * count, count));
    for (const epoch of epochs) {
      assert.deepEqual(epoch.toSorted((a, b) => a - b), draws((index) => index, 0, count));
    }
    if (count > 3) assert.notDeepEqual(epochs[0], epochs[1]);
  }
});

Deno.test("early draws spread evenly over a huge corpus", () => {
  const tenths = Map.groupBy(
    draws(shuffled(1e9, 3), 0, 10_000),
    (index) => Math.floor(index / 1e8),
  );
  assert.equal(tenths.size, 10);
  for (const { length } of tenths.values()) assert(Math.abs(length - 1_000) < 130);
});

Deno.test("a blend takes each stream in order, in proportion to its share", () => {
  const shares = [0, 5, 0, 2, 3, 0];
  const stream = blend(
    shares.map((share, part) => ({ share, stream: (draw) => ({ part, draw }) })),
  );
  const taken = draws(stream, 0, 1_000);
  shares.forEach((share, part) => {
    const own = taken.filter((each) => each.part === part).map(({ draw }) => draw);
    assert.deepEqual(own, draws((index) => index, 0, 100 * share));
  });
});
