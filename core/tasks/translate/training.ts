/** Learning to translate from a parallel corpus: from scratch, or on an imported base. */
import { z } from "zod";
import type { ExampleOf } from "../../formats/examples.ts";
import type { ModelData } from "../../formats/model.ts";
import { bleu, bleuTally } from "../../metrics/bleu.ts";
import { chrf, chrfTally } from "../../metrics/chrf.ts";
import { sumTallies } from "../../metrics/tally.ts";
import { updatesFor } from "../../models/fit/budget.ts";
import { countingPhase, ranked, readCounts } from "../../models/fit/counting-phase.ts";
import { fit, onPretrained } from "../../models/fit/fit.ts";
import { gradientPhase } from "../../models/fit/gradient-phase.ts";
import { onlyIf } from "../../models/fit/only-if.ts";
import { learningOptions } from "../../models/fit/options.ts";
import { learnPieces } from "../../models/fit/pieces.ts";
import { steppedPhase } from "../../models/fit/stepped.ts";
import type { PhaseContext } from "../../models/phase.ts";
import { settingsOf, tokenisersOf } from "../../models/pretrained/model.ts";
import { isTuned, openTuning, tuningOptions } from "../../models/pretrained/tuning.ts";
import {
  type Direction,
  directionsOf,
  isSame,
  prompter,
  requireScript,
  requireTranslates,
  type Trained,
} from "../../models/translation/directions.ts";
import type { Translator } from "../../models/translation/translator.ts";
import { languageCode, languageOf } from "../../text/language.ts";
import { chunksOf, RESERVED, tidyText } from "../../text/pieces/pieces.ts";
import { type Evaluation, InputError, type Training } from "../task.ts";
import type { Input, Output } from "./schemas.ts";
import { newTranslator } from "./scratch.ts";

type Example = ExampleOf<"parallel">;
type Context = PhaseContext<Example, Options>;

const DEFAULTS = { epochs: 10, batch_size: 16, learning_rate: 2e-3 };
const BASE_EPOCHS = 3;
const MIN_UPDATES = 300;
/** Pieces are learned from this many of the commonest chunks. */
const MAX_CHUNKS = 60_000;

const optionsSchema = learningOptions(DEFAULTS).extend({
  ...tuningOptions.shape,
  from: languageCode.optional().describe("The language of `text`. Needed unless it is ko or en."),
  to: languageCode.optional().describe("The language of `translation`."),
  both_ways: z.boolean().default(true)
    .describe("Also learn the way back, as a round trip needs. Marian models cannot."),
  width: z.int().min(16).max(1_024).multipleOf(4).default(128).describe("From scratch."),
  layers: z.int().min(1).max(12).default(2).describe("From scratch: in each stack."),
  vocabulary: z.int().min(100).max(64_000).default(8_000).describe(
    "From scratch: the most pieces.",
  ),
});
type Options = z.infer<typeof optionsSchema>;

/** Korean is told by its script, and is then taken to be paired with English. */
async function directionOf({ options, train, base }: Context): Promise<Direction> {
  const sample = await train.sample(0, 50);
  const [text, translation] = (["text", "translation"] as const)
    .map((side) => languageOf(sample.map((example) => example[side]).join(" ")));
  const guess = text !== translation
    ? [text, translation]
    : (base && await directionsOf(base))?.[0];
  const { from = guess?.[0], to = guess?.[1] } = options;
  if (!from || !to || isSame(from, to)) {
    throw new InputError(
      "options: give the corpus's two languages as from and to, such as en and de",
    );
  }
  if (text !== translation && isSame(text === "ko" ? to : from, "ko")) {
    throw new InputError("options: from and to are the wrong way round for this corpus");
  }
  return [from, to];
}

const hasNoBase = (_: ModelData, { base }: Context) => !base;

const countPhase = countingPhase<Example, Options>(
  "count",
  "",
  () => ({ text, translation }, count) =>
    chunksOf(tidyText(`${text} ${translation}`, true)).forEach((chunk) => count(chunk)),
);

