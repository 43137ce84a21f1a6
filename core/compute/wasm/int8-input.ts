/**
 * Each row of an int8 multiply's input is quantised as it arrives, to 0–127 between its own least
 * and greatest values: the range in which relaxed SIMD's byte dot product is the same on every CPU.
 * Trained transformers carry a few values a hundred times the rest, which would leave the rest a
 * bit or two. Those outliers are set aside, and multiplied as floats.
 */
import {
  hold,
  type Int,
  ints,
  intToFloats,
  load,
  loadInt,
  loadSplat,
  loop,
  repeatWhile,
  store,
  storeLane,
  type Variable,
  variable,
  type Vec,
  vec,
  when,
} from "./assembler.ts";
import { kernel } from "./kernel.ts";
import { across, eachLanes, type Lanes, ROUNDER, sumOver, times } from "./lanes.ts";

const MAX_OUTLIERS = 16;
/** The fields of a row's header. Each outlier is its value and its index. */
export const STEP = 0;
export const LEAST = 4;
const OUTLIERS_END = 8;
const OUTLIERS = 16;
export const ROW_HEADER = OUTLIERS + 8 * MAX_OUTLIERS;

export function eachOutlier(header: Int, body: (value: Vec, index: Int) => void): void {
  loop(header.add(OUTLIERS), loadInt(header, OUTLIERS_END), 8, (entry) => {
    body(hold(loadSplat(entry)), hold(loadInt(entry, 4)));
  });
}

const exceeds = (value: Vec, bar: Vec) => value.abs().greaterThan(bar);

/** Lists the values beyond `bar`, first raising it until they fit, and returns the list's end. */
function listOutliers(row: Int, width: Int, bar: Variable<Vec>, list: Int): Int {
  const count = () => sumOver(width, (at) => exceeds(at.load(row), bar).and(1));
  repeatWhile(() => count().greaterThan(MAX_OUTLIERS).any(), () => bar.set(bar.mul(2)));
  const end = variable(list);
  loop(0, width, 4, (first) => {
    when(exceeds(load(row.at(first)), bar).any(), () => {
      loop(first, first.add(4).min(width), 1, (index) => {
        const value = hold(loadSplat(row.at(index)));
        when(exceeds(value, bar).any(), () => {
          storeLane(end, value);
          store(end, index, 4);
          end.set(end.add(8));
        });
      });
    });
  });
  return end;
}

/**
 * An outlier is over `outlierFactor` times its row's mean magnitude. Unless `scales` is 0, each row
 * is first multiplied by them, into `scratch`.
 */
export const quantiseInput = kernel(
  "quantiseInput",
  (
    x: Int,
    rows: Int,
    width: Int,
    outlierFactor: Int,
    to: Int,
    rowBytes: Int,
    scales: Int,
    scratch: Int,
  ) => {
    loop(0, rows, 1, (index) => {
      const [row, header] = [variable(x.at(index.mul(width))), hold(to.add(index.mul(rowBytes)))];
      when(scales, () => {
        eachLanes(width, (at) => at.store(scratch, at.load(row).mul(at.load(scales))));
        row.set(scratch);
      });
      const [low, high, total] = times(3, () => variable(vec(0)));
      function findRange(read: (at: Lanes) => Vec) {
        low.set(vec(Infinity));
        high.set(vec(-Infinity));
        eachLanes(width, (at) => {
          const value = hold(read(at));
          low.set(low.min(value));
          high.set(high.max(value));
        });
      }
      findRange((at) => {
        total.set(total.add(at.once(at.load(row).abs())));
        return at.load(row);
      });
      const mean = hold(across(total, "add").div(intToFloats(width)));
      const bar = variable(mean.mul(intToFloats(outlierFactor)).max(1e-30));
      const ordinary = (value: Vec) => value.andNot(exceeds(value, bar));
      store(header, header.add(OUTLIERS), OUTLIERS_END);
      when(high.max(low.negate()).greaterThan(bar).any(), () => {
        store(header, listOutliers(row, width, bar, header.add(OUTLIERS)), OUTLIERS_END);
        findRange((at) => ordinary(hold(at.load(row))));
      });

      const least = across(low, "min");
      const step = hold(across(high, "max").sub(least).div(127).max(1e-30));
      // `min` and `max` skip a NaN, and the mean carries it into the result.
      storeLane(header, step.add(mean.mul(0)), STEP);
      storeLane(header, least, LEAST);
      const inverse = hold(vec(1).div(step));
      const lowBytes = times(16, (i) => 4 * (i % 4));
      const next = variable(header);
      loop(row, row.at(width), 16, (from) => {
        const level = hold(
          ordinary(hold(load(from))).sub(least).mulAdd(inverse, ROUNDER).and(ints(127)),
        );
        storeLane(next, level.shuffleBytes(level, lowBytes), ROW_HEADER);
        next.set(next.add(4));
      });
    });
  },
);
