import type { Tensor } from "@tensorflow/tfjs-core";
import { type Implementation, sides } from "../op.ts";
import type { Labels } from "../ops/cross-entropy.ts";
import { allocate, eachOf, shader, sumRows } from "./shader.ts";

const LOG_TOTAL = `
  let row = group * classes;
  var top = logits[row];
  ${eachOf("classes")} { top = max(top, logits[row + k]); }
  top = max_lanes(lane, top);
  var total = 0.0;
  ${eachOf("classes")} { total += exp(logits[row + k] - top); }
  let log_total = top + log(sum_lanes(lane, total));`;
const TARGET = "(smoothing / f32(classes) + f32(k == labels(group)) * (1.0 - smoothing))";

const shared = { logits: "in", y: "out", classes: "int" } as const;
const labelled = { ...shared, smoothing: "float", labels: "list" } as const;

const subtractTotal = shader(
  shared,
  `
  ${LOG_TOTAL}
  ${eachOf("classes")} { y[row + k] = logits[row + k] - log_total; }`,
);

const rowLosses = shader(
  labelled,
  `
  ${LOG_TOTAL}
  var loss = 0.0;
  ${eachOf("classes")} { loss += ${TARGET} * (log_total - logits[row + k]); }
  loss = sum_lanes(lane, loss);
  if (lane == 0) { y[group] = select(loss, 0.0, labels(group) < 0); }`,
);

const backward = shader(
  { ...labelled, dy: "in" },
  `
  ${LOG_TOTAL}
  let scale = select(dy[0], 0.0, labels(group) < 0);
  ${eachOf("classes")} { y[row + k] = scale * (exp(logits[row + k] - log_total) - ${TARGET}); }`,
);

export const crossEntropy: Implementation<{ logits: Tensor }, Labels> = ({ logits }, settings) => {
  const [groups, classes] = sides(logits);
  const losses = allocate([groups]);
  rowLosses({ groups }, { logits, classes, ...settings, y: losses });
  return {
    value: sumRows(losses, []),
    saved: [logits],
    gradients: (dy) => ({
      logits() {
        const y = allocate(logits.shape);
        backward({ groups }, { logits, classes, ...settings, dy, y });
        return y;
      },
    }),
  };
};

export const logSoftmax: Implementation<{ logits: Tensor }, void> = ({ logits }) => {
  const [groups, classes] = sides(logits);
  const y = allocate(logits.shape);
  subtractTotal({ groups }, { logits, classes, y });
  return { value: y };
};