const piecesPhase = steppedPhase(
  "pieces",
  1,
  async (state, { options }: Context) =>
    learnPieces(state, {
      known: RESERVED,
      room: options.vocabulary - RESERVED.length,
      chunks: ranked(await readCounts(state), ""),
      maxChunks: MAX_CHUNKS,
    }, (pieces) => ({ config: { pieces: pieces.slice(RESERVED.length) }, tensors: {} })),
);

async function configure(_: ModelData, context: Context): Promise<Required<Trained>> {
  const [{ base, options }, [from, to]] = [context, await directionOf(context)];
  if (base) {
    const { tokeniser, outputTokeniser } = await tokenisersOf(base);
    requireScript(tokeniser, from, "base");
    requireScript(outputTokeniser, to, "base");
    requireTranslates(base);
  }
  const bothWays = options.both_ways && !(base && settingsOf(base).modelType === "marian");
  return { directions: bothWays ? [[from, to], [to, from]] : [[from, to]] };
}

const learningPhase = gradientPhase<Example, Options>({
  name: "translate",
  cost: 50,
  isTrained: isTuned,
  async open(state, context) {
    const [{ options, base }, tuning] = [context, await openTuning(state)];
    const prefixes = (state.config as Trained).directions!.map(prompter(state, tuning.tokeniser));
    const budget = base ? { epochs: BASE_EPOCHS } : { epochs: DEFAULTS.epochs, min: MIN_UPDATES };
    return {
      updates: updatesFor(options.epochs, budget, context),
      learningRate: options.learning_rate ?? (base ? tuning.learningRate : DEFAULTS.learning_rate),
      microBatch: Math.ceil(tuning.microBatch / prefixes.length),
      loss: (examples, seed) =>
        tuning.loss(
          examples.flatMap(({ text, translation }) =>
            prefixes.map((prefix, isBack) => ({
              input: [...prefix, ...tuning.tokeniser.ids(isBack ? translation : text)],
              output: isBack ? text : translation,
            }))
          ),
          seed,
        ),
      close: () => tuning.close(),
    };
  },
});

const evaluation: Evaluation<Example, Input, Output> = {
  groupKey: ({ text }) => text,
  headline: "chrf",
  scale: 100,
  async tally(predictor, examples, marks) {
    const [from, to] = (predictor as Translator).directions![0];
    const groups = [...Map.groupBy(examples, ({ text }) => text)];
    const tallies = await Promise.all(groups.map(async ([text, group]) => {
      // A sentence that the model refuses counts as untranslated.
      const [output] = await predictor.predict([{ text, from, to }]).catch((error) =>
        error instanceof InputError ? [{ text: "" }] : Promise.reject(error)
      );
      const references = group.map(({ translation }) => translation);
      return { ...bleuTally(output.text, references), ...chrfTally(output.text, references) };
    }));
    for (const tally of tallies) marks?.push({ score: chrf(tally) / 100 });
    return sumTallies(tallies);
  },
  score: (tally) => ({ chrf: chrf(tally), bleu: bleu(tally) }),
};

export const training: Training<Example, Input, Output, Options> = {
  corpusKinds: ["parallel"],
  baseTasks: ["complete"],
  options: optionsSchema,
  evaluation,
  ...fit<Example, Options, Required<Trained>>({
    task: "translate",
    survey: [countPhase, piecesPhase].map((phase) => onlyIf(hasNoBase, phase)),
    buildPhase: "start",
    configure,
    fromScratch(config, surveyed, context) {
      const { pieces } = surveyed.config as { pieces: string[] };
      const base = newTranslator(pieces, config.directions[0], context.options, context.seed);
      return onPretrained(base, { config, tensors: {} }, {}, context);
    },
    heads: () => ({}),
    train: [learningPhase],
    jobOptions: ["from", "to"],
    settingsOf({ config }) {
      const { directions } = config as Trained;
      return { both_ways: directions && directions.length > 1 };
    },
  }),
};
