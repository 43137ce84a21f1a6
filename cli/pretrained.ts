/** Converts between Ieum's model files and transformers folders, here, where the folder is. */
import { dirname, join } from "node:path";
import { readModelFile, streamModelFile } from "../core/formats/model-file.ts";
import { spool } from "../core/formats/spool.ts";
import { exportFiles } from "../core/models/pretrained/export.ts";
import { importFolder } from "../core/models/pretrained/import.ts";
import type { Conversion } from "../core/models/pretrained/request.ts";
import { saveFile } from "./terminal.ts";

export async function readFolder(folder: string, conversion: Conversion) {
  const model = await importFolder(folder, conversion);
  return ReadableStream.from(streamModelFile({ ...model, metrics: {} }));
}

export async function saveFolder(folder: string, modelFile: ReadableStream<Uint8Array>) {
  await using file = await spool(modelFile);
  for (const [name, bytes] of Object.entries(exportFiles(await readModelFile(file)))) {
    const path = join(folder, name);
    await Deno.mkdir(dirname(path), { recursive: true });
    await saveFile(path, ReadableStream.from(bytes));
  }
}
