import { tidy } from "@tensorflow/tfjs-core";
import { logSoftmax } from "../../compute/ops/cross-entropy.ts";
import type { ModelData } from "../../formats/model.ts";
import { openWordEncoder, type WordEncoder } from "../../models/backbones/words.ts";
import { type Candidate, pairLogits, pairsAmong } from "../../models/heads/pair.ts";
import { bestEntities, tagCount, tagLogits } from "../../models/heads/tag.ts";
import { type LoadedWeights, loadOwnWeights, passesOf } from "../../models/inference.ts";
import { configOf } from "../../models/stored.ts";
import { sentences } from "../../text/sentences.ts";
import type { Predictor } from "../task.ts";
import type { ExtractorConfig } from "./model.ts";
import { Conditions } from "./rules/conditions.ts";
import type { Input, Output } from "./schemas.ts";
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
  encoder: WordEncoder,
  { weights, place, compute }: LoadedWeights,
  windows: Window[],
): Promise<Reading[]> {
  const states = place(() => tidy(() => encoder.forward(weights, windows)));
  try {
    const tags = tagCount(types.length);
    const logs = await compute(() => logSoftmax({ logits: tagLogits(weights, states) }));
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
      ? await compute(() => pairLogits(weights, states, candidates))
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
  const encoder = await openWordEncoder(model, "serving");
  const own = await loadOwnWeights(model, encoder);
  return {
    async predict(inputs, signal) {
      const extractions = inputs.map(({ rules, min_score = config.threshold }) =>
        new Extraction(
          rules === undefined ? ownConditions : new Conditions(rules, config),
          min_score,
        )
      );
      const windows = inputs.values().flatMap(({ text }, input) =>
        sentences(text).values().flatMap((span) => windowsOf(text, span, encoder.windowWords))
          .map((window) => ({ ...window, input }))
      );
      const passes = passesOf(windows, encoder.passSize / 2, ({ words }) => words.length, signal);
      for await (const pass of passes) {
        (await readWindows(config, encoder, own, pass))
          .forEach((reading, index) => extractions[pass[index].input].add(reading));
      }
      return extractions.map((extraction) => extraction.result());
    },
    close: own.close,
  };
}
