/** How a sentence-transformers model says that its token vectors become one. */
import { z } from "zod";
import { UnreadableFile } from "../../formats/errors.ts";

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
}

const modulesSchema = z.array(z.object({ path: z.string().regex(/^[\w-]*$/), type: z.string() }));
const modesSchema = z.looseObject({
  pooling_mode: z.union([z.enum(MODES), z.array(z.enum(MODES))]).nullish(),
});
const lengthSchema = z.object({
  max_seq_length: z.int().min(8).nullish(),
  do_lower_case: z.boolean().default(false),
});

/** Reads a file and checks it, or gives undefined if the model has none of that name. */
export type ReadChecked = <Value>(
  name: string,
  schema: z.ZodType<Value>,
) => Promise<Value | undefined>;

/** A model that names no pooling gets the mean, as it does in sentence-transformers. */
export async function readPooling(read: ReadChecked): Promise<Pooling> {
  const limits = await read("sentence_bert_config.json", lengthSchema);
  const pooling: Pooling = {
    modes: ["mean"],
    normalise: false,
    lowercase: limits?.do_lower_case ?? false,
    window: limits?.max_seq_length ?? undefined,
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
    } else if (kind !== "Transformer") {
      throw new UnreadableFile(
        `modules.json: the module ${kind} is not supported; Transformer, Pooling and Normalize are`,
      );
    }
  }
  return pooling;
}
