/** A smaller vocabulary that cuts the texts it is meant for exactly as the whole one does. */
import { type Stage, type TokeniserSpec, tokenTexts } from "./spec.ts";
import { Tokeniser } from "./tokeniser.ts";

export type Language = "ko" | "en";

const NEUTRAL = String.raw`\p{Script=Common}\p{Script=Inherited}`;
const SCRIPTS: Record<Language, string> = {
  en: String.raw`\p{Script=Latin}`,
  // Korean text carries Latin names and abbreviations, and now and then hanja.
  ko: String.raw`\p{Script=Hangul}\p{ASCII}\p{Script=Han}`,
};

/** The tokens that are written in the languages' scripts. */
export function tokensOfLanguages(spec: TokeniserSpec, languages: Language[]): number[] {
  const tokeniser = new Tokeniser(spec);
  const written = new RegExp(
    `^[${NEUTRAL}${languages.map((name) => SCRIPTS[name]).join("")}]*$`,
    "u",
  );
  return [...tokeniser.texts.keys()].filter((id) => written.test(tokeniser.decode([id])));
}

const halves = (merge: string | [string, string]) =>
  typeof merge === "string" ? merge.split(" ") : merge;

/**
 * Keeps the wanted tokens, those that they are merged from, the added ones, and every single
 * character or byte, so that any other text can still be spelled. `kept` has each new id's old one.
 */
export function pruneSpec(
  spec: TokeniserSpec,
  wanted: Iterable<number>,
): { spec: TokeniserSpec; kept: number[] } {
  const { model } = spec;
  const texts = tokenTexts(spec);
  const keep = new Set(
    [...wanted, ...spec.added_tokens.map(({ id }) => id), model.unk_id ?? 0].map((id) => texts[id]),
  );
  keep.add(model.unk_token ?? "");
  for (const text of texts) if (/^(##)?.(<\/w>)?$|^<0x..>$/su.test(text)) keep.add(text);
  for (let size = 0; size < keep.size;) {
    size = keep.size;
    for (const pair of (model.merges ?? []).map(halves).reverse()) {
      if (keep.has(pair.join(""))) pair.forEach((half) => keep.add(half));
    }
  }

  const kept = [...texts.keys()].filter((id) => id in texts && keep.has(texts[id]));
  const newIds = new Map(kept.map((old, id) => [old, id]));
  const renumber = (old: number) => newIds.get(old)!;
  const vocab = Array.isArray(model.vocab)
    ? model.vocab.filter((_, id) => newIds.has(id))
    : Object.fromEntries(
      Object.entries(model.vocab).filter(([, id]) => newIds.has(id)).map((
        [text, id],
      ) => [text, renumber(id)]),
    );
  const pruned = {
    ...spec,
    padding: null,
    added_tokens: spec.added_tokens.map((token) => ({ ...token, id: renumber(token.id) })),
    post_processor: spec.post_processor &&
      renumberFrame(structuredClone(spec.post_processor), renumber),
    model: {
      ...model,
      vocab,
      unk_id: typeof model.unk_id === "number" ? renumber(model.unk_id) : model.unk_id,
      merges: model.merges?.filter((merge) => keep.has(halves(merge).join(""))),
    },
  };
  return { spec: pruned, kept };
}

function renumberFrame(stage: Stage, renumber: (id: number) => number): Stage {
  for (const token of [stage.cls, stage.sep]) if (token) token[1] = renumber(token[1]);
  for (const token of Object.values(stage.special_tokens ?? {})) {
    token.ids = token.ids.map(renumber);
  }
  stage.processors?.forEach((inner) => renumberFrame(inner, renumber));
  return stage;
}
