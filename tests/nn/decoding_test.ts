import assert from "node:assert/strict";
import * as tf from "@tensorflow/tfjs-core";
import { readValues } from "../../core/compute/backend.ts";
import { linear } from "../../core/compute/ops/linear.ts";
import { normalValues } from "../../core/compute/random.ts";
import { storedTensor } from "../../core/formats/model.ts";
import { sample } from "../../core/nn/decoding/choose.ts";
import { decode, type Guide } from "../../core/nn/decoding/decode.ts";
import { loadServing } from "../../core/nn/decoding/serving.ts";
import { initWeights } from "../../core/nn/transformer/config.ts";
import { sequenceLoss } from "../../core/nn/transformer/model.ts";
import { disposeWeights, loadPackedWeights, loadWeights, quantise } from "../../core/nn/weights.ts";
import { assertClose } from "../compute/oracle.ts";
import { configs, packed, pairs, scratch, START } from "./tiny.ts";

/** Says `length` tokens, none of them twice. */
function guide(length: number, among = [2, 3, 4, 5, 6, 7, 8, 9, 10]): Guide<number[]> {
  return {
    start: [],
    input: (tokens) => [tokens.at(-1) ?? START],
    allowed: (tokens) => among.filter((token) => !tokens.includes(token)),
    advance: (tokens, token) => [...tokens, token],
    finished: (tokens) => tokens.length === length,
  };
}

const sources = [[4, 9, 2], [7], [3, 3, 12, 5, 8]];
const stored = initWeights(scratch, 2);
const serving = await loadServing(scratch, stored);
const greedy = { beam: 1, maxLength: 9 };

for (const [name, config] of Object.entries(configs)) {
  Deno.test(`a wide beam ranks every output of the ${name} model as teacher forcing does`, async () => {
    const stored = initWeights(config, 2);
    const [weights, serving] = [await loadWeights(stored), await loadServing(config, stored)];
    const guides = sources.map(() => guide(3, [2, 5, 11]));
    const results = await decode(serving, packed(sources), guides, { beam: 6, maxLength: 3 });
    for (const [index, hypotheses] of results.entries()) {
      assert.equal(new Set(hypotheses.map(({ tokens }) => tokens.join())).size, 6);
      const losses = await Promise.all(
        hypotheses.map(async ({ tokens }) =>
          (await readValues(sequenceLoss(config, weights, pairs([sources[index]], [tokens]))))[0]
        ),
      );
      assertClose(
        hypotheses.map(({ score }) => -3 * score),
        losses.toSorted((a, b) => a - b),
        1e-5,
      );
      assertClose(hypotheses.map((h) => -h.logProbability), losses, 1e-5);
    }
    serving.close();
  });
}

Deno.test("a source decodes the same alone and in a batch of several groups", async () => {
  const many = Array.from({ length: 20 }, (_, i) => [...sources[i % 3], i % 13]);
  const options = { beam: 4, maxLength: 9 };
  const together = await decode(
    serving,
    packed(many),
    many.map((_, i) => guide(2 + i % 4)),
    options,
  );
  for (const i of [0, 15, 19]) {
    assert.deepEqual(
      [together[i]],
      await decode(serving, packed([many[i]]), [guide(2 + i % 4)], options),
    );
  }
});

Deno.test("int8 weights give nearly the same log-probabilities", async () => {
  const small = await loadServing(scratch, await quantise(stored));
  const [exact, rounded] = await Promise.all([serving, small].map(async (model) => {
    const results = await decode(model, packed(sources), sources.map(() => guide(1, [6])), greedy);
    return results.map(([best]) => best.logProbability);
  }));
  assertClose(rounded, exact, 0.03);
  small.close();
});

Deno.test("in int8, keys that heads share are not swamped by one outlying input", async () => {
  const ignoringFirst = (rows) =>
    storedTensor("F32", [rows, 64], normalValues(rows * 64, 1, rows).map((x, i) => i % 64 && x));
  const floats = { "self.query": ignoringFirst(64), "self.key": ignoringFirst(16) };
  const x = tf.tensor(normalValues(64, 1, 1).with(0, 400), [1, 64]);
  const [exact, rounded] = await Promise.all([floats, await quantise(floats)].map(async (each) => {
    const weights = await loadPackedWeights(each);
    return await readValues(linear(x, weights["self.key"])).finally(() => disposeWeights(weights));
  }));
  assertClose(rounded, exact, 0.03);
});

