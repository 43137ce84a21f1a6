/** A family is a way of reading `config.json`, and a table of what its files call each weight. */
import { z } from "zod";
import type { Activation } from "../../../compute/ops/activate.ts";
import type { Stack, TransformerConfig } from "../../../nn/transformer/config.ts";
import type { Pooler } from "../../heads/pooling.ts";

/** `fusedThird` marks GPT-2's one matrix for queries, keys and values, and says which is meant. */
export type Place = string | { module: string; transposed: true; fusedThird?: number };

export interface Architecture {
  transformer: TransformerConfig;
  /** The most positions that a sequence may have. */
  maxLength: number;
  /** The decoder's first input and last output. */
  tokens?: { start: number; end: number };
}

export interface Family {
  /** Throws a `ZodError`. `has` says whether the files have a tensor. */
  read(config: unknown, has: (name: string) => boolean): Architecture;
  /** What a model with a head puts before the names of the model inside it. */
  prefix: string;
  /** The class in transformers that an export is for, and whether that puts `prefix` first. */
  exportAs: { architecture: string; prefixed: boolean };
  /** The modules outside the layers, by our names. */
  modules(stack: Stack): Record<string, Place>;
  layer(
    stack: Stack,
    index: number,
    config: TransformerConfig,
  ): { prefix: string; modules: Record<string, Place> };
  /** The modules of its head for classifying texts: two layers on the first position's vector. */
  classifier?: { hidden: string; activation: Pooler; output: string };
  /** Its tokeniser ignores runs of spaces, whatever `tokenizer.json` says. */
  collapsesSpaces?: boolean;
}

export const size = z.int().min(1).max(2 ** 22);
export const layerCount = z.int().min(1).max(128);
export const tokenId = z.int().nonnegative();
export const rate = z.number().min(0).max(0.9);
export const epsilon = z.number().positive();

const ACTIVATIONS = {
  relu: "relu",
  gelu: "gelu",
  gelu_new: "gelu-tanh",
  gelu_fast: "gelu-tanh",
  gelu_pytorch_tanh: "gelu-tanh",
  silu: "silu",
  swish: "silu",
} satisfies Record<string, Activation>;

export const activation = z.enum(Object.keys(ACTIVATIONS) as (keyof typeof ACTIVATIONS)[])
  .transform((name): Activation => ACTIVATIONS[name]);

/** A setting that would change the maths, and that Ieum supports at one value only. */
export function only(value: string | number | boolean) {
  return z.literal(value, `only ${value} is supported`).nullish();
}

/** Layer normalisation, biases, and heads that share the width. */
export function standardBlocks(width: number, heads: number) {
  return {
    width,
    heads,
    headSize: width / heads,
    norm: "layer",
    bias: true,
    attentionScale: Math.sqrt(heads / width),
    outputScale: 1,
  } as const;
}

/** An attention block's four projections, then its norm. */
export function attentionModules(block: "self" | "cross", places: Place[]): Record<string, Place> {
  return Object.fromEntries(
    ["query", "key", "value", "out", "norm"].map((part, i) => [`${block}.${part}`, places[i]]),
  );
}
