import { z } from "zod";
import {
  activation,
  attentionModules,
  type Family,
  layerCount,
  only,
  rate,
  size,
  standardBlocks,
  tokenId,
} from "./family.ts";

const schema = z.object({
  model_type: z.string(),
  vocab_size: size,
  d_model: size,
  encoder_layers: layerCount,
  decoder_layers: layerCount,
  encoder_attention_heads: size,
  decoder_attention_heads: size,
  encoder_ffn_dim: size,
  decoder_ffn_dim: size,
  max_position_embeddings: size.default(1024),
  activation_function: activation.prefault("gelu"),
  dropout: rate.default(0.1),
  scale_embedding: z.boolean().default(false),
  tie_word_embeddings: only(true),
  share_encoder_decoder_embeddings: only(true),
  decoder_start_token_id: tokenId.default(2),
  eos_token_id: tokenId.default(2),
}).refine(
  (config) =>
    config.encoder_attention_heads === config.decoder_attention_heads &&
    config.encoder_ffn_dim === config.decoder_ffn_dim,
  "the encoder and the decoder must have equal attention_heads and ffn_dim",
);

const attention = (block: "self" | "cross", name: string) =>
  attentionModules(block, [
    ...["q", "k", "v", "out"].map((part) => `${name}.${part}_proj`),
    `${name}_layer_norm`,
  ]);

/** BART, and Marian, which has sinusoidal positions and does not normalise its embeddings. */
export const bart = (architecture: string): Family => ({
  prefix: "model.",
  exportAs: { architecture, prefixed: true },

  read(json, has) {
    const config = schema.parse(json);
    const isMarian = config.model_type === "marian";
    return {
      maxLength: config.max_position_embeddings,
      tokens: { start: config.decoder_start_token_id, end: config.eos_token_id },
      transformer: {
        ...standardBlocks(config.d_model, config.encoder_attention_heads),
        vocabulary: config.vocab_size,
        hidden: config.encoder_ffn_dim,
        encoderLayers: config.encoder_layers,
        decoderLayers: config.decoder_layers,
        dropout: config.dropout,
        positions: isMarian
          ? { kind: "sinusoidal" }
          : { kind: "learned", rows: config.max_position_embeddings + 2, offset: 2 },
        normEpsilon: 1e-5,
        normFirst: false,
        activation: config.activation_function,
        embeddingScale: config.scale_embedding ? Math.sqrt(config.d_model) : 1,
        embeddingNorm: !isMarian,
        outputBias: has("final_logits_bias"),
      },
    };
  },

  modules: (stack) => ({
    embedding: "shared",
    positions: `${stack}.embed_positions`,
    embedding_norm: `${stack}.layernorm_embedding`,
  }),

  layer: (stack, index) => ({
    prefix: `${stack}.layers.${index}.`,
    modules: {
      ...attention("self", "self_attn"),
      ...attention("cross", "encoder_attn"),
      "feed.norm": "final_layer_norm",
      "feed.up": "fc1",
      "feed.out": "fc2",
    },
  }),
});
