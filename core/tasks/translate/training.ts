/** Learning to translate from a parallel corpus: from scratch, or on an imported base. */
import { z } from "zod";
import type { ExampleOf } from "../../formats/examples.ts";
import type { ModelData } from "../../formats/model.ts";
import { bleu, bleuTally } from "../../metrics/bleu.ts";
import { chrf, chrfTally } from "../../metrics/chrf.ts";
import { sumTallies } from "../../metrics/tally.ts";
import { languageOf } from "../../text/language.ts";
import { newCharacters, refinePieces, ROUNDS } from "../../text/pieces/learn.ts";
import { chunksOf, RESERVED, tidyText } from "../../text/pieces/pieces.ts";
import { countingPhase, ranked, readCounts } from "../../models/fit/counting-phase.ts";
import { gradientPhase } from "../../models/fit/gradient-phase.ts";
import { onlyIf } from "../../models/fit/only-if.ts";
import { learningOptions } from "../../models/fit/options.ts";
import { singleStep } from "../../models/fit/single-step.ts";
import type { Phase, PhaseContext } from "../../models/phase.ts";
import { settingsOf, tokenisersOf } from "../../models/pretrained/model.ts";
import {
  finishPhases,
  isTuned,
  openTuning,
  startTuning,
  tuningOptions,
} from "../../models/pretrained/tuning.ts";
import { type Evaluation, InputError, type Training } from "../task.ts";
import {
  type Direction,
  directionsOf,
  isSame,
  prompter,
  requireScript,
  type Trained,
} from "./directions.ts";
import { type Input, languageCode, type Output } from "./schemas.ts";
import { newTranslator } from "./scratch.ts";
import type { Translator } from "./translator.ts";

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

const fromScratch = (_: ModelData, { base }: Context) => !base;

const piecesPhase: Phase<Example, Options> = {
  name: "pieces",
  cost: 1,
  async open(state, { options }) {
    const all = ranked(await readCounts(state), "");
    const fixed = [...RESERVED, ...newCharacters([], all, options.vocabulary / 2)];
    const [chunks, most] = [all.slice(0, MAX_CHUNKS), options.vocabulary - fixed.length];
    let { learned = [] } = state.config as { learned?: string[] };
    return {
      step(round) {
        learned = refinePieces({ fixed, learned, most }, chunks, round);
        return Promise.resolve({ done: round === ROUNDS - 1, progress: (round + 1) / ROUNDS });
      },
      save() {
        const pieces = [...fixed.slice(RESERVED.length), ...learned];
        return Promise.resolve({ config: { learned, pieces }, tensors: state.tensors });
      },
      close() {},
    };
  },
};

async function start(state: ModelData, context: Context): Promise<ModelData> {
  const { base, options, seed } = context;
  const [from, to] = await directionOf(context);
  const { pieces } = state.config as { pieces: string[] };
  const model = base ?? newTranslator(pieces, [from, to], options, seed);
  const { tokeniser, outputTokeniser } = await tokenisersOf(model);
  if (base) {
    requireScript(tokeniser, from, "base");
    requireScript(outputTokeniser, to, "base");
  }
  const { modelType } = settingsOf(model);
  const directions = options.both_ways && modelType !== "marian"
    ? [[from, to], [to, from]]
    : [[from, to]];
  const tuning = modelType === "ieum" ? "full" : options.tuning;
  const { config, tensors } = startTuning(model, { ...options, tuning }, seed);
  return { config: { ...config as object, directions }, tensors };
}

const learningPhase = gradientPhase<Example, Options>({
  name: "translate",
  cost: 50,
  isTrained: isTuned,
  async open(state, { options, base, fresh, train }) {
    const prompt = prompter(state, (await tokenisersOf(state)).tokeniser);
    const prefixes = (state.config as Trained).directions!.map(prompt);
    const tuning = await openTuning(state);
    const epochs = options.epochs ?? (base ? BASE_EPOCHS : DEFAULTS.epochs);
    const updates = Math.ceil(epochs * (fresh.count || train.count) / options.batch_size);
    return {
      updates: options.epochs || base ? updates : Math.max(MIN_UPDATES, updates),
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
  async tally(predictor, examples) {
    const [from, to] = (predictor as Translator).directions![0];
    const groups = [...Map.groupBy(examples, ({ text }) => text)];
    return sumTallies(
      await Promise.all(groups.map(async ([text, group]) => {
        // A sentence that the model refuses counts as untranslated.
        const [output] = await predictor.predict([{ text, from, to }]).catch((error) =>
          error instanceof InputError ? [{ text: "" }] : Promise.reject(error)
        );
        const references = group.map(({ translation }) => translation);
        return { ...bleuTally(output.text, references), ...chrfTally(output.text, references) };
      })),
    );
  },
  score: (tally) => ({ chrf: chrf(tally), bleu: bleu(tally) }),
};

export const training: Training<Example, Input, Output, Options> = {
  corpusKinds: ["parallel"],
  baseTasks: ["complete"],
  options: optionsSchema,
  phases: [
    onlyIf(
      fromScratch,
      countingPhase(
        "count",
        "",
        () =>
          Promise.resolve(({ text, translation }, count) =>
            chunksOf(tidyText(`${text} ${translation}`, true)).forEach((chunk) => count(chunk))
          ),
      ),
    ),
    onlyIf(fromScratch, piecesPhase),
    singleStep("start", start),
    learningPhase,
    ...finishPhases,
  ],
  evaluation,
};
