/** Which languages a model translates between, and how it is told. */
import { readJsonTensor } from "../../formats/json-tensor.ts";
import type { ModelData } from "../../formats/model.ts";
import type { Tokeniser } from "../../text/tokenisers/tokeniser.ts";
import { InputError } from "../errors.ts";
import { settingsOf } from "../pretrained/model.ts";

export type Direction = [from: string, to: string];

/** What training adds to a model's config. The first direction is its corpus's. */
export interface Trained {
  directions?: Direction[];
}

const NAMES = new Intl.DisplayNames("en", { type: "language" });

export const nameOf = (language: string): string => NAMES.of(language) ?? language;

/** `kor` and `ko` are one language. */
export const isSame = (a: string, b: string): boolean => nameOf(a) === nameOf(b);

/** Undefined for a model that does not say, and that is then asked for whatever is wanted. */
export async function directionsOf(model: ModelData): Promise<Direction[] | undefined> {
  const { directions } = model.config as Trained;
  const file = "file/tokenizer_config.json";
  if (directions || !(file in model.tensors)) return directions;
  const { source_lang, target_lang } = await readJsonTensor<Record<string, string>>(model, file);
  // Marian also has models of whole families of languages, whose codes name no one language.
  const isOne = (code?: string) =>
    /^[a-z]{2,3}$/.test(code ?? "") && code !== "mul" &&
    Intl.getCanonicalLocales(code)[0].length === 2;
  return isOne(source_lang) && isOne(target_lang) ? [[source_lang, target_lang]] : undefined;
}

export function requireTranslates(model: ModelData): void {
  const { encoderLayers, decoderLayers } = settingsOf(model).transformer;
  if (encoderLayers > 0 && decoderLayers > 0) return;
  throw new InputError("model: translation needs an encoder and a decoder, as Marian and T5 have");
}

/** T5 is asked in words. Marian knows its direction, or picks its target by a token. */
export function prompter(model: ModelData, tokeniser: Tokeniser) {
  const { modelType } = settingsOf(model);
  const targets = tokeniser.texts.flatMap((text, id) => {
    const code = /^>>([a-z]{2,3})<<$/.exec(text)?.[1];
    return code ? [{ code, id }] : [];
  });
  return ([from, to]: Direction): number[] => {
    const target = targets.find(({ code }) => isSame(code, to));
    if (target) return [target.id];
    return modelType === "marian"
      ? []
      : tokeniser.ids(`translate ${nameOf(from)} to ${nameOf(to)}:`);
  };
}

/** A few of each script's commonest letters. */
const LETTERS: Record<string, string> = {
  Kore: "이다는",
  Jpan: "のには",
  Hans: "的是一",
  Cyrl: "оеа",
  Grek: "αοι",
  Arab: "الم",
  Hebr: "יוה",
  Deva: "करत",
  Thai: "านร",
};

export function requireScript(tokeniser: Tokeniser, language: string, field: string): void {
  const letters = [...LETTERS[new Intl.Locale(language).maximize().script ?? ""] ?? ""];
  if (letters.length && letters.every((each) => tokeniser.ids(each).includes(tokeniser.unknown!))) {
    throw new InputError(`${field}: this model's vocabulary cannot spell ${nameOf(language)}`);
  }
}
