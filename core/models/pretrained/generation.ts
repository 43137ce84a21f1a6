/** What a model's `generation_config.json` says about how it is to write. */
import { z } from "zod";
import type { TokenRules } from "../../nn/decoding/rules.ts";
import { only, tokenId } from "./families/family.ts";

export interface Generation extends TokenRules {
  /** Every token that ends an output. */
  ends: number[];
  beam?: number;
  lengthPenalty?: number;
  earlyStopping?: boolean;
  maxNewTokens?: number;
  /** Counts what the decoder has read, too. */
  maxLength?: number;
  /** Tokens are drawn at random unless a request asks for a beam. */
  samples?: boolean;
  temperature?: number;
  topK?: number;
  topP?: number;
}

const optional = <Value>(schema: z.ZodType<Value>) =>
  schema.nullish().transform((value) => value ?? undefined);
const count = optional(z.int().nonnegative());
const tokens = optional(z.array(tokenId));
const unsupported = z.null("is not supported").optional();

const schema = z.object({
  eos_token_id: optional(z.union([tokenId, z.array(tokenId)])),
  decoder_start_token_id: optional(tokenId),
  num_beams: optional(z.int().min(1).max(16)),
  length_penalty: optional(z.number()),
  early_stopping: optional(z.boolean()),
  max_length: count,
  max_new_tokens: count,
  min_length: count,
  min_new_tokens: count,
  do_sample: optional(z.boolean()),
  temperature: optional(z.number().nonnegative()),
  top_k: count,
  top_p: optional(z.number().positive().max(1)),
  repetition_penalty: optional(z.number().positive()),
  no_repeat_ngram_size: count,
  bad_words_ids: optional(z.array(z.array(tokenId).min(1))),
  suppress_tokens: tokens,
  begin_suppress_tokens: tokens,
  forced_bos_token_id: optional(tokenId),
  forced_eos_token_id: optional(tokenId),
  renormalize_logits: optional(z.boolean()),

  min_p: only(0),
  typical_p: only(1),
  epsilon_cutoff: only(0),
  eta_cutoff: only(0),
  encoder_repetition_penalty: only(1),
  encoder_no_repeat_ngram_size: only(0),
  num_beam_groups: only(1),
  guidance_scale: only(1),
  penalty_alpha: only(0),
  token_healing: only(false),
  top_h: unsupported,
  stop_strings: unsupported,
  sequence_bias: unsupported,
  force_words_ids: unsupported,
  forced_decoder_ids: unsupported,
  exponential_decay_length_penalty: unsupported,
  dola_layers: unsupported,
  watermarking_config: unsupported,
}).refine(
  ({ do_sample, num_beams = 1 }) => !do_sample || num_beams === 1,
  "do_sample with num_beams is not supported",
);

/** Transformers' own, for a model that samples and names none. */
const TOP_K = 50;

/** It also reads `config.json`, where older models keep these settings. */
export const generationSchema = schema.transform((config) => {
  const ends = [config.eos_token_id ?? []].flat();
  const banned = [
    // As in transformers, the end itself cannot be a bad word.
    ...config.bad_words_ids?.filter((ids) => ids.length > 1 || !ends.includes(ids[0])) ?? [],
    ...config.suppress_tokens?.map((id) => [id]) ?? [],
  ];
  const generation: Generation = {
    ends,
    beam: config.num_beams,
    lengthPenalty: config.length_penalty,
    earlyStopping: config.early_stopping,
    maxLength: config.max_length,
    maxNewTokens: config.max_new_tokens,
    minLength: config.min_length,
    minNewTokens: config.min_new_tokens,
    samples: config.do_sample && config.temperature !== 0,
    temperature: config.temperature || undefined,
    topK: (config.top_k ?? (config.do_sample ? TOP_K : 0)) || undefined,
    topP: config.top_p,
    repetitionPenalty: config.repetition_penalty,
    noRepeatedNgram: config.no_repeat_ngram_size,
    banned,
    bannedFirst: config.begin_suppress_tokens,
    forcedFirst: config.forced_bos_token_id,
    forcedLast: config.forced_eos_token_id,
    renormalise: config.renormalize_logits,
  };
  return { generation, start: config.decoder_start_token_id };
});

/** The tokens that the settings name. */
export function tokensIn(generation: Generation): number[] {
  const { ends, banned = [], bannedFirst = [], forcedFirst = [], forcedLast = [] } = generation;
  return [ends, banned, bannedFirst, forcedFirst, forcedLast].flat(2);
}

export function renumbered(generation: Generation, renumber: (id: number) => number): Generation {
  const { ends, banned, bannedFirst, forcedFirst, forcedLast } = generation;
  return {
    ...generation,
    ends: ends.map(renumber),
    banned: banned?.map((ids) => ids.map(renumber)),
    bannedFirst: bannedFirst?.map(renumber),
    forcedFirst: forcedFirst === undefined ? undefined : renumber(forcedFirst),
    forcedLast: forcedLast === undefined ? undefined : renumber(forcedLast),
  };
}
