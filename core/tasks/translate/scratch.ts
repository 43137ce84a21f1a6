/** A new translator in the stored form of an imported one, so that both train and serve alike. */
import { jsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import { inParts, type Pretrained } from "../../models/pretrained/model.ts";
import { byRows } from "../../models/pretrained/rows.ts";
import type { Direction } from "../../models/translation/directions.ts";
import { initWeights, scratchConfig } from "../../nn/transformer/config.ts";

const [START, END, UNKNOWN] = [0, 1, 2];
const MAX_LENGTH = 256;

/** With equal scores, a unigram model cuts a word into the fewest pieces. */
function tokeniserFile(special: string[], pieces: string[]) {
  const metaspace = { type: "Metaspace", replacement: "▁", prepend_scheme: "always" };
  return {
    added_tokens: special.map((content, id) => ({ id, content, special: true })),
    pre_tokenizer: { type: "Sequence", pretokenizers: [{ type: "WhitespaceSplit" }, metaspace] },
    post_processor: {
      type: "TemplateProcessing",
      single: [{ Sequence: { id: "A" } }, { SpecialToken: { id: special[END] } }],
      special_tokens: { [special[END]]: { ids: [END] } },
    },
    decoder: metaspace,
    model: {
      type: "Unigram",
      unk_id: UNKNOWN,
      vocab: [...special, ...pieces].map((piece) => [piece.replace(" ", "▁"), -1]),
    },
  };
}

export function newTranslator(
  pieces: string[],
  direction: Direction,
  { width, layers }: { width: number; layers: number },
  seed: number,
): ModelData {
  const special = ["<pad>", "</s>", "<unk>", ...direction.map((language) => `>>${language}<<`)];
  const transformer = scratchConfig({
    vocabulary: special.length + pieces.length,
    width,
    heads: 4,
    hidden: 4 * width,
    encoderLayers: layers,
    decoderLayers: layers,
    dropout: 0.1,
  });
  const pretrained: Pretrained = {
    format: 1,
    modelType: "ieum",
    precision: "int8",
    transformer,
    maxLength: MAX_LENGTH,
    tokens: { start: START, end: END },
  };
  const weights = Object.entries(initWeights(transformer, seed))
    .map(([name, tensor]) => [name, byRows(tensor)]);
  return {
    config: { pretrained },
    tensors: {
      "file/tokenizer.json": jsonTensor(tokeniserFile(special, pieces)),
      ...inParts("full", Object.fromEntries(weights)),
    },
  };
}
