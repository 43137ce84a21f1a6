import { mixSeed, normalValues } from "../../compute/random.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Prompt } from "../../models/vae/sampling.ts";
import { pacer } from "../../nn/pacer.ts";
import { InputError, type Predictor } from "../task.ts";
import { fingerprint } from "./fingerprints.ts";
import { type GeneratorModel, loadModel } from "./model.ts";
import { type Input, MAX_TEXTS, type Output } from "./schemas.ts";
import { choose, type Request } from "./selection.ts";

export interface Generator extends Predictor<Input, Output> {
  model: GeneratorModel;
}

type Source = Pick<Prompt, "latent" | "favoured">;
type Pause = ReturnType<typeof pacer>;
type SeededRequest = Request & { seed: number };

/** Enough to fill the passes of later rounds, while a batch's memory stays bounded. */
const PROMPTS_AT_ONCE = 256;

export function labelsFor({ labels, numberOf }: GeneratorModel, label?: string): number[] {
  if (label === undefined) return [...labels.keys()];
  if (numberOf(label) >= 0) return [numberOf(label)];
  throw new InputError(
    `label: expected one of ${labels.slice(0, 20).join(", ")}; received ${label}`,
  );
}

export function priorLatent(model: GeneratorModel, seed: number, index: number): Float32Array {
  return normalValues(model.vae.config.latent, 1, mixSeed(seed, index));
}

async function read(model: GeneratorModel, field: string, text: string) {
  const ids = model.pieces.encode(text);
  const { maxLength } = model.vae.config;
  if (ids.length > maxLength) {
    throw new InputError(`${field}: it has ${ids.length} subwords, and the limit is ${maxLength}`);
  }
  return { favoured: ids, latent: await model.compute(() => model.vae.encode([ids]).mean) };
}

async function sourcesOf(
  model: GeneratorModel,
  input: Input,
  seed: number,
  pause: Pause,
): Promise<Source[]> {
  const each = (make: (index: number) => Source) =>
    Array.fromAsync({ length: input.count ?? 1 }, (_, index) => pause().then(() => make(index)));
  if (input.text === undefined) {
    return each((index) => ({ latent: priorLatent(model, seed, index) }));
  }
  const from = await read(model, "text", input.text);
  if (input.towards === undefined) return each(() => from);
  const to = await read(model, "towards", input.towards);
  return each((index) => {
    const share = (index + 1) / ((input.count ?? 1) + 1);
    const cut = (ids: number[]) => Math.round(share * ids.length);
    return {
      latent: from.latent.map((value, i) => value + share * (to.latent[i] - value)),
      favoured: [
        ...to.favoured.slice(0, cut(to.favoured)),
        ...from.favoured.slice(cut(from.favoured)),
      ],
    };
  });
}

async function requestFor(
  model: GeneratorModel,
  input: Input,
  pause: Pause,
): Promise<SeededRequest> {
  const { seed = crypto.getRandomValues(new Uint32Array(1))[0], count = 1, temperature } = input;
  const labels = labelsFor(model, input.label);
  if (count * labels.length > MAX_TEXTS) {
    throw new InputError(
      `count: ${count} of ${labels.length} labels is over ${MAX_TEXTS}, the limit`,
    );
  }
  const prompts = (await sourcesOf(model, input, seed, pause)).flatMap((source, index) =>
    labels.map((label) => ({ ...source, label, seed: mixSeed(seed, index, 1) }))
  );
  const taken = new Set(
    [input.text, input.towards].flatMap((text) => text ? fingerprint(text) : []),
  );
  return { prompts, temperature, taken, seed };
}

async function answer(model: GeneratorModel, inputs: Input[], signal?: AbortSignal) {
  const [outputs, pause] = [[] as Output[], pacer(signal)];
  let requests: SeededRequest[] = [];
  let waiting = 0;
  for (const [index, input] of inputs.entries()) {
    await pause();
    requests.push(await requestFor(model, input, pause));
    waiting += requests.at(-1)!.prompts.length;
    if (waiting < PROMPTS_AT_ONCE && index < inputs.length - 1) continue;
    for (const [at, choices] of (await choose(model, requests, signal)).entries()) {
      outputs.push({
        texts: choices.map(({ text }) => text),
        labels: choices.map(({ label }) => model.labels[label]),
        scores: choices.map(({ score }) => score),
        seed: requests[at].seed,
      });
    }
    [requests, waiting] = [[], 0];
  }
  return outputs;
}

export async function loadGenerator(stored: ModelData): Promise<Generator> {
  const model = await loadModel(stored);
  return {
    model,
    predict: (inputs, signal) => answer(model, inputs, signal),
    close: model.close,
  };
}
