import { z } from "zod";
import {
  activation,
  attentionModules,
  epsilon,
  type Family,
  layerCount,
  only,
  rate,
  size,
  standardBlocks,
  tokenId,
} from "./family.ts";

const schema = z.object({
  vocab_size: size,
  hidden_size: size,
  embedding_size: size.optional(),
  num_attention_heads: size,
  num_hidden_layers: layerCount,
  intermediate_size: size,
  max_position_embeddings: size.default(512),
  type_vocab_size: size.default(2),
  hidden_act: activation.prefault("gelu"),
  layer_norm_eps: epsilon.default(1e-12),
  hidden_dropout_prob: rate.default(0.1),
  position_embedding_type: only("absolute"),
  is_decoder: only(false),
  pad_token_id: tokenId.nullish(),
});

/**
 * BERT, ELECTRA, and RoBERTa and XLM-R, which count positions from after the padding token's id.
 */
export const bert = (architecture: string, prefix: "bert." | "electra." | "roberta."): Family => ({
  prefix,
  exportAs: { architecture, prefixed: false },
  classifier: prefix === "bert."
    ? { hidden: "pooler.dense", activation: "tanh", output: "classifier" }
    : {
      hidden: "classifier.dense",
      activation: prefix === "electra." ? "gelu" : "tanh",
      output: "classifier.out_proj",
    },

  read(json) {
    const config = schema.parse(json);
    const offset = prefix === "roberta." ? (config.pad_token_id ?? 1) + 1 : 0;
    return {
      maxLength: config.max_position_embeddings - offset,
      transformer: {
        ...standardBlocks(config.hidden_size, config.num_attention_heads),
        vocabulary: config.vocab_size,
        hidden: config.intermediate_size,
        encoderLayers: config.num_hidden_layers,
        decoderLayers: 0,
        dropout: config.hidden_dropout_prob,
        positions: { kind: "learned", rows: config.max_position_embeddings, offset },
        normEpsilon: config.layer_norm_eps,
        normFirst: false,
        activation: config.hidden_act,
        embeddingScale: 1,
        embeddingNorm: true,
        embeddingWidth: prefix === "electra." ? config.embedding_size ?? 128 : undefined,
        segments: config.type_vocab_size,
      },
    };
  },

  modules: () => ({
    embedding: "embeddings.word_embeddings",
    positions: "embeddings.position_embeddings",
    segments: "embeddings.token_type_embeddings",
    embedding_norm: "embeddings.LayerNorm",
    widen: "embeddings_project",
  }),

  layer: (_, index) => ({
    prefix: `encoder.layer.${index}.`,
    modules: {
      ...attentionModules(
        "self",
        ["self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"].map((part) =>
          `attention.${part}`
        ),
      ),
      "feed.norm": "output.LayerNorm",
      "feed.up": "intermediate.dense",
      "feed.out": "output.dense",
    },
  }),
});
