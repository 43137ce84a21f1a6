import { type Implementation, sides } from "../op.ts";
import type { NormInputs } from "../ops/normalise.ts";
import { hold, type Int, intToFloats, loop, splat, type Vec, vec } from "./assembler.ts";
import { address, allocate, allocateZeros, floatBits, kernel, variants } from "./heap.ts";
import { eachLanes, type Lanes, sumOver } from "./lanes.ts";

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

export const normalise: Implementation<NormInputs, number> = ({ x, gain, bias }, epsilon) => {
  const [, width] = sides(x);
  const shared = [address(x), x.size, width, floatBits(epsilon), address(gain)] as const;
  const value = allocate(x.shape);
  forward(Boolean(bias))(...shared, bias ? address(bias) : 0, address(value));
  return {
    value,
    saved: [x, gain],
    gradients(dy) {
      const [dx, dGain, dBias] = [
        allocate(x.shape),
        allocateZeros([width]),
        allocateZeros([width]),
      ];
      backward(Boolean(bias))(...shared, address(dy), address(dx), address(dGain), address(dBias));
      return { x: () => dx, gain: () => dGain, bias: () => dBias };
    },
  };
};
