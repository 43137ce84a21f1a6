/** A trained model at work: plan the facts, then let the network choose among licensed wordings. */
import { ready } from "../../compute/backend.ts";
import type { ModelData } from "../../formats/model.ts";
import { decode } from "../../nn/decoding/decode.ts";
import { loadServing } from "../../nn/decoding/serving.ts";
import type { TransformerConfig } from "../../nn/transformer/config.ts";
import type { Passage, Worder } from "./describe.ts";
import { areSiblings, type Fact } from "./graph/graph.ts";
import { type LanguageCode, LANGUAGES } from "./languages.ts";
import { loadLexicon } from "./learning/lexicon.ts";
import { plan } from "./learning/planner.ts";
import { canWord, type Licensed, patternFrames, WordingGuide } from "./wording/guide.ts";
import type { Clause } from "./wording/language.ts";
import { Licences } from "./wording/licences.ts";
import { tighten } from "./wording/tighten.ts";
import { pack, Vocabulary } from "./wording/tokens.ts";

/** Its tensors are `lexicon` and the network's weights. */
export interface ModelConfig {
  format: 1;
  language: LanguageCode;
  vocabulary: string[];
  network: TransformerConfig;
}

const SEARCH = { beam: 4, maxLength: 120, lengthPenalty: 0.5 };

export interface TrainedWorder extends Worder {
  /** The best wording of each passage that the licences allow, if they allow any. */
  clauses(
    passages: Pick<Passage, "facts" | "cast">[],
    signal?: AbortSignal,
  ): Promise<(Clause[] | undefined)[]>;
}

export async function loadWorder(model: ModelData): Promise<TrainedWorder> {
  await ready();
  const config = model.config as ModelConfig;
  const { lexicon, ...weights } = model.tensors;
  const language = LANGUAGES[config.language];
  const vocabulary = new Vocabulary(config.vocabulary);
  const licences = new Licences(language, await loadLexicon(lexicon));
  const serving = await loadServing(config.network, weights);

  function license(fact: Fact, { facts, cast }: Pick<Passage, "facts" | "cast">): Licensed {
    const hasSiblings = facts.some((other) => other !== fact && areSiblings(fact, other));
    const frames = licences.frames(fact, cast, hasSiblings);
    const start = { link: language.links[0] };
    if (frames && canWord(language, { fact, frames }, start, cast)) return { fact, frames };
    const phrasing = language.phrasing(fact, cast);
    return { fact, phrasing, frames: patternFrames(language, phrasing) };
  }

  const name = ({ predicate: { key } }: Fact) => vocabulary.has(`predicate:${key}`) ? key : "?";

  const clauses: TrainedWorder["clauses"] = async (passages, signal) => {
    const plans = passages.map((passage) =>
      plan(licences.lexicon.planner, passage.facts, name).map((fact) => license(fact, passage))
    );
    const source = pack(plans.map((plan, i) => vocabulary.source(plan, passages[i].cast)));
    const guides = plans.map((plan, i) =>
      new WordingGuide(language, vocabulary, plan, passages[i].cast)
    );
    const found = await decode(serving, source, guides, { ...SEARCH, signal });
    return found.map(([best]) => best?.state.clauses);
  };

  return {
    language: config.language,
    cast: (_, facts) => licences.cast(facts),
    clauses,
    word: async (passages, signal) =>
      (await clauses(passages, signal)).map((worded, index) => {
        const { cast, style } = passages[index];
        return worded &&
          ((page) => language.write(page, tighten(language, worded, cast), cast, style));
      }),
    close: () => serving.close(),
  };
}
