import type * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { Rotation } from "../ops/rotate.ts";
import { spread } from "../threads/pool.ts";
import { hold, type Int, loop, splat } from "./assembler.ts";
import { address, allocate } from "./heap.ts";
import { floatBits, kernel } from "./kernel.ts";
import { eachLanes } from "./lanes.ts";

const rotateRows = kernel(
  "rotate",
  (x: Int, rotation: Int, rows: Int, width: Int, half: Int, direction: Int, y: Int) => {
    loop(0, rows, 1, (row) => {
      const cosines = hold(rotation.at(row.mul(half).mul(2)));
      loop(row.mul(width), row.add(1).mul(width), half.mul(2), (head) => {
        const [from, to] = [hold(x.at(head)), hold(y.at(head))];
        eachLanes(half, (at) => {
          const [a, b] = [hold(at.load(from)), hold(at.load(from.at(half)))];
          const cos = hold(at.load(cosines));
          const sin = hold(at.load(cosines.at(half)).mul(splat(direction)));
          at.store(to, a.mul(cos).sub(b.mul(sin)));
          at.store(to.at(half), b.mul(cos).add(a.mul(sin)));
        });
      });
    });
  },
);

/** The gradient is the same rotation, backwards. */
export const rotate: Implementation<{ x: tf.Tensor }, Rotation> = ({ x }, rotation) => {
  const [[rows, width], [, headSize]] = [sides(x), sides(rotation)];
  function turn(input: tf.Tensor, direction: 1 | -1) {
    const result = allocate(x.shape);
    const [from, angles, to] = [input, rotation, result].map(address);
    spread(rows, width / 4, (first, end) => {
      const [offset, own] = [4 * first * width, angles + 4 * first * headSize];
      rotateRows(
        from + offset,
        own,
        end - first,
        width,
        headSize / 2,
        floatBits(direction),
        to + offset,
      );
    });
    return result;
  }
  return { value: turn(x, 1), saved: [rotation], gradients: (dy) => ({ x: () => turn(dy, -1) }) };
};
