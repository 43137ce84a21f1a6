import type * as tf from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { Lookup } from "../ops/embed.ts";
import { Workspace } from "../threads/pool.ts";
import { hold, type Int, loadInt, loop, splat } from "./assembler.ts";
import { allocateZeros } from "./fill.ts";
import { address } from "./heap.ts";
import { floatBits, kernel, variants } from "./kernel.ts";
import { eachLanes } from "./lanes.ts";

/** Adds the table's rows to the tokens' or, for the gradient, the tokens' to the table's. */
const addRows = variants((toTable: boolean) =>
  kernel(
    "embed",
    (table: Int, tokens: Int, ids: Int, count: Int, perToken: Int, width: Int, scale: Int) => {
      loop(0, count, 1, (token) => {
        loop(0, perToken, 1, (part) => {
          const id = loadInt(ids.at(token.mul(perToken).add(part)));
          const rows = [hold(table.at(id.mul(width))), hold(tokens.at(token.mul(width)))];
          const [from, to] = toTable ? rows.reverse() : rows;
          eachLanes(width, (at) => at.store(to, at.load(from).mulAdd(splat(scale), at.load(to))));
        });
      });
    },
  )
);

const idsOnHeap = new Workspace();

export const embed: Implementation<{ table: tf.Tensor }, Lookup> = (
  { table },
  { ids, perToken, scale },
) => {
  const [, width] = sides(table);
  const count = ids.length / perToken;
  const lookup = () => [idsOnHeap.copy(ids), count, perToken, width, floatBits(scale)] as const;
  const value = allocateZeros([count, width]);
  addRows(false)(address(table), address(value), ...lookup());
  return {
    value,
    gradients: (dy) => ({
      table() {
        const dTable = allocateZeros(table.shape);
        addRows(true)(address(dTable), address(dy), ...lookup());
        return dTable;
      },
    }),
  };
};
