/** Gathers what one request needs, or says which command gets what is missing. */
import type { Table } from "../../models/backbones/word-vectors.ts";
import type { Library, Loader } from "../../models/library.ts";
import { defaultTranslator, embedders, SHARED_ENCODER, translators } from "../../models/loaders.ts";
import type { Translator } from "../../models/translation/translator.ts";
import type { Language } from "../../text/tokenisers/prune.ts";
import { InputError } from "../task.ts";
import { encoderFilter, type Filter, vectorFilter } from "./filter.ts";
import { GRAMMARS } from "./grammar.ts";
import { Lexicons } from "./lexicon.ts";
import { neighbourFinder, type Sources } from "./replacements.ts";
import type { Translators } from "./round-trip.ts";
import type { Settings } from "./schemas.ts";

export interface Resources extends Sources, Disposable {
  filter: Filter;
  translators?: Translators;
}

const PIVOTS = { ko: "en", en: "de" };

/** The models that settings ask for, by their own names or by default. */
export function modelsFor(settings: Settings, language: Language, isLean = false) {
  const { encoder, pivot = PIVOTS[language], translator } = settings;
  const out = translator ?? defaultTranslator(language, pivot);
  const back = settings.back_translator ?? translator ?? defaultTranslator(pivot, language);
  const encoders = encoder === undefined
    ? [`embed-${language}`, ...isLean ? [] : [SHARED_ENCODER]]
    : encoder
    ? [encoder]
    : [];
  return { encoders, route: settings.method === "round-trip" ? { pivot, out, back } : undefined };
}

export class ResourceLoader {
  readonly #lexicons = new Lexicons();
  readonly #neighbours: Sources["neighbours"];
  readonly #filter: Filter;

  constructor(private readonly table: Table) {
    this.#neighbours = neighbourFinder(table);
    this.#filter = vectorFilter(table);
  }

  async open(settings: Settings, language: Language, library?: Library, signal?: AbortSignal) {
    const grammar = await GRAMMARS[language]();
    const lexicon = await this.#lexicons.open(
      library,
      language,
      grammar.builtIn,
      settings.lexicons,
    );
    const loans: Disposable[] = [];
    const resources: Resources = {
      grammar,
      lexicon,
      table: this.table,
      neighbours: this.#neighbours,
      filter: this.#filter,
      [Symbol.dispose]: () => loans.forEach((loan) => loan[Symbol.dispose]()),
    };
    async function borrow<In, Out>(task: Loader<In, Out>, reference: string) {
      const loan = await library?.borrow(task, reference);
      if (loan) loans.push(loan);
      return loan;
    }
    async function translator(reference: string): Promise<Translator> {
      const loan = await borrow(translators, reference);
      if (loan) return loan.predictor as Translator;
      throw new InputError(
        `method: a round trip needs the model ${reference}. ${translators.adviceFor(reference)}`,
      );
    }
    try {
      const { encoders, route } = modelsFor(settings, language, library?.isLean);
      let loan;
      for (const reference of encoders) loan ??= await borrow(embedders, reference);
      const { encoder } = settings;
      if (loan) resources.filter = encoderFilter(loan, signal);
      else if (encoder) {
        throw new InputError(
          `encoder: there is no model ${encoder}. Get one with: ieum models import ` +
            `${encoder.split("@")[0]} sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2`,
        );
      }
      if (route?.pivot === language) throw new InputError("pivot: must not be the text's language");
      resources.translators = route && {
        language,
        pivot: route.pivot,
        out: await translator(route.out),
        back: await translator(route.back),
      };
      return resources;
    } catch (error) {
      resources[Symbol.dispose]();
      throw error;
    }
  }
}