Deno.test("drafts, right or wrong, save steps and never change the output", async () => {
  async function run(draft?: (tokens: number[]) => number[]) {
    let steps = 0;
    const options = { ...greedy, onSettled: () => steps++ };
    const [[best]] = await decode(serving, packed([sources[0]]), [{ ...guide(8), draft }], options);
    return { best, steps };
  }
  const { best } = await run();
  assert.deepEqual(await run((said) => best.tokens.slice(said.length)), { best, steps: 1 });
  const halfRight = await run((said) => [best.tokens[said.length], best.tokens[7], best.tokens[6]]);
  assert.deepEqual(halfRight.best, best);
  assert.ok(halfRight.steps <= 4);
});

Deno.test("a prompt counts as tokens already said, in a model with no encoder", async () => {
  const config = { ...scratch, encoderLayers: 0 };
  const stored = initWeights(config, 3);
  const model = await loadServing(config, stored);
  const [[best]] = await decode(model, undefined, [{ ...guide(2), prompt: [[11], [12]] }], greedy);
  const batch = {
    target: packed([[11, 12, START, best.tokens[0]]]),
    labels: Int32Array.of(-1, -1, ...best.tokens),
  };
  assertClose(
    [-best.logProbability],
    await readValues(sequenceLoss(config, await loadWeights(stored), batch)),
    1e-5,
  );
});

Deno.test("dead ends and overlong outputs give no hypothesis", async () => {
  const results = await decode(serving, packed(sources), [guide(3, [2, 3]), guide(5), guide(4)], {
    beam: 2,
    maxLength: 4,
  });
  assert.deepEqual(results.map(({ length }) => length), [0, 0, 2]);
});

Deno.test("settled tokens only grow, and end as the best output", async () => {
  let settled: number[] = [];
  const [[best]] = await decode(serving, packed([sources[2]]), [guide(7)], {
    beam: 3,
    maxLength: 9,
    onSettled(_, tokens) {
      assert.deepEqual(tokens.slice(0, settled.length), settled);
      settled = tokens;
    },
  });
  assert.deepEqual(settled, best.tokens);
});

Deno.test("an abort stops the computation at once and frees its tensors", async () => {
  const tensorsBefore = tf.memory().numTensors;
  const client = new AbortController();
  let steps = 0;
  const options = {
    ...greedy,
    signal: client.signal,
    onSettled: () => ++steps === 2 && client.abort(),
  };
  await assert.rejects(decode(serving, packed([sources[0]]), [guide(8)], options), {
    name: "AbortError",
  });
  assert.deepEqual([steps, tf.memory().numTensors], [2, tensorsBefore]);
});

Deno.test("sampling repeats for one seed and varies between seeds", async () => {
  const texts = [];
  for (const seed of [1, 1, 2, 3]) {
    const [[best]] = await decode(serving, packed([sources[0]]), [guide(8)], {
      ...greedy,
      sampling: { seed },
    });
    texts.push(best.tokens.join());
  }
  assert.equal(texts[0], texts[1]);
  assert.equal(new Set(texts).size, 3);
});

Deno.test("sampling follows temperature, top-k, top-p and the allowed tokens", () => {
  const scores = Float32Array.of(0.1, 0.4, 0.2, 0.3).map(Math.log);
  function shares(settings: object, allowed?: number[]) {
    const counts = [0, 0, 0, 0];
    for (let i = 0.5; i < 1000; i++) {
      counts[sample(scores, allowed, { seed: 0, ...settings }, i / 1000)] += 0.001;
    }
    return counts;
  }
  assertClose(shares({}), [0.1, 0.4, 0.2, 0.3], 0.005);
  assertClose(shares({ temperature: 0.5 }), [1 / 30, 16 / 30, 4 / 30, 9 / 30], 0.005);
  assertClose(shares({ topK: 2 }), [0, 4 / 7, 0, 3 / 7], 0.005);
  assertClose(shares({ topP: 0.75 }), [0, 4 / 9, 2 / 9, 3 / 9], 0.005);
  assertClose(shares({}, [0, 3]), [0.25, 0, 0, 0.75], 0.005);
});
