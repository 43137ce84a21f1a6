import { type Implementation, sides } from "../op.ts";
import type { NormInputs } from "../ops/normalise.ts";
import { spread } from "../threads/pool.ts";
import { hold, type Int, intToFloats, loop, splat, type Vec, vec } from "./assembler.ts";
import { zero } from "./fill.ts";
import { address, allocate } from "./heap.ts";
import { floatBits, kernel, variants } from "./kernel.ts";
import { eachLanes, type Lanes, sumOver, times } from "./lanes.ts";
import { sumRows } from "./linear.ts";

function meanOver(width: Int, term: (at: Lanes) => Vec): Vec {
  return hold(sumOver(width, term).div(intToFloats(width)));
}

function standardise(row: Int, width: Int, epsilon: Int, centre: boolean) {
  const mean = centre ? meanOver(width, (at) => at.load(row)) : undefined;
  const centred = (at: Lanes) => hold(mean ? at.load(row).sub(mean) : at.load(row));
  const variance = meanOver(width, (at) => {
    const value = centred(at);
    return value.mul(value);
  });
  const inverse = hold(vec(1).div(variance.add(splat(epsilon)).sqrt()));
  return { inverse, standard: (at: Lanes) => centred(at).mul(inverse) };
}

const forward = variants((centre: boolean) =>
  kernel(
    "normalise",
    (x: Int, size: Int, width: Int, epsilon: Int, gain: Int, bias: Int, y: Int) => {
      loop(0, size, width, (start) => {
        const { standard } = standardise(hold(x.at(start)), width, epsilon, centre);
        const to = hold(y.at(start));
        eachLanes(width, (at) => {
          at.store(to, standard(at).mulAdd(at.load(gain), centre ? at.load(bias) : 0));
        });
      });
    },
  )
);

const backward = variants((centre: boolean) =>
  kernel("normaliseBackward", (
    x: Int,
    size: Int,
    width: Int,
    epsilon: Int,
    gain: Int,
    dy: Int,
    dx: Int,
    dGain: Int,
    dBias: Int,
  ) => {
    loop(0, size, width, (start) => {
      const { inverse, standard } = standardise(hold(x.at(start)), width, epsilon, centre);
      const [from, to] = [hold(dy.at(start)), hold(dx.at(start))];
      const gained = (at: Lanes) => at.load(from).mul(at.load(gain));
      const shift = centre ? meanOver(width, gained) : 0;
      const tilt = meanOver(width, (at) => gained(at).mul(standard(at)));
      eachLanes(width, (at) => {
        const [value, slope] = [hold(standard(at)), hold(at.load(from))];
        at.store(to, gained(at).sub(value.mulAdd(tilt, shift)).mul(inverse));
        at.store(dGain, value.mulAdd(slope, at.load(dGain)));
        if (centre) at.store(dBias, slope.add(at.load(dBias)));
      });
    });
  })
);

/** The gain's and the bias's gradients are summed apart for each run of this many rows. */
const RUN = 16;

export const normalise: Implementation<NormInputs, number> = ({ x, gain, bias }, epsilon) => {
  const [rows, width] = sides(x);
  const value = allocate(x.shape);
  const [input, gains, biases, y] = [x, gain, bias ?? gain, value].map(address);
  const ofRows = (from: number, to: number) =>
    [input + 4 * from * width, (to - from) * width, width, floatBits(epsilon), gains] as const;
  spread(rows, width / 2, (from, to) => {
    forward(Boolean(bias))(...ofRows(from, to), biases, y + 4 * from * width);
  });
  return {
    value,
    saved: [x, gain],
    gradients(dValue) {
      const runs = Math.ceil(rows / RUN);
      const result = allocate(x.shape);
      const [gainSums, biasSums] = times(2, () => allocate([runs, width]));
      const [dy, dx, dGain, dBias] = [dValue, result, gainSums, biasSums].map(address);
      spread(rows, 1.5 * width, (from, to) => {
        for (let row = from; row < to; row += RUN) {
          const [offset, own] = [4 * row * width, 4 * row / RUN * width];
          for (const sums of [dGain, dBias]) zero(sums + own, width);
          const results = [dx + offset, dGain + own, dBias + own] as const;
          backward(Boolean(bias))(...ofRows(row, Math.min(to, row + RUN)), dy + offset, ...results);
        }
      }, RUN);
      return { x: () => result, gain: () => sumRows(gainSums), bias: () => sumRows(biasSums) };
    },
  };
};
