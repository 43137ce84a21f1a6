import { z } from "zod";
import { bert } from "./bert.ts";
import { attentionModules, type Family, only } from "./family.ts";

const schema = z.looseObject({ relative_attention_num_buckets: only(32) });
const roberta = bert("MPNetModel", "roberta.");
/** Whatever the padding token's id. */
const FIRST_POSITION = 2;

/** RoBERTa without segments, and with T5's relative bias as well as its learned positions. */
export const mpnet: Family = {
  ...roberta,
  prefix: "mpnet.",

  read(json, has) {
    const { transformer, maxLength } = roberta.read(
      { ...schema.parse(json), pad_token_id: 1 },
      has,
    );
    const [rows, relative] = [FIRST_POSITION + maxLength, { buckets: 32, maxDistance: 128 }];
    const positions = { kind: "learned", rows, offset: FIRST_POSITION, relative } as const;
    return { maxLength, transformer: { ...transformer, positions, segments: undefined } };
  },

  modules: (stack) => ({
    ...roberta.modules(stack),
    relative_positions: "encoder.relative_attention_bias",
  }),

  layer(stack, index, config) {
    const { prefix, modules } = roberta.layer(stack, index, config);
    const attention = [
      ...[..."qkvo"].map((part) => `attention.attn.${part}`),
      "attention.LayerNorm",
    ];
    return { prefix, modules: { ...modules, ...attentionModules("self", attention) } };
  },
};
