/** Tiny random models of every family, which tests/peers/reference.py made with transformers. */
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { readSafetensors } from "../../core/formats/safetensors.ts";
import { importFolder } from "../../core/tasks/pretrained/import.ts";
import type { Conversion } from "../../core/tasks/pretrained/request.ts";

export const TINY = join(import.meta.dirname!, "tiny");
export const WRITERS = ["t5", "mt5", "bart", "marian", "gpt2"];
export const ENCODERS = ["bert", "electra", "roberta", "xlm-roberta"];

const scratch = Deno.makeTempDirSync();
addEventListener("unload", () => Deno.removeSync(scratch, { recursive: true }));

export const newFolder = () => Deno.makeTempDir({ dir: scratch });

export async function expectedOf(family: string) {
  return await readSafetensors(await Deno.readFile(join(TINY, family, "expected.safetensors")));
}

/** A fresh copy of a model's folder. Each of `files` is merged into the JSON of that name, or removes it. */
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
