import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { storedTensor } from "../../core/formats/model.ts";
import { readWeight } from "../../core/nn/weights.ts";
import { gradientPhase } from "../../core/models/fit/gradient-phase.ts";
import { learningOptions } from "../../core/models/fit/options.ts";
import { runPhases, viewOf } from "../support/phases.ts";

/** One weight, pulled towards each example by a squared error. */
const phaseOf = (objective = {}) =>
  gradientPhase({
    name: "fit",
    cost: 1,
    isTrained: (name) => name === "w",
    open: () =>
      Promise.resolve({
        updates: 400,
        learningRate: 0.02,
        microBatch: 8,
        loss: (targets) => ({
          count: targets.length,
          of: ({ w }) => tf.sum(tf.square(tf.sub(tf.tensor1d(targets), w))),
        }),
        ...objective,
      }),
  });

const scalar = (value) => storedTensor("F32", [1], Float32Array.of(value));
const start = { config: { own: 1 }, tensors: { w: scalar(0), frozen: scalar(7) } };
const valueOf = async ({ tensors }) => (await readWeight(tensors, "w"))[0];
const AROUND_TWO = Array.from({ length: 40 }, (_, at) => 1.61 + at / 50);

const contextOf = (validation = [], worker = { index: 0, count: 1 }) => ({
  options: learningOptions({ epochs: 1, batch_size: 8, learning_rate: 0 }).parse({ patience: 2 }),
  ...{ seed: 0, worker, train: viewOf(AROUND_TWO), validation: viewOf(validation) },
});

async function fit(objective, validation = [], reopen = false) {
  const reports = [];
  const watch = (_, report) => reports.push(report);
  const model = await runPhases([phaseOf(objective)], contextOf(validation), {
    state: start,
    watch,
    reopen,
  });
  const losses = reports.flatMap(({ metrics }) => metrics?.validation_loss ?? []);
  return { model, w: await valueOf(model), losses, reports };
}

Deno.test("descent finds the mean, and leaves only the model", async () => {
  const { model, w } = await fit({});
  assert(Math.abs(w - 2) < 0.02, `${w}`);
  assert.deepEqual([model.config, Object.keys(model.tensors).sort()], [{ own: 1 }, [
    "frozen",
    "w",
  ]]);
  assert.equal(model.tensors.frozen, start.tensors.frozen);
});

Deno.test("it stops when validation keeps worsening, and keeps the best weights", async () => {
  const { w, losses } = await fit({}, [1]);
  const best = Math.min(...losses);
  assert.equal(losses.length, losses.indexOf(best) + 3);
  assert(Math.abs((w - 1) ** 2 - best) < 1e-6 && w < 1.5);
  assert(Math.abs((await fit({ keep: "last" }, [1])).w - 2) < 0.02);
});

Deno.test("micro-batches add up to the batch, and a cut between two changes nothing", async () => {
  const [whole, parts, cut] = [
    await fit({ updates: 30 }, [1, 2]),
    await fit({ updates: 30, microBatch: 3 }, [1, 2]),
    await fit({ updates: 30, microBatch: 3 }, [1, 2], true),
  ];
  assert.deepEqual(parts.reports.slice(0, 3).map(({ examples }) => examples), [3, 3, 2]);
  assert(Math.abs(parts.w - whole.w) < 1e-5);
  assert.deepEqual([cut.w, cut.reports], [parts.w, parts.reports]);
});

Deno.test("two workers share out the batches, and go on from their mean", async () => {
  const drawn = [];
  const sample = (index, size) => (drawn.push(index * size), Promise.resolve([index % 2 ? 3 : -1]));
  const phase = phaseOf({ updates: 100, sample });
  const contexts = [0, 1].map((index) => contextOf([], { index, count: 2 }));
  let states = [start, start];
  for (let done = false; !done;) {
    const ends = [];
    for (const [index, context] of contexts.entries()) {
      const stepper = await phase.open(states[index], context);
      let report;
      do report = await stepper.step(0); while (!report.roundOver && !report.done);
      done = report.done;
      ends.push(await stepper.save());
      stepper.close();
    }
    const [low, high] = await Promise.all(ends.map(valueOf));
    assert(done ? low === high : low < high);
    states = await Promise.all(contexts.map((context) => phase.merge(ends, context)));
    for (const state of states) assert(Math.abs(await valueOf(state) - (low + high) / 2) < 1e-6);
  }
  assert.deepEqual(
    drawn.sort((a, b) => a - b),
    Array.from({ length: 200 }, (_, index) => 4 * index),
  );
});
