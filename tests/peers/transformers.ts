/** Times transformers.js on onnxruntime-web's WASM back end. */
import { basename, dirname } from "node:path";
import * as ort from "onnxruntime-web";
import { fastest, onOneCore } from "../bench/support/measure.ts";

// Left alone, it would take the native runtime.
Object.assign(globalThis, { [Symbol.for("onnxruntime")]: ort });
const library = await import("@huggingface/transformers");

const request = await new Response(Deno.stdin.readable).json();
Object.assign(ort.env.wasm, { numThreads: request.threads ?? 1, wasmPaths: undefined });
Object.assign(library.env, { localModelPath: dirname(request.onnx), allowRemoteModels: false });
const name = basename(request.onnx);
const create = ort.InferenceSession.create;
// That runtime opens files itself; this one takes bytes.
ort.InferenceSession.create = (path: unknown) =>
  create(typeof path === "string" ? Deno.readFileSync(path) : path as Uint8Array, {
    executionProviders: ["wasm"],
  });

async function generate({ texts, maxTokens }: { texts: string[]; maxTokens: number }) {
  const timings: Record<string, number[]> = {};
  const tokenizer = await library.AutoTokenizer.from_pretrained(name);
  for (const dtype of ["int8", "uint8", "fp32"] as const) {
    const model = await library.AutoModelForSeq2SeqLM.from_pretrained(name, {
      dtype,
      device: "auto",
    });
    const msPerToken = async (batches: string[][]) => {
      let tokens = 0;
      const ms = await onOneCore(async () => {
        tokens = 0;
        for (const batch of batches) {
          const output = await model.generate({
            ...tokenizer(batch, { padding: true }),
            max_new_tokens: maxTokens,
          });
          for (const ids of (output as { tolist(): bigint[][] }).tolist()) {
            tokens += ids.includes(1n) ? ids.indexOf(1n) : ids.length - 1;
          }
        }
      }, { runs: 2 });
      return ms / tokens;
    };
    timings[`transformers.js, WASM, ${dtype}`] = [
      await msPerToken(texts.map((text) => [text])),
      await msPerToken([texts]),
    ];
    await model.dispose();
  }
  return timings;
}

async function embed({ texts, singles }: { texts: string[]; singles: string[] }) {
  const extract = await library.pipeline("feature-extraction", name, {
    dtype: "q8",
    device: "auto",
  });
  const run = (batch: string[]) => extract(batch, { pooling: "mean", normalize: true });
  const single = await onOneCore(async () => {
    for (const text of singles) await run([text]);
  }, { seconds: 3 });
  const lengths = new Map(texts.map((text) => [text, extract.tokenizer.encode(text).length]));
  const sorted = texts.toSorted((a, b) => lengths.get(a)! - lengths.get(b)!);
  let batched = Infinity;
  for (const size of [8, 32]) {
    const ms = await onOneCore(async () => {
      for (let i = 0; i < sorted.length; i += size) await run(sorted.slice(i, i + size));
    }, { runs: 1 });
    batched = Math.min(batched, ms);
  }
  return { "transformers.js, WASM, int8, sorted by length": [single / singles.length, batched] };
}

/** The ms that it takes to write each count of tokens. */
async function chat({ text, counts, dtype }: { text: string; counts: number[]; dtype: "int8" }) {
  const tokenizer = await library.AutoTokenizer.from_pretrained(name);
  const model = await library.AutoModelForCausalLM.from_pretrained(name, { dtype, device: "auto" });
  const times = [];
  for (const count of counts) {
    const work = () =>
      model.generate({
        ...tokenizer.apply_chat_template([{ role: "user", content: text }], {
          add_generation_prompt: true,
          return_dict: true,
        }) as object,
        min_new_tokens: count,
        max_new_tokens: count,
      });
    times.push(await fastest(work, { runs: 2, seconds: 0 }));
  }
  return times;
}

const tasks = { generate, embed, chat };
console.log(JSON.stringify(await tasks[request.task as keyof typeof tasks](request)));
// The runtime's threads would keep the process alive.
Deno.exit();
