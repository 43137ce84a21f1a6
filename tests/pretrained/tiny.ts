/** Tiny random models of every family, which tests/peers/reference.py made with transformers. */
import { cp } from "node:fs/promises";
import { join } from "node:path";
import type { ModelData } from "../../core/formats/model.ts";
import { readSafetensors } from "../../core/formats/safetensors.ts";
import { AdamW } from "../../core/nn/optimiser.ts";
import { disposeWeights, loadWeights, saveWeights } from "../../core/nn/weights.ts";
import { runThrough } from "../../core/models/pretrained/filling.ts";
import { importFolder } from "../../core/models/pretrained/import.ts";
import type { Conversion } from "../../core/models/pretrained/request.ts";
import {
  finishPhases,
  isTuned,
  openTuning,
  startTuning,
} from "../../core/models/pretrained/tuning.ts";

export const TINY = join(import.meta.dirname!, "tiny");
export const WRITERS = ["t5", "mt5", "bart", "marian", "gpt2", "llama", "qwen2", "qwen3"];
export const ENCODERS = ["bert", "electra", "roberta", "xlm-roberta", "distilbert", "mpnet"];

const scratch = Deno.makeTempDirSync();
addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));

export const newFolder = () => Deno.makeTempDir({ dir: scratch });

export async function expectedOf(family: string) {
  return await readSafetensors(await Deno.readFile(join(TINY, family, "expected.safetensors")));
}

/**
 * A fresh copy of a model's folder. Each of `files` is merged into the JSON of that name, or
 * removes it.
 */
export async function tinyFolder(family: string, files: Record<string, object | null> = {}) {
  const folder = await newFolder();
  await cp(join(TINY, family), folder, { recursive: true });
  const tokeniser = JSON.parse((await expectedOf(family)).metadata.tokeniser);
  await cp(join(TINY, "tokenisers", `${tokeniser}.json`), join(folder, "tokenizer.json"));
  for (const [name, changes] of Object.entries(files)) {
    const path = join(folder, name);
    if (!changes) await Deno.remove(path);
    else {
      const old = await Deno.readTextFile(path).then(JSON.parse, () => undefined);
      await Deno.mkdir(join(path, ".."), { recursive: true });
      await Deno.writeTextFile(path, JSON.stringify(old ? { ...old, ...changes } : changes));
    }
  }
  return folder;
}

export async function tinyModel(family: string, conversion?: Conversion) {
  return await importFolder(await tinyFolder(family), conversion);
}

export async function writeFolder(files: Record<string, AsyncIterable<Uint8Array>>) {
  const folder = await newFolder();
  for (const [name, bytes] of Object.entries(files)) {
    await Deno.mkdir(join(folder, name, ".."), { recursive: true });
    await Deno.writeFile(join(folder, name), ReadableStream.from(bytes));
  }
  return folder;
}

export const pairs = [{ input: "ferry:", output: "noon" }, { input: "Mina:", output: "Oslo" }];

export async function tune(
  base: ModelData,
  tuning: "lora" | "full",
  steps: number,
  learningRate = 0.03,
) {
  let state = startTuning(base, { tuning, lora_rank: 4 }, 1);
  const tuner = await openTuning(state);
  const weights = await loadWeights(
    Object.fromEntries(Object.entries(state.tensors).filter(([name]) => isTuned(name))),
  );
  const optimiser = await AdamW.open(weights);
  const losses = [];
  for (let step = 0; step < steps; step++) {
    losses.push(await optimiser.accumulate(tuner.loss(pairs)!.of));
    await optimiser.update({ step, learningRate });
  }
  Object.assign(state.tensors, await saveWeights(weights));
  [tuner, optimiser].forEach((each) => each.close());
  disposeWeights(weights);
  for (const phase of finishPhases) state = await runThrough(phase, state);
  return { model: state, losses };
}
