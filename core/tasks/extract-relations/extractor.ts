import * as tf from "@tensorflow/tfjs-core";
import { type Placement, readValues } from "../../compute/backend.ts";
import { logSoftmax } from "../../compute/ops/cross-entropy.ts";
import type { ModelData } from "../../formats/model.ts";
import { pacer } from "../../nn/pacer.ts";
import { disposeWeights, type PackedWeights } from "../../nn/weights.ts";
import { sentences } from "../../text/sentences.ts";
import { configOf, loadOwnWeights } from "../../models/relations/model.ts";
import type { Predictor } from "../task.ts";
import { type Encoder, type ExtractorConfig, openEncoder } from "./encoder.ts";
import { type Candidate, Heads, pairsAmong } from "./heads.ts";
import { Conditions } from "./rules/conditions.ts";
import type { Input, Output } from "./schemas.ts";
import { bestEntities, tagCount } from "./tags.ts";
import { type Window, windowsOf } from "./windows.ts";

type Mention = Output["entities"][number];

/** What the model makes of one window. */
interface Reading {
  mentions: Mention[];
  pairs: { head: Mention; tail: Mention; logits: Float32Array }[];
}

const MAX_ENTITY_CHARACTERS = 500;

async function readWindows(
  { types, labels }: ExtractorConfig,
  encoder: Encoder,
  { weights, place }: { weights: PackedWeights; place: Placement },
  windows: Window[],
): Promise<Reading[]> {
  const run = (compute: () => tf.Tensor) => place(() => tf.tidy(compute));
  async function valuesOf(compute: () => tf.Tensor): Promise<Float32Array> {
    const tensor = run(compute);
    return await readValues(tensor).finally(() => tensor.dispose());
  }
  const states = run(() => encoder.read(windows)(weights));
  try {
    const [heads, tags] = [new Heads(weights), tagCount(types.length)];
    const logs = await valuesOf(() => logSoftmax({ logits: heads.tagLogits(states) }));
    let row = 0;
    const found = windows.map(({ text, words, owned }) => {
      const window = [row, row += words.length] as const;
      const entities = bestEntities(logs.subarray(window[0] * tags, row * tags), types.length)
        .map(({ from, to, type, score }) => {
          const [{ start }, { end }] = [words[from], words[to - 1]];
          return {
            mention: { text: text.slice(start, end), type: types[type], start, end, score },
            rows: [window[0] + from, window[0] + to] as const,
            isOwned: from >= owned[0] && from < owned[1],
          };
        }).filter(({ mention }) => mention.text.length <= MAX_ENTITY_CHARACTERS);
      return { window, entities, pairs: labels.length > 0 ? pairsAmong(entities) : [] };
    });

    const candidates = found.flatMap(({ window, pairs }) =>
      pairs.map(([head, tail]): Candidate => ({ head: head.rows, tail: tail.rows, window }))
    );
    const logits = candidates.length > 0
      ? await valuesOf(() => heads.relationLogits(states, candidates))
      : new Float32Array();
    let cell = 0;
    return found.map(({ entities, pairs }) => ({
      mentions: entities.filter(({ isOwned }) => isOwned).map(({ mention }) => mention),
      pairs: pairs.map(([head, tail]) => (
        {
          head: head.mention,
          tail: tail.mention,
          logits: logits.subarray(cell, cell += labels.length),
        }
      )),
    }));
  } finally {
    states.dispose();
  }
}

/** Gathers one text's readings, in order. Overlapping windows may find a thing twice. */
class Extraction {
  readonly #entities: Mention[] = [];
  readonly #facts: { head: Mention; tail: Mention; predicate: string; score: number }[] = [];

  constructor(private readonly conditions: Conditions, private readonly minScore: number) {}

  add({ mentions, pairs }: Reading): void {
    const { conditions, minScore } = this;
    for (const mention of mentions) {
      if (mention.start >= (this.#entities.at(-1)?.end ?? 0)) this.#entities.push(mention);
    }
    const minLogit = Math.log(minScore / (1 - minScore));
    for (const { head, tail, logits } of pairs) {
      logits.forEach((logit, label) => {
        const predicate = conditions.names.labels[label];
        // Two mentions of one name are one thing, and no fact.
        if (logit < minLogit || head.text === tail.text) return;
        if (!conditions.allows(predicate, head.type, tail.type)) return;
        this.#facts.push({ head, tail, predicate, score: 1 / (1 + Math.exp(-logit)) });
      });
    }
  }

  result(): Output {
    const keyOf = ({ start, end, type }: Mention) => `${start} ${end} ${type}`;
    const places = new Map(this.#entities.map((mention, index) => [keyOf(mention), index]));
    const triples = new Map<string, Output["triples"][number]>();
    for (const { predicate, score, ...fact } of this.#facts) {
      const [head, tail] = [places.get(keyOf(fact.head)), places.get(keyOf(fact.tail))];
      const key = `${head} ${tail} ${predicate}`;
      if (head === undefined || tail === undefined || score <= (triples.get(key)?.score ?? 0)) {
        continue;
      }
      triples.set(key, {
        subject: fact.head.text,
        predicate,
        object: fact.tail.text,
        score,
        head,
        tail,
      });
    }
    return { entities: this.#entities, triples: [...triples.values()] };
  }
}

export async function loadExtractor(model: ModelData): Promise<Predictor<Input, Output>> {
  const config = configOf<ExtractorConfig>(model);
  const ownConditions = new Conditions(config.rules, config);
  const encoder = await openEncoder(model, "serving");
  const own = await loadOwnWeights(model);
  return {
    async predict(inputs, signal) {
      const pace = pacer(signal);
      const extractions = inputs.map(({ rules, min_score = config.threshold }) =>
        new Extraction(
          rules === undefined ? ownConditions : new Conditions(rules, config),
          min_score,
        )
      );
      let [waiting, words] = [[] as { window: Window; input: number }[], 0];
      async function flush(): Promise<void> {
        await pace();
        const readings = await readWindows(
          config,
          encoder,
          own,
          waiting.map(({ window }) => window),
        );
        readings.forEach((reading, index) => extractions[waiting[index].input].add(reading));
        [waiting, words] = [[], 0];
      }
      for (const [input, { text }] of inputs.entries()) {
        for (const sentence of sentences(text)) {
          for (const window of windowsOf(text, sentence, encoder.windowWords)) {
            waiting.push({ window, input });
            if ((words += window.words.length) >= encoder.passWords / 2) await flush();
          }
        }
      }
      if (waiting.length > 0) await flush();
      return extractions.map((extraction) => extraction.result());
    },
    close() {
      disposeWeights(own.weights);
      encoder.close();
    },
  };
}
