/** A trained model at work: plan the facts, then let the network choose among licensed wordings. */
import { ready } from "../../compute/backend.ts";
import type { ModelData } from "../../formats/model.ts";
import { decode } from "../../nn/decoding/decode.ts";
import { loadServing } from "../../nn/decoding/serving.ts";
import type { TransformerConfig } from "../../nn/transformer/config.ts";
import type { Worder } from "./describe.ts";
import { areSiblings, type Fact } from "./graph/graph.ts";
import { type LanguageCode } from "./languages.ts";
import { LANGUAGES } from "./wording/languages.ts";
import { loadLexicon } from "./learning/lexicon.ts";
import { plan } from "./learning/planner.ts";
import { canWord, type Licensed, patternFrames, WordingGuide } from "./wording/guide.ts";
import type { Context } from "./planning/context.ts";
import { needsGuess } from "./planning/frames.ts";
import type { Statement } from "./planning/senses.ts";
import { parseFrame } from "./realising/frame.ts";
import type { Cast, Clause } from "./wording/language.ts";
import { phrasingOf, usualPhrasing } from "./wording/phrasing.ts";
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

/** Without a context, as in rehearsal, a predicate that was not learned has its usual phrasing. */
interface Passage {
  facts: Statement[];
  cast: Cast;
  context?: Context;
}

export interface TrainedWorder extends Worder {
  licences: Licences;
  /** The best wording of each passage that the licences allow, if they allow any. */
  clauses(passages: Passage[], signal?: AbortSignal): Promise<(Clause[] | undefined)[]>;
}

function phrasingIn(fact: Statement, { frames, language, circumstancesOf }: Context) {
  const frame = parseFrame(frames.frameOf(fact, circumstancesOf(fact.subject)), language);
  return phrasingOf(frame, fact, language);
}

export async function loadWorder(model: ModelData): Promise<TrainedWorder> {
  await ready();
  const config = model.config as ModelConfig;
  const { lexicon, guesser: _, ...weights } = model.tensors;
  const language = LANGUAGES[config.language];
  const vocabulary = new Vocabulary(config.vocabulary);
  const licences = new Licences(language, await loadLexicon(lexicon));
  const serving = await loadServing(config.network, weights);

  function learnedFrames(fact: Fact, cast: Cast, hasSiblings: boolean) {
    const frames = licences.frames(fact, cast, hasSiblings);
    const start = { link: language.links[0] };
    return frames && canWord(language, { fact, frames }, start, cast) ? frames : undefined;
  }

  function license(fact: Statement, { facts, cast, context }: Passage): Licensed {
    const hasSiblings = facts.some((other) => other !== fact && areSiblings(fact, other));
    const frames = learnedFrames(fact, cast, hasSiblings);
    if (frames) return { fact, frames };
    if (needsGuess(fact)) context?.ledger.guess([fact]);
    const phrasing = (context && phrasingIn(fact, context)) ?? usualPhrasing(fact, config.language);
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
    licences,
    clauses,
    knows: ({ predicate }) => licences.lexicon.predicates.has(predicate.key),
    // Where most facts were learned, it also links in those others that fit one of its patterns.
    takes(facts, context) {
      const cast = licences.cast(facts, context.kinds);
      const learned = new Set(facts.filter((fact) => learnedFrames(fact, cast, false)));
      const takesOthers = 2 * learned.size >= facts.length;
      return facts.filter((fact) =>
        learned.has(fact) ||
        takesOthers && fact.sense?.topic !== "identity" && phrasingIn(fact, context)
      );
    },
    async word(given, signal) {
      const passages = given.map((each) => ({
        ...each,
        cast: licences.cast(each.facts, each.context.kinds),
      }));
      return (await clauses(passages, signal)).map((worded, index) => {
        const { cast } = passages[index];
        return worded && language.sentencesOf(tighten(language, worded, cast), cast);
      });
    },
    close: () => serving.close(),
  };
}
