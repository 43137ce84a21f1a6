import { z } from "zod";
import {
  activation,
  attentionModules,
  type Family,
  layerCount,
  rate,
  size,
  standardBlocks,
} from "./family.ts";

const schema = z.object({
  vocab_size: size,
  dim: size,
  n_heads: size,
  n_layers: layerCount,
  hidden_dim: size,
  max_position_embeddings: size.default(512),
  activation: activation.prefault("gelu"),
  dropout: rate.default(0.1),
});

/** BERT without segments. With `sinusoidal_pos_embds` the files still hold the positions' table. */
export const distilbert: Family = {
  prefix: "distilbert.",
  exportAs: { architecture: "DistilBertModel", prefixed: false },
  classifier: { hidden: "pre_classifier", activation: "relu", output: "classifier" },

  read(json) {
    const config = schema.parse(json);
    return {
      maxLength: config.max_position_embeddings,
      transformer: {
        ...standardBlocks(config.dim, config.n_heads),
        vocabulary: config.vocab_size,
        hidden: config.hidden_dim,
        encoderLayers: config.n_layers,
        decoderLayers: 0,
        dropout: config.dropout,
        positions: { kind: "learned", rows: config.max_position_embeddings, offset: 0 },
        normEpsilon: 1e-12,
        normFirst: false,
        activation: config.activation,
        embeddingScale: 1,
        embeddingNorm: true,
      },
    };
  },

  modules: () => ({
    embedding: "embeddings.word_embeddings",
    positions: "embeddings.position_embeddings",
    embedding_norm: "embeddings.LayerNorm",
  }),

  layer: (_, index) => ({
    prefix: `transformer.layer.${index}.`,
    modules: {
      ...attentionModules("self", [
        ...["q", "k", "v", "out"].map((part) => `attention.${part}_lin`),
        "sa_layer_norm",
      ]),
      "feed.norm": "output_layer_norm",
      "feed.up": "ffn.lin1",
      "feed.out": "ffn.lin2",
    },
  }),
};
