/** A model's tokeniser files, checked and made to say what transformers would do with them. */
import { z } from "zod";
import { jsonTensor } from "../../formats/json-tensor.ts";
import type { StoredTensors } from "../../formats/model.ts";
import { parseSpec, type TokeniserSpec } from "../../text/tokenisers/spec.ts";
import { wordListSettings, wordListSpec } from "../../text/tokenisers/word-list.ts";
import type { Family } from "./families/family.ts";
import { editJson } from "./model.ts";
import { jsonReader, keep, missing, type Repository } from "./repository.ts";

const settingsSchema = z.object({
  do_lower_case: z.boolean().nullish(),
  strip_accents: z.boolean().nullish(),
  tokenize_chinese_chars: z.boolean().nullish(),
  add_prefix_space: z.boolean().nullish(),
});
type Changes = Partial<TokeniserSpec>;

/** `tokenizer_config.json` has the last word on these. */
function overridden(
  { normalizer, pre_tokenizer }: TokeniserSpec,
  settings: z.infer<typeof settingsSchema> = {},
): Changes {
  if (pre_tokenizer?.type === "ByteLevel") {
    const add_prefix_space = settings.add_prefix_space ?? pre_tokenizer.add_prefix_space;
    return { pre_tokenizer: { ...pre_tokenizer, add_prefix_space } };
  }
  if (normalizer?.type !== "BertNormalizer") return {};
  return {
    normalizer: {
      ...normalizer,
      lowercase: settings.do_lower_case ?? normalizer.lowercase,
      strip_accents: settings.strip_accents ?? normalizer.strip_accents,
      handle_chinese_chars: settings.tokenize_chinese_chars ?? normalizer.handle_chinese_chars,
    },
  };
}

function withSpacesCollapsed({ pre_tokenizer }: TokeniserSpec): Changes {
  if (pre_tokenizer?.type !== "Metaspace") return {};
  const pretokenizers = [{ type: "WhitespaceSplit" }, pre_tokenizer];
  return { pre_tokenizer: { type: "Sequence", pretokenizers } };
}

/** No text gives a special token, so one that the model has no row for is only dropped. */
function withinTable({ added_tokens, model }: TokeniserSpec, rows: number): Changes {
  const spare = new Set(
    added_tokens.filter(({ id, special }) => special && id >= rows).map((t) => t.id),
  );
  if (spare.size === 0) return {};
  const vocab = Array.isArray(model.vocab)
    ? model.vocab.slice(0, model.vocab.findLastIndex((_, id) => !spare.has(id)) + 1)
    : Object.fromEntries(Object.entries(model.vocab).filter(([, id]) => !spare.has(id)));
  return {
    added_tokens: added_tokens.filter(({ id }) => !spare.has(id)),
    model: { ...model, vocab },
  };
}

export async function tokeniserFiles(
  repository: Repository,
  family: Family,
  vocabulary: number,
): Promise<StoredTensors> {
  const files: StoredTensors = {};
  const read = jsonReader(repository, files);
  if (repository.has("source.spm")) {
    await read("vocab.json", z.record(z.string(), z.int())) ?? missing("vocab.json");
    for (const name of ["source.spm", "target.spm"]) {
      await keep(repository, name, files) ?? missing(name);
    }
    return files;
  }
  const list = !repository.has("tokenizer.json") && await keep(repository, "vocab.txt", {});
  if (list) {
    const settings = await read("tokenizer_config.json", wordListSettings);
    const spec = wordListSpec(new TextDecoder().decode(list), settings);
    return { "file/tokenizer.json": jsonTensor(spec) };
  }
  const advice = ", which a fast tokenizer's save_pretrained writes";
  const spec = parseSpec(
    await read("tokenizer.json", z.unknown()) ?? missing("tokenizer.json", advice),
  );
  const changes = {
    ...overridden(spec, await read("tokenizer_config.json", settingsSchema)),
    ...family.collapsesSpaces && withSpacesCollapsed(spec),
    ...withinTable(spec, vocabulary),
  };
  if (Object.keys(changes).length === 0) return files;
  return { "file/tokenizer.json": await editJson(files["file/tokenizer.json"], () => changes) };
}
