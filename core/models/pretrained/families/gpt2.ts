import { z } from "zod";
import {
  activation,
  attentionModules,
  epsilon,
  type Family,
  layerCount,
  only,
  type Place,
  rate,
  size,
  standardBlocks,
  tokenId,
} from "./family.ts";

const schema = z.object({
  vocab_size: size,
  n_embd: size,
  n_head: size,
  n_layer: layerCount,
  n_inner: size.nullish(),
  n_positions: size.default(1024),
  activation_function: activation.prefault("gelu_new"),
  layer_norm_epsilon: epsilon.default(1e-5),
  resid_pdrop: rate.default(0.1),
  scale_attn_weights: only(true),
  scale_attn_by_inverse_layer_idx: only(false),
  add_cross_attention: only(false),
  tie_word_embeddings: only(true),
  bos_token_id: tokenId.default(50256),
  eos_token_id: tokenId.default(50256),
});

/** GPT-2 stores its matrices as [inputs, outputs]. */
const matrix = (module: string, fusedThird?: number): Place => ({
  module,
  transposed: true,
  fusedThird,
});

export const gpt2: Family = {
  prefix: "transformer.",
  exportAs: { architecture: "GPT2LMHeadModel", prefixed: true },

  read(json) {
    const config = schema.parse(json);
    return {
      maxLength: config.n_positions,
      tokens: { start: config.bos_token_id, end: config.eos_token_id },
      transformer: {
        ...standardBlocks(config.n_embd, config.n_head),
        vocabulary: config.vocab_size,
        hidden: config.n_inner ?? 4 * config.n_embd,
        encoderLayers: 0,
        decoderLayers: config.n_layer,
        dropout: config.resid_pdrop,
        positions: { kind: "learned", rows: config.n_positions, offset: 0 },
        normEpsilon: config.layer_norm_epsilon,
        normFirst: true,
        activation: config.activation_function,
        embeddingScale: 1,
      },
    };
  },

  modules: () => ({ embedding: "wte", positions: "wpe", norm: "ln_f" }),

  layer: (_, index) => ({
    prefix: `h.${index}.`,
    modules: {
      ...attentionModules("self", [
        ...[0, 1, 2].map((third) => matrix("attn.c_attn", third)),
        matrix("attn.c_proj"),
        "ln_1",
      ]),
      "feed.norm": "ln_2",
      "feed.up": matrix("mlp.c_fc"),
      "feed.out": matrix("mlp.c_proj"),
    },
  }),
};
