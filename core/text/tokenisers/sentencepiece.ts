/**
 * Marian's tokenisers: a SentencePiece model for each side, and one `vocab.json` that numbers both.
 */
import { Buffer } from "node:buffer";
import { BinaryReader } from "@bufbuild/protobuf/wire";
import { UnreadableFile } from "../../formats/errors.ts";
import { parseSpec, type TokeniserSpec } from "./spec.ts";

/** Gives each field of a protobuf message to the reader of its number, and skips the others. */
function readFields(
  message: Uint8Array,
  readers: Record<number, (field: BinaryReader) => void>,
): void {
  const reader = new BinaryReader(message);
  while (reader.pos < reader.len) {
    const [number, wireType] = reader.tag();
    if (readers[number]) readers[number](reader);
    else reader.skip(wireType);
  }
}

const UNIGRAM = 1;

function readModel(bytes: Uint8Array) {
  const model = { scores: new Map<string, number>(), rules: "", type: UNIGRAM };
  readFields(bytes, {
    1(piece) {
      let [text, score] = ["", 0];
      readFields(piece.bytes(), {
        1: (field) => text = field.string(),
        2: (field) => score = field.float(),
      });
      model.scores.set(text, score);
    },
    2: (trainer) => readFields(trainer.bytes(), { 3: (field) => model.type = field.int32() }),
    3: (normaliser) =>
      readFields(normaliser.bytes(), {
        2: (field) => model.rules = Buffer.from(field.bytes()).toString("base64"),
      }),
  });
  if (model.type !== UNIGRAM || model.scores.size === 0) {
    throw new Error("it has no unigram pieces");
  }
  return model;
}

const SPECIAL = ["</s>", "<unk>", "<pad>"];
/** Far below any real score: the other side's pieces are used only where nothing else will do. */
const FOREIGN_SCORE = -1_000;

export function marianSpec(
  name: string,
  bytes: Uint8Array,
  ids: Record<string, number>,
): TokeniserSpec {
  let model;
  try {
    model = readModel(bytes);
  } catch (cause) {
    throw new UnreadableFile(`${name} is not a SentencePiece model: ${(cause as Error).message}`);
  }
  const texts = Object.keys(ids).sort((a, b) => ids[a] - ids[b]);
  if (texts.some((text, id) => ids[text] !== id) || !SPECIAL.every((text) => text in ids)) {
    throw new UnreadableFile(
      `vocab.json must number its tokens from 0, and have ${SPECIAL.join(", ")}`,
    );
  }
  const isLanguageCode = (text: string) => /^>>.+<<$/.test(text);
  const spaces = { type: "Metaspace", replacement: "▁" };
  return parseSpec({
    added_tokens: [...SPECIAL, ...texts.filter(isLanguageCode)]
      .map((content) => ({ id: ids[content], content, special: SPECIAL.includes(content) })),
    normalizer: { type: "Precompiled", precompiled_charsmap: model.rules },
    pre_tokenizer: { type: "Sequence", pretokenizers: [{ type: "WhitespaceSplit" }, spaces] },
    post_processor: {
      type: "TemplateProcessing",
      single: [{}, { SpecialToken: { id: "</s>" } }],
      special_tokens: { "</s>": { ids: [ids["</s>"]] } },
    },
    decoder: spaces,
    model: {
      unk_id: ids["<unk>"],
      vocab: texts.map((text) => [text, model.scores.get(text) ?? FOREIGN_SCORE]),
    },
  });
}
