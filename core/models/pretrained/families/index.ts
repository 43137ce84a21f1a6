import { UnreadableFile } from "../../../formats/errors.ts";
import type { Stack, TransformerConfig } from "../../../nn/transformer/config.ts";
import { bart } from "./bart.ts";
import { bert } from "./bert.ts";
import { distilbert } from "./distilbert.ts";
import type { Family } from "./family.ts";
import { gpt2 } from "./gpt2.ts";
import { llama } from "./llama.ts";
import { mpnet } from "./mpnet.ts";
import { t5 } from "./t5.ts";

/** By `model_type`. */
const families: Record<string, Family> = {
  t5: t5("T5ForConditionalGeneration"),
  mt5: t5("MT5ForConditionalGeneration"),
  bart: bart("BartForConditionalGeneration"),
  marian: bart("MarianMTModel"),
  gpt2,
  llama: llama("LlamaForCausalLM"),
  qwen2: llama("Qwen2ForCausalLM"),
  qwen3: llama("Qwen3ForCausalLM"),
  bert: bert("BertModel", "bert."),
  distilbert,
  mpnet,
  electra: bert("ElectraModel", "electra."),
  roberta: bert("RobertaModel", "roberta."),
  "xlm-roberta": { ...bert("XLMRobertaModel", "roberta."), collapsesSpaces: true },
};

export function familyOf(modelType: string): Family {
  if (Object.hasOwn(families, modelType)) return families[modelType];
  throw new UnreadableFile(
    `config.json: model_type ${modelType} is not supported; ${
      Object.keys(families).join(", ")
    } are`,
  );
}

/** BART keeps this one outside its inner model, as a matrix of one row. */
export const OUTPUT_BIAS = "final_logits_bias";

/** Where a family's files keep one of our weights. `name` is without the family's prefix. */
export function locate(
  family: Family,
  config: TransformerConfig,
  weight: string,
): { name: string; transposed?: boolean; fusedThird?: number } {
  if (weight === "output.bias") return { name: OUTPUT_BIAS };
  const [, stack = "encoder", index, part, suffix = ".weight"] = weight.match(
    /^(?:(encoder|decoder)\.)?(?:(\d+)\.)?(.+?)(\.bias)?$/,
  )!;
  const { prefix, modules } = index
    ? family.layer(stack as Stack, Number(index), config)
    : { prefix: "", modules: family.modules(stack as Stack) };
  const place = modules[part];
  return typeof place === "string"
    ? { name: prefix + place + suffix }
    : { ...place, name: prefix + place.module + suffix };
}
