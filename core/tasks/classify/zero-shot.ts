/** Choosing among a request's own labels, by how like the text each one is in meaning and spelling. */
import { LRUCache } from "lru-cache";
import type { ModelData } from "../../formats/model.ts";
import { lastOf, openLayerMeans } from "../../models/backbones/layer-means.ts";
import { labelWords, rankLabels, softmax } from "../../models/labels.ts";
import { dot } from "../../models/vectors.ts";
import { InputError, type Predictor } from "../task.ts";
import { NgramTable } from "./ngrams.ts";
import { type Input, type Label, nameOf, type Output } from "./schemas.ts";

interface Profile {
  vector: Float32Array;
  ngrams: number[];
}

/** What the n-grams' cosine counts for beside the encoder's, and what makes logits of their sum. */
const [SPELLING, GAIN] = [0.2, 17];
const [BUCKETS, REMEMBERED_LABELS] = [2 ** 18, 1_000];

/** The more labels there are, the nearer the best one is by chance. */
const leastLikeness = (labels: number) => 0.1 + 0.06 * Math.log(labels);

const wordsOf = (label: Label) =>
  labelWords(nameOf(label)) +
  (typeof label !== "string" && label.description ? `: ${label.description}` : "");

export async function loadZeroShot(model: ModelData): Promise<Predictor<Input, Output>> {
  const encoder = await openLayerMeans(model);
  const table = new NgramTable(new Float32Array(BUCKETS), 1);
  const remembered = new LRUCache<string, Profile>({ max: REMEMBERED_LABELS });

  async function profilesOf(texts: string[], signal?: AbortSignal): Promise<Profile[]> {
    return (await encoder.embed(texts, signal))
      .map((means, index) => ({ vector: lastOf(means), ngrams: table.features(texts[index]) }));
  }

  async function labelProfiles(labels: Label[], signal?: AbortSignal): Promise<Profile[]> {
    const texts = labels.map(wordsOf);
    const known = texts.map((text) => remembered.get(text));
    const made = (await profilesOf(texts.filter((_, index) => !known[index]), signal)).values();
    const all = known.map((profile) => profile ?? made.next().value!);
    all.forEach((profile, index) => remembered.set(texts[index], profile));
    return all;
  }

  function resultOf(text: Profile, labels: Label[], profiles: Profile[]): Output {
    const own = new Set(text.ngrams);
    const likeness = profiles.map(({ vector, ngrams }) => {
      const shared = ngrams.filter((ngram) => own.has(ngram)).length;
      return dot(vector, text.vector) +
        SPELLING * shared / Math.sqrt(own.size * ngrams.length || 1);
    });
    const ranked = rankLabels(labels.map(nameOf), softmax(likeness.map((each) => GAIN * each)));
    const fits = Math.max(...likeness) >= leastLikeness(labels.length);
    return { labels: ranked, chosen: fits ? [ranked[0].label] : [] };
  }

  return {
    async predict(inputs, signal) {
      if (inputs.some(({ labels }) => !labels)) {
        throw new InputError(
          "labels: this model is a bare encoder, so it needs labels to choose among",
        );
      }
      const results: Output[] = [];
      for (const text of await profilesOf(inputs.map(({ text }) => text), signal)) {
        const labels = inputs[results.length].labels!;
        results.push(resultOf(text, labels, await labelProfiles(labels, signal)));
      }
      return results;
    },
    close: encoder.close,
  };
}
