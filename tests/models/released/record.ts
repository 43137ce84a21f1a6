// Records what release 0.2 (ee5882b) stores and predicts, by running its own code in a checkout:
//   deno run -A tests/models/released/record.ts CHECKOUT
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";

const released = (path) => import(`file://${resolve(Deno.args[0], path)}`);
const { tasks } = await released("core/tasks/registry.ts");
const { writeSafetensors } = await released("core/formats/safetensors.ts");
const { contextOf, viewOf } = await released("tests/support/phases.ts");
const { tinyModel } = await released("tests/pretrained/tiny.ts");
const { madeUpReviews } = await released("tests/support/made-up-reviews.ts");
const { world } = await released("tests/relations/toy.ts");
const { madeUp } = await released("tests/recipes/reading/made-up.ts");

const reviews = madeUpReviews(24);
const texts = ["The plot was lovely.", "So awful!"].map((text) => ({ text }));
const facts = world(24, 1);
const pairs = world(2, 2).map(({ text, entities: [head, tail] }) => ({ text, head, tail }));
const sentences = pairs.map(({ text }) => ({ text, min_score: 0.01 }));
const question = { question: "at", passages: [{ text: "in a" }], options: ["a", "o", "i"] };
const questions = [{ ...question, answer: 1 }];
const parallel = [{ text: "ferry", translation: "tea" }, { text: "Mina", translation: "Oslo" }];
const source = [{ text: "ferry", from: "en", to: "de" }];

const steps = { max_steps: 3, batch_size: 4, learning_rate: 0.03 };
const cnn = { ...steps, embedding: 4, filters: 2 };
const vae = { ...cnn, hidden: 4, latent: 2, max_length: 6, vae_batch_size: 4 };
const relation = { ...steps, width: 4, filters: 4, unrelated_share: 0.7 };
const extractor = { ...steps, width: 8, layers: 1, threshold: 0.2, learning_rate: 0.003 };
const translator = { ...steps, from: "en", to: "de", width: 16, layers: 1 };
const lora = { lora_rank: 2 };

/** The name, task, examples, inputs and options of each job, and the family or job it starts from. */
const JOBS = [
  ["cnn", "classify", reviews, texts, cnn],
  [
    "continued cnn",
    "classify",
    madeUpReviews(8, ["질문"]),
    texts,
    { ...cnn, ngrams: false },
    "cnn",
  ],
  ["cnn and vae", "classify", reviews, texts, { ...vae, vae: true, ngrams: false, rounds: 1 }],
  ["tuned classifier", "classify", reviews, texts, { ...steps, ...lora, ngrams: false }, "bert"],
  ["generator", "generate", reviews, [{ seed: 1 }], { ...vae, rounds: 1 }],
  ["matching", "answer", madeUp("en", 4, 1), [question], { ...steps, max_steps: 2 }],
  ["option head", "answer", questions, [question], { ...steps, ...lora, max_steps: 2 }, "bert"],
  ["tuned answerer", "answer", questions, [question], { ...steps, ...lora }, "bart"],
  ["vectors", "word-vectors", facts, [{ word: "born", neighbours: 2 }], { width: 4, max_steps: 2 }],
  ["cross-check", "classify-relation", facts, pairs, { ...relation, selector: "cross-check" }],
  ["reinforce", "classify-relation", facts, pairs, {
    ...relation,
    selector: "reinforce",
    episodes: 1,
  }, "vectors"],
  ["marked encoder", "classify-relation", facts, pairs, { ...steps, ...lora }, "bert"],
  ["extractor", "extract-relations", facts, sentences, extractor],
  ["tuned extractor", "extract-relations", facts, sentences, { ...extractor, ...lora }, "bert"],
  ["translator", "translate", parallel, source, translator],
];

/** Tensors by their hashes, since most pass unchanged from one checkpoint to the next. */
const tensors = {};
async function stored(state) {
  const hashes = {};
  for (const [name, tensor] of Object.entries(state.tensors)) {
    const hash = createHash("sha256").update(`${tensor.dtype} ${tensor.shape}`)
      .update(await tensor.read()).digest("hex").slice(0, 12);
    tensors[hashes[name] = hash] = tensor;
  }
  return { config: JSON.parse(JSON.stringify(state.config)), tensors: hashes };
}

const [models, jobs] = [{ bert: await tinyModel("bert"), bart: await tinyModel("bart") }, []];
for (const [name, taskName, examples, inputs, options, baseName] of JOBS) {
  const task = await tasks[taskName]();
  const [training, base] = [await task.training(), models[baseName]];
  const context = {
    ...contextOf(training, examples, { options, base }),
    validation: viewOf(examples.slice(0, 2)),
  };
  const checkpoints = [];
  let state = { config: {}, tensors: {} };
  for (const [index, phase] of training.phases.entries()) {
    const stepper = await phase.open(state, context);
    const states = [state];
    for (let step = 0; !(await stepper.step(step)).done; step++) states.push(await stepper.save());
    const step = states.length >> 1;
    checkpoints.push({ index, phase: phase.name, step, state: await stored(states[step]) });
    state = await stepper.save();
    stepper.close();
  }
  const predictor = await task.load(models[name] = state);
  jobs.push({
    ...{ name, task: taskName, examples, inputs, options: context.options, checkpoints },
    base: base && await stored(base),
    model: await stored(state),
    outputs: await predictor.predict(inputs),
  });
}
const file = await writeSafetensors(tensors, { jobs: JSON.stringify(jobs) });
await Deno.writeFile(new URL("0.2.safetensors.gz", import.meta.url), gzipSync(file, { level: 9 }));
