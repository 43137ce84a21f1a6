/** Fine-tuning a pretrained base on graphs and their texts. */
import type { ModelData } from "../../../formats/model.ts";
import type { Objective } from "../../../models/fit/gradient-phase.ts";
import { settingsOf } from "../../../models/pretrained/model.ts";
import { openTuning, startTuning } from "../../../models/pretrained/tuning.ts";
import { InputError } from "../../task.ts";
import { LANGUAGES } from "../wording/languages.ts";
import { loadLexicon, saveLexicon } from "../learning/lexicon.ts";
import type { Context, Example } from "../learning/options.ts";
import { pairsOf } from "../learning/pairs.ts";
import type { Surveyed } from "../learning/survey-phase.ts";
import { prune } from "../learning/survey.ts";
import { Prompter } from "./prompt.ts";

const EPOCHS = 3;
const MIN_UPDATES = 50;
const GREETINGS = { en: "hello", ko: "안녕하세요" };

export async function startFromPretrained(state: ModelData, context: Context): Promise<ModelData> {
  const { language } = state.config as Surveyed;
  const lexicon = await loadLexicon(state.tensors.lexicon);
  prune(lexicon);
  const { config, tensors } = startTuning(context.base!, context.options, context.seed);
  return {
    config: { ...config as object, format: 1, language },
    tensors: { ...tensors, lexicon: saveLexicon({ ...lexicon, sketches: [], surveyed: 0 }) },
  };
}

export async function tuningObjective(
  state: ModelData,
  { options, fresh }: Context,
): Promise<Objective<Example>> {
  const language = LANGUAGES[(state.config as Surveyed).language];
  const reader = await language.reader();
  const tuning = await openTuning(state);
  const hasEncoder = settingsOf(state).transformer.encoderLayers > 0;
  const prompter = new Prompter(language, tuning.tokeniser, hasEncoder);
  if (!prompter.canSpell(GREETINGS[language.code])) {
    tuning.close();
    throw new InputError(
      `base: its vocabulary cannot spell the corpus's language, "${language.code}"`,
    );
  }
  const updates = Math.ceil((options.epochs ?? EPOCHS) * fresh.count / options.batch_size);
  return {
    updates: options.epochs ? updates : Math.max(MIN_UPDATES, updates),
    learningRate: options.learning_rate ?? tuning.learningRate,
    microBatch: tuning.microBatch,
    loss: (examples, seed) =>
      tuning.loss(
        examples.flatMap((example) => pairsOf(example, language, reader, options.revre))
          .flatMap(({ facts, text }) => {
            const output = prompter.simplify(text);
            return output ? [{ input: prompter.ids(prompter.disguise(facts).facts), output }] : [];
          }),
        seed,
      ),
    close: () => tuning.close(),
  };
}
