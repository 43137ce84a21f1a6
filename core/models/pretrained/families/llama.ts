import { z } from "zod";
import {
  activation,
  attentionModules,
  epsilon,
  type Family,
  layerCount,
  only,
  size,
  tokenId,
} from "./family.ts";

const positive = z.number().positive();
const rope = { rope_theta: positive.optional(), partial_rotary_factor: only(1) };

/** Older files call `rope_type` `type`. */
const ropeSchema = z.looseObject({})
  .transform((fields): unknown => ({ rope_type: fields.type ?? "default", ...fields }))
  .pipe(z.discriminatedUnion("rope_type", [
    z.object({ ...rope, rope_type: z.literal("default") }),
    z.object({ ...rope, rope_type: z.literal("linear"), factor: positive }),
    z.object({
      ...rope,
      rope_type: z.literal("llama3"),
      factor: positive,
      low_freq_factor: positive,
      high_freq_factor: positive,
      original_max_position_embeddings: size,
    }),
  ], "only default, linear and llama3 are supported"));

const schema = z.object({
  ...rope,
  model_type: z.string(),
  vocab_size: size,
  hidden_size: size,
  intermediate_size: size,
  num_hidden_layers: layerCount,
  num_attention_heads: size,
  num_key_value_heads: size.nullish(),
  head_dim: size.max(1_024).nullish(),
  max_position_embeddings: size.default(2_048),
  hidden_act: activation.prefault("silu"),
  rms_norm_eps: epsilon.default(1e-6),
  rope_scaling: ropeSchema.nullish(),
  rope_parameters: ropeSchema.nullish(),
  rope_interleaved: only(false),
  use_sliding_window: only(false),
  attention_bias: z.boolean().default(false),
  mlp_bias: z.boolean().default(false),
  tie_word_embeddings: z.boolean().default(false),
  bos_token_id: tokenId.nullish(),
  eos_token_id: z.union([tokenId, z.array(tokenId).min(1)]).default(2),
}).transform((config) => ({
  ...config,
  keyHeads: config.num_key_value_heads ?? config.num_attention_heads,
  headSize: config.head_dim ??
    (config.model_type === "qwen3" ? 128 : config.hidden_size / config.num_attention_heads),
})).refine(
  (config) => config.num_attention_heads % config.keyHeads === 0 && config.headSize % 2 === 0,
  "num_key_value_heads must divide num_attention_heads, and head_dim must be even",
);

/** The angle that each pair of a head's elements turns by, from one position to the next. */
function frequenciesOf(config: z.infer<typeof schema>): number[] {
  const scaling = config.rope_scaling ?? config.rope_parameters;
  const theta = scaling?.rope_theta ?? config.rope_theta ?? 10_000;
  return Array.from({ length: config.headSize / 2 }, (_, pair) => {
    // Rounded as PyTorch's f32 is, since a position of thousands multiplies the difference.
    const frequency = 1 / Math.fround(theta ** Math.fround(2 * pair / config.headSize));
    if (scaling?.rope_type === "linear") return frequency / scaling.factor;
    if (scaling?.rope_type !== "llama3") return frequency;
    // Llama 3 slows the pairs that turn only a few times within the length it first learned.
    const { factor, low_freq_factor: few, high_freq_factor: many } = scaling;
    const turns = scaling.original_max_position_embeddings * frequency / (2 * Math.PI);
    const kept = Math.min(1, Math.max(0, (turns - few) / (many - few)));
    return frequency * (kept + (1 - kept) / factor);
  }).map(Math.fround);
}

/** Llama; Qwen2, whose queries, keys and values have biases; and Qwen3, which normalises heads. */
export const llama = (architecture: string): Family => ({
  prefix: "model.",
  exportAs: { architecture, prefixed: true },

  read(json) {
    const config = schema.parse(json);
    const [end] = [config.eos_token_id].flat();
    const biased = config.model_type === "qwen2" ? ["self.query", "self.key", "self.value"] : [
      ...config.attention_bias ? ["self.query", "self.key", "self.value", "self.out"] : [],
      ...config.mlp_bias ? ["feed.up", "feed.factor", "feed.out"] : [],
    ];
    return {
      maxLength: config.max_position_embeddings,
      tokens: { start: config.bos_token_id ?? end, end },
      transformer: {
        vocabulary: config.vocab_size,
        width: config.hidden_size,
        heads: config.num_attention_heads,
        keyHeads: config.keyHeads,
        headSize: config.headSize,
        hidden: config.intermediate_size,
        encoderLayers: 0,
        decoderLayers: config.num_hidden_layers,
        dropout: 0,
        positions: { kind: "rotary", frequencies: frequenciesOf(config) },
        norm: "rms",
        normEpsilon: config.rms_norm_eps,
        normFirst: true,
        headNorm: config.model_type === "qwen3",
        bias: biased,
        activation: config.hidden_act,
        gated: true,
        embeddingScale: 1,
        attentionScale: config.headSize ** -0.5,
        outputScale: 1,
        untiedOutput: !config.tie_word_embeddings,
      },
    };
  },

  modules: () => ({ embedding: "embed_tokens", output: "lm_head", norm: "norm" }),

  layer: (_, index) => ({
    prefix: `layers.${index}.`,
    modules: {
      ...attentionModules("self", [
        ...[..."qkvo"].map((part) => `self_attn.${part}_proj`),
        "input_layernorm",
      ]),
      "self.query_norm": "self_attn.q_norm",
      "self.key_norm": "self_attn.k_norm",
      "feed.norm": "post_attention_layernorm",
      "feed.up": "mlp.gate_proj",
      "feed.factor": "mlp.up_proj",
      "feed.out": "mlp.down_proj",
    },
  }),
});
