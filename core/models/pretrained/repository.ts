/** A model's files, wherever they lie, and the reading of its small ones. */
import { z } from "zod";
import { describeIssues, TooLarge, UnreadableFile } from "../../formats/errors.ts";
import { storedTensor, type StoredTensors } from "../../formats/model.ts";
import type { ByteSource } from "../../formats/safetensors.ts";
import { parseJson } from "./model.ts";

/** By path. */
export type Repository = Map<string, ByteSource>;

/** Reads a file and checks it, or gives undefined if the model has none of that name. */
export type ReadChecked = <Value>(
  name: string,
  schema: z.ZodType<Value>,
) => Promise<Value | undefined>;

const MAX_SMALL_FILE_BYTES = 64 * 2 ** 20;

export function checked<Value>(name: string, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    throw error instanceof z.ZodError
      ? new UnreadableFile(`${name}: ${describeIssues(error)}`)
      : error;
  }
}

/** Reads a small file, if there is one of that name, and keeps it in `kept`. */
export async function keep(repository: Repository, name: string, kept: StoredTensors) {
  const file = repository.get(name);
  if (!file) return undefined;
  if (file.size > MAX_SMALL_FILE_BYTES) throw new TooLarge(`${name} is over the limit of 64 MB`);
  const bytes = await (kept[`file/${name}`]?.read() ?? file.read(0, file.size));
  kept[`file/${name}`] = storedTensor("U8", [bytes.length], bytes);
  return bytes;
}

export function jsonReader(repository: Repository, kept: StoredTensors = {}): ReadChecked {
  return async (name, schema) => {
    const bytes = await keep(repository, name, kept);
    return bytes && checked(name, () => schema.parse(parseJson(name, bytes)));
  };
}

export function missing(name: string, advice = ""): never {
  throw new UnreadableFile(`The model has no ${name}${advice}.`);
}
