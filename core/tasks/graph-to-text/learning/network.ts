/** Training a model from scratch, or on from one that was. */
import { randomStream } from "../../../compute/random.ts";
import { type ModelData, storedTensor } from "../../../formats/model.ts";
import { initWeights, scratchConfig } from "../../../nn/transformer/config.ts";
import { sequenceLoss } from "../../../nn/transformer/model.ts";
import { quantise, readWeight } from "../../../nn/weights.ts";
import { type Objective } from "../../../models/fit/gradient-phase.ts";
import { LANGUAGES } from "../wording/languages.ts";
import { hasNetwork } from "../model.ts";
import type { ModelConfig } from "../worder.ts";
import { Licences } from "../wording/licences.ts";
import { growVocabulary, pack, Vocabulary } from "../wording/tokens.ts";
import { align } from "./align.ts";
import { lessonsOf } from "./lessons.ts";
import { loadLexicon, saveLexicon } from "./lexicon.ts";
import { type Context, DEFAULTS, type Example } from "./options.ts";
import { pairsOf } from "./pairs.ts";
import { loadRehearsal } from "./rehearsal.ts";
import type { Surveyed } from "./survey-phase.ts";
import { prune } from "./survey.ts";

const MIN_UPDATES = 300;
const MAX_UPDATES = 30_000;
/** A model that already knows the language needs fewer and smaller steps. */
const FROM_BASE = { epochs: 5, learningRate: 0.4, minUpdates: 60 };
const LABEL_SMOOTHING = 0.05;
/** Another wording must lead the base's by about this share of a predicate's examples to replace it. */
const OLD_WORDING_SHARE = 0.4;
/** With fewer held-out examples than this, the best validation of a short run is the luckiest one. */
const ENOUGH_TO_CHOOSE = 200;

/** Sizes the network to the lexicon. A base keeps its weights, and its tokens keep their numbers. */
export async function build(
  state: ModelData,
  { base, options, seed }: Context,
): Promise<ModelData> {
  const { language } = state.config as Surveyed;
  const inherited = hasNetwork(base) ? base.config as ModelConfig : undefined;
  const lexicon = await loadLexicon(state.tensors.lexicon);
  prune(lexicon);
  const vocabulary = growVocabulary(inherited?.vocabulary ?? [], LANGUAGES[language], lexicon);
  const network = scratchConfig({
    ...inherited?.network ?? {
      width: options.width,
      heads: 4,
      hidden: 3 * options.width,
      encoderLayers: options.encoder_layers,
      decoderLayers: options.decoder_layers,
    },
    dropout: options.dropout,
    vocabulary: vocabulary.length,
  });
  const weights = initWeights(network, seed);
  if (hasNetwork(base)) {
    for (const [name, { shape }] of Object.entries(weights)) {
      const values = (await readWeight(weights, name)).slice();
      values.set(await readWeight(base.tensors, name));
      weights[name] = storedTensor("F32", shape, values);
    }
  }
  const config: ModelConfig = { format: 1, language, vocabulary, network };
  return { config, tensors: { ...state.tensors, ...weights, lexicon: saveLexicon(lexicon) } };
}

export async function objective(state: ModelData, context: Context): Promise<Objective<Example>> {
  const { options, base, fresh, train, validation } = context;
  const config = state.config as ModelConfig;
  const language = LANGUAGES[config.language];
  const tools = {
    licences: new Licences(language, await loadLexicon(state.tensors.lexicon)),
    vocabulary: new Vocabulary(config.vocabulary),
    reader: await language.reader(),
  };
  const rehearsal = Map.groupBy(await loadRehearsal(state), ({ isOld }) => isOld === true);
  // Real old examples, where the job has them, do part of the sketches' work.
  const sketchShare = train.count > fresh.count ? 0.15 : 0.7;
  const rehearsed = (random: () => number) =>
    [...rehearsal].flatMap(([isOld, lessons]) =>
      random() < (isOld ? OLD_WORDING_SHARE : sketchShare)
        ? [lessons[Math.floor(random() * lessons.length)]]
        : []
    );
  const updatesFor = (epochs: number) => Math.ceil(epochs * fresh.count / options.batch_size);
  const usual = hasNetwork(base)
    ? Math.max(FROM_BASE.minUpdates, updatesFor(FROM_BASE.epochs))
    : Math.max(MIN_UPDATES, updatesFor(DEFAULTS.epochs));
  return {
    updates: options.epochs
      ? Math.max(1, updatesFor(options.epochs))
      : Math.min(usual, MAX_UPDATES),
    learningRate: options.learning_rate ??
      DEFAULTS.learning_rate * (hasNetwork(base) ? FROM_BASE.learningRate : 1),
    microBatch: 64,
    keep: hasNetwork(base) && validation.count < ENOUGH_TO_CHOOSE ? "last" : undefined,
    loss(examples, seed) {
      const random = seed === undefined ? undefined : randomStream(seed);
      const pairs = examples.flatMap((e) => pairsOf(e, language, tools.reader, options.revre));
      const lessons = pairs.flatMap(({ facts, text }) => {
        const own = lessonsOf(
          tools,
          facts,
          align(language, tools.reader, facts, text).clauses,
          random,
        );
        return random ? [...own, ...rehearsed(random)] : own;
      });
      if (lessons.length === 0) return undefined;
      const batch = {
        source: pack(lessons.map(({ source }) => source)),
        target: pack(lessons.map(({ target }) => target)),
        labels: Int32Array.from(lessons.flatMap(({ labels }) => labels)),
      };
      const noise = random && { dropoutSeed: seed, labelSmoothing: LABEL_SMOOTHING };
      return {
        count: batch.labels.length,
        of: (weights) => sequenceLoss(config.network, weights, batch, noise),
      };
    },
  };
}

export async function finish(
  { config, tensors }: ModelData,
  { base }: Context,
): Promise<ModelData> {
  const { rehearsal: _, ...kept } = tensors;
  const guesser = base?.tensors.guesser;
  return { config, tensors: { ...await quantise(kept), ...guesser && { guesser } } };
}
