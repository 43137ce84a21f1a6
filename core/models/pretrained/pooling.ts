/** How a sentence-transformers model says that its token vectors become one. */
import { z } from "zod";
import { UnreadableFile } from "../../formats/errors.ts";
import { only } from "./families/family.ts";
import type { ReadChecked } from "./repository.ts";

/** Each mode with its flag in older files, in the order in which several are concatenated. */
const FLAGS = {
  cls: "pooling_mode_cls_token",
  max: "pooling_mode_max_tokens",
  mean: "pooling_mode_mean_tokens",
  mean_sqrt_len_tokens: "pooling_mode_mean_sqrt_len_tokens",
  weightedmean: "pooling_mode_weightedmean_tokens",
  lasttoken: "pooling_mode_lasttoken",
};
export type PoolingMode = keyof typeof FLAGS;
const MODES = Object.keys(FLAGS) as PoolingMode[];

export interface Pooling {
  modes: PoolingMode[];
  normalise: boolean;
  lowercase: boolean;
  /** The positions that the model was trained to pool, if fewer than it can take. */
  window?: number;
  /** What goes before every text. */
  prompt?: string;
  /** Only this many of the vector's first values are kept. */
  dimensions?: number;
}

const modulesSchema = z.array(z.object({ path: z.string().regex(/^[\w-]*$/), type: z.string() }));
const modesSchema = z.looseObject({
  pooling_mode: z.union([z.enum(MODES), z.array(z.enum(MODES))]).nullish(),
  include_prompt: z.boolean().default(true),
});
const lengthSchema = z.object({
  max_seq_length: z.int().min(8).nullish(),
  do_lower_case: z.boolean().default(false),
  module_output_name: only("token_embeddings"),
  processing_kwargs: z.strictObject({}, "is not supported").nullish(),
});
/** A tokeniser with no limit says 10³⁰. */
const tokeniserSchema = z.object({ model_max_length: z.number().min(8).nullish() });
const promptsSchema = z.object({
  prompts: z.record(z.string(), z.string().nullable()).default({}),
  default_prompt_name: z.string().nullish(),
  truncate_dim: z.int().min(1).nullish(),
}).refine(
  ({ prompts, default_prompt_name: name }) => !name || Object.hasOwn(prompts, name),
  "default_prompt_name is not among the prompts",
);

/** A model that names no pooling gets the mean, as it does in sentence-transformers. */
export async function readPooling(read: ReadChecked): Promise<Pooling> {
  const limits = await read("sentence_bert_config.json", lengthSchema);
  const tokeniser = await read("tokenizer_config.json", tokeniserSchema);
  const whole = await read("config_sentence_transformers.json", promptsSchema);
  const pooling: Pooling = {
    modes: ["mean"],
    normalise: false,
    lowercase: limits?.do_lower_case ?? false,
    window: limits?.max_seq_length ?? tokeniser?.model_max_length ?? undefined,
    prompt: whole?.default_prompt_name && whole.prompts[whole.default_prompt_name] || undefined,
    dimensions: whole?.truncate_dim ?? undefined,
  };
  for (const { path, type } of await read("modules.json", modulesSchema) ?? []) {
    const kind = type.split(".").at(-1);
    if (kind === "Normalize") pooling.normalise = true;
    else if (kind === "Pooling") {
      const config = await read(`${path}/config.json`, modesSchema);
      pooling.modes = [config?.pooling_mode ?? MODES.filter((mode) => config?.[FLAGS[mode]])]
        .flat();
      if (pooling.modes.length === 0) {
        throw new UnreadableFile(`${path}/config.json is missing, or names no pooling mode`);
      }
      if (pooling.prompt && !config!.include_prompt) {
        throw new UnreadableFile(`${path}/config.json: include_prompt: only true is supported`);
      }
    } else if (kind !== "Transformer") {
      throw new UnreadableFile(
        `modules.json: the module ${kind} is not supported; Transformer, Pooling and Normalize are`,
      );
    }
  }
  return pooling;
}
