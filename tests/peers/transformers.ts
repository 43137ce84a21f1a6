/** Times transformers.js on onnxruntime-web's WASM back end. */
import { basename, dirname } from "node:path";
import * as ort from "onnxruntime-web";
import { fastest, fastestEach, msPerToken } from "../bench/support/measure.ts";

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
    timings[`transformers.js, WASM, ${dtype}`] = await msPerToken(texts, async (batch) => {
      const output = await model.generate({
        ...tokenizer(batch, { padding: true }),
        max_new_tokens: maxTokens,
      });
      return (output as { tolist(): bigint[][] }).tolist()
        .map((ids) => ids.includes(1n) ? ids.indexOf(1n) : ids.length - 1);
    });
    await model.dispose();
  }
  return timings;
}

/** Batches are sorted by length, and of the size that is faster. */
async function embed({ texts, singles }: { texts: string[]; singles: string[] }) {
  const timings: Record<string, number[]> = {};
  for (const [label, dtype] of [["int8", "q8"], ["fp32", "fp32"]] as const) {
    const extract = await library.pipeline("feature-extraction", name, { dtype, device: "auto" });
    const run = (batch: string[]) => extract(batch, { pooling: "mean", normalize: true });
    const lengths = new Map(texts.map((text) => [text, extract.tokenizer.encode(text).length]));
    const sorted = texts.toSorted((a, b) => lengths.get(a)! - lengths.get(b)!);
    let batched = Infinity;
    for (const size of [8, 32]) {
      const batches = Object.values(Object.groupBy(sorted, (_, i) => Math.floor(i / size)));
      batched = Math.min(batched, await fastestEach(batches as string[][], run, { runs: 2 }));
    }
    const single = await fastestEach(singles, (text) => run([text]), { seconds: 3 });
    timings[`transformers.js, WASM, ${label}`] = [single / singles.length, batched];
    await extract.dispose();
  }
  return timings;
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
