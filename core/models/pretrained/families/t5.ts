import { z } from "zod";
import {
  attentionModules,
  epsilon,
  type Family,
  layerCount,
  rate,
  size,
  tokenId,
} from "./family.ts";

const schema = z.object({
  model_type: z.string(),
  vocab_size: size,
  d_model: size,
  d_kv: size,
  d_ff: size,
  num_heads: size,
  num_layers: layerCount,
  num_decoder_layers: layerCount.nullish(),
  n_positions: size.default(512),
  relative_attention_num_buckets: size.min(4).default(32),
  relative_attention_max_distance: size.default(128),
  feed_forward_proj: z.enum(["relu", "gated-gelu", "gated-silu"]).optional(),
  layer_norm_epsilon: epsilon.default(1e-6),
  dropout_rate: rate.default(0.1),
  tie_word_embeddings: z.boolean().default(true),
  scale_decoder_outputs: z.boolean().default(true),
  decoder_start_token_id: tokenId.default(0),
  eos_token_id: tokenId.default(1),
});

const attention = (block: "self" | "cross", index: number, name: string) =>
  attentionModules(block, [
    ...[..."qkvo"].map((part) => `${index}.${name}.${part}`),
    `${index}.layer_norm`,
  ]);

/** T5, T5 1.1, Flan-T5 and mT5. */
export const t5 = (architecture: string): Family => ({
  prefix: "",
  exportAs: { architecture, prefixed: false },
  collapsesSpaces: true,

  read(json, has) {
    const config = schema.parse(json);
    const multilingual = config.model_type === "mt5";
    const feed = config.feed_forward_proj ?? (multilingual ? "gated-gelu" : "relu");
    // Only the first T5 reuses its embeddings as the output layer, and scales down for that.
    const original = !multilingual && config.tie_word_embeddings && config.scale_decoder_outputs;
    return {
      maxLength: config.n_positions,
      tokens: { start: config.decoder_start_token_id, end: config.eos_token_id },
      transformer: {
        vocabulary: config.vocab_size,
        width: config.d_model,
        heads: config.num_heads,
        headSize: config.d_kv,
        hidden: config.d_ff,
        encoderLayers: config.num_layers,
        decoderLayers: config.num_decoder_layers ?? config.num_layers,
        dropout: config.dropout_rate,
        positions: {
          kind: "relative",
          buckets: config.relative_attention_num_buckets,
          maxDistance: config.relative_attention_max_distance,
        },
        norm: "rms",
        normEpsilon: config.layer_norm_epsilon,
        normFirst: true,
        activation:
          ({ relu: "relu", "gated-gelu": "gelu-tanh", "gated-silu": "silu" } as const)[feed],
        gated: feed !== "relu",
        embeddingScale: 1,
        attentionScale: 1,
        outputScale: original ? config.d_model ** -0.5 : 1,
        untiedOutput: !original && has("lm_head.weight"),
      },
    };
  },

  modules: (stack) => ({
    embedding: "shared",
    output: "lm_head",
    relative_positions: `${stack}.block.0.layer.0.SelfAttention.relative_attention_bias`,
    norm: `${stack}.final_layer_norm`,
  }),

  layer(stack, index, { gated }) {
    const feed = stack === "encoder" ? 1 : 2;
    return {
      prefix: `${stack}.block.${index}.layer.`,
      modules: {
        ...attention("self", 0, "SelfAttention"),
        ...attention("cross", 1, "EncDecAttention"),
        "feed.norm": `${feed}.layer_norm`,
        "feed.up": `${feed}.DenseReluDense.${gated ? "wi_0" : "wi"}`,
        "feed.factor": `${feed}.DenseReluDense.wi_1`,
        "feed.out": `${feed}.DenseReluDense.wo`,
      },
    };
  },
});
