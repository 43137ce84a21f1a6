// What release 0.2 stored and predicted, as released/record.ts recorded it.
import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { readSafetensors } from "../../core/formats/safetensors.ts";
import { tasks } from "../../core/tasks/registry.ts";
import { contextOf, runPhases, viewOf } from "../support/phases.ts";

const file = await Deno.readFile(new URL("released/0.2.safetensors.gz", import.meta.url));
const recording = await readSafetensors(gunzipSync(file));

function restored({ config, tensors }) {
  const entries = Object.entries(tensors).map(([name, hash]) => [name, recording.tensors[hash]]);
  return { config: structuredClone(config), tensors: Object.fromEntries(entries) };
}

/** Hosts round differently, so numbers need only be close. */
function assertAlike(actual, expected, tolerance, path) {
  if (typeof expected === "number") {
    return assert(Math.abs(actual - expected) <= tolerance, `${path}: ${actual}, not ${expected}`);
  }
  if (!(expected instanceof Object)) return assert.equal(actual, expected, path);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, path);
  for (const key in expected) assertAlike(actual[key], expected[key], tolerance, `${path}.${key}`);
}

for (const job of JSON.parse(recording.metadata.jobs)) {
  Deno.test(`a model of 0.2 predicts the same, and so does its job from each phase: ${job.name}`, async () => {
    const task = await tasks[job.task]();
    async function check(model, tolerance, where) {
      const predictor = await task.load(model);
      const outputs = await predictor.predict(job.inputs).finally(() => predictor.close());
      assertAlike(outputs, job.outputs, tolerance, where);
    }
    await check(restored(job.model), 1e-5, "stored");

    const training = await task.training();
    const context = {
      ...contextOf(training, job.examples),
      options: job.options,
      base: job.base && restored(job.base),
      validation: viewOf(job.examples.slice(0, 2)),
    };
    for (const { index, phase, step, state } of job.checkpoints) {
      const place = training.phases.findIndex(({ name }, at) => at >= index && name === phase);
      assert(place >= 0, phase);
      const phases = training.phases.slice(place);
      // Adapters now train through int8 weights, and new ones serve beside those, not in them.
      const isRequantised = job.model.config.pretrained;
      const model = await runPhases(phases, context, { state: restored(state), step });
      // A generator now also keeps its corpus's word pairs, which change the texts it chooses.
      delete model.tensors.word_pairs;
      // An extractor's loss and new heads have changed, and so has the schedule of `reinforce`, so
      // their jobs must only go on to a model.
      if ((job.task === "extract-relations" || job.name === "reinforce") && phase !== "pack") {
        await task.load(model).then((own) => own.predict(job.inputs).finally(own.close));
      } else await check(model, isRequantised ? 0.01 : 1e-4, phase);
    }
    assert(job.checkpoints.length <= training.phases.length, "the gate is at its place, or later");
  });
}
