/** Hashes of the training texts, by which a generator avoids giving one of them back. */
import { scramble } from "../../compute/random.ts";
import { type ModelData, type StoredTensor, storedTensor } from "../../formats/model.ts";
import { tidyText } from "../../text/pieces/pieces.ts";

export const FINGERPRINTS = "fingerprints";

/** The same for texts that differ only in case, spacing or punctuation. It is a stored format. */
export function fingerprint(text: string): number {
  const letters = tidyText(text, false).replace(/[ \p{P}]/gu, "");
  let hash = 1;
  for (let at = 0; at < letters.length; at++) hash = scramble(hash + letters.charCodeAt(at));
  return hash | 0;
}

export async function readHashes(model: ModelData | undefined, name: string): Promise<Set<number>> {
  const bytes = await model?.tensors[name]?.read();
  return new Set(new Int32Array(new Uint8Array(bytes ?? []).buffer));
}

export function storedHashes(hashes: Set<number>): StoredTensor {
  return storedTensor("I32", [hashes.size], Int32Array.from(hashes).sort());
}
