/** The formats in which a model can be uploaded. */
import { type ModelFile, readModelFile } from "./model-file.ts";
import type { ByteSource } from "./safetensors.ts";

export interface UploadedFile extends ByteSource {
  stream(): Promise<ReadableStream<Uint8Array>>;
}

export const modelReaders: Record<string, (file: UploadedFile) => Promise<ModelFile>> = {
  ieum: readModelFile,
  word2vec: async (file) =>
    (await import("./word-vectors.ts")).readWordVectors(await file.stream()),
};
