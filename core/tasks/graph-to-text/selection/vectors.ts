/** The encoder's vectors. Words and fields come again and again, so they are kept. */
import { LRUCache } from "lru-cache";
import type { Embedder } from "../../../models/backbones/embedder.ts";
import type { Embed } from "./meaning.ts";

/** About 8 MB. */
const KEPT = 5_000;
const kept = new WeakMap<Embedder, LRUCache<string, Float32Array>>();

export function embedding(embedder: Embedder, signal?: AbortSignal): Embed {
  const known = kept.get(embedder) ??
    kept.set(embedder, new LRUCache({ max: KEPT })).get(embedder)!;
  return async (texts) => {
    const vectors = new Map(texts.map((text) => [text, known.get(text)]));
    const missing = [...vectors.keys()].filter((text) => !vectors.get(text));
    const results = await embedder.predict(missing.map((text) => ({ text })), signal);
    results.forEach(({ embedding }, at) => {
      const length = Math.hypot(...embedding) || 1;
      const unit = Float32Array.from(embedding, (value) => value / length);
      vectors.set(missing[at], unit);
      known.set(missing[at], unit);
    });
    return vectors as Map<string, Float32Array>;
  };
}
