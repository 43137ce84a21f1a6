/** The pipeline from an input to its text: read, select, plan, word and realise. */
import { pacer } from "../../nn/pacer.ts";
import type { ModelData } from "../../formats/model.ts";
import { FIELD_ENCODER } from "../../formats/names.ts";
import type { Library } from "../../models/library.ts";
import { embedders } from "../../models/loaders.ts";
import { InputError, type Predictor } from "../task.ts";
import { entitiesOf, readInput } from "./graph/graph.ts";
import type { Guesser } from "./guessing/guesser.ts";
import { type LanguageCode, languageOfInput } from "./languages.ts";
import { prepare, type Prepared } from "./planning/prepare.ts";
import type { Context } from "./planning/context.ts";
import { planDocument, type Step } from "./planning/document.ts";
import type { Statement } from "./planning/senses.ts";
import { EnglishRealiser } from "./realising/english.ts";
import { KoreanRealiser } from "./realising/korean.ts";
import { Page } from "./realising/page.ts";
import { entitiesIn, type Sentence } from "./realising/phrase.ts";
import type { Input, Output } from "./schemas.ts";
import { halvesOf, paragraphsOf } from "./wording/passages.ts";

/** Facts few enough for a network to word at once. */
export interface Passage {
  facts: Statement[];
  context: Context;
}

/** A network that words the facts that its corpus taught it. The planner words the rest. */
export interface Worder {
  /** It may get right in two halves what it got wrong whole. */
  retriesInHalves?: boolean;
  /** Whether its corpus had the predicate. */
  knows(fact: Statement): boolean;
  /** Those of the facts that it is to word. */
  takes(facts: Statement[], context: Context): Statement[];
  /** Undefined for each passage with no wording that passed its checks. */
  word(passages: Passage[], signal?: AbortSignal): Promise<(Sentence[] | undefined)[]>;
  close(): void;
}

export interface Model {
  /** Absent for `rules`, which has no weights and writes either language. */
  data?: ModelData;
  worder?: Worder;
}

/** Passages worded at once. Other requests get a turn between two such groups. */
const GROUP = 8;

interface Placed extends Passage {
  startsParagraph: boolean;
  /** Set once it has been worded. */
  sentences?: Sentence[];
}

interface Job extends Prepared {
  input: Input;
  fields?: string[];
  /** What the worder has taken from `statements`. */
  passages: Placed[];
}

/** A network sees only a plain fact between a named subject and a value. */
function isPlain(
  { subject, object, qualifiers, names }: Statement,
  { profiles }: Context,
): boolean {
  return !names && !qualifiers?.length &&
    [subject, object].map((entity) => profiles.of(entity)).every(({ role, person }) =>
      !role && !person
    );
}

function namesEveryEntity(sentences: Sentence[], facts: Statement[]): boolean {
  const named = new Set(sentences.flat().flatMap(({ rest }) => entitiesIn(rest)));
  return entitiesOf(facts).every((entity) => named.has(entity));
}

/** Each passage as the worder puts it, or else in halves if that may help, or else by the planner. */
async function word(
  worder: Worder,
  passages: Passage[],
  signal?: AbortSignal,
): Promise<Sentence[][]> {
  const answers = await worder.word(passages, signal);
  const worded = [];
  for (const [index, { facts, context }] of passages.entries()) {
    const answer = answers[index];
    if (answer && namesEveryEntity(answer, facts)) worded.push(answer);
    else if (worder.retriesInHalves && facts.length > 1) {
      const halves = halvesOf(facts).map((facts) => ({ facts, context }));
      worded.push((await word(worder, halves, signal)).flat());
    } else {
      context.ledger.wordByRule(facts);
      worded.push([...planDocument(facts, context)].map(({ sentence }) => sentence));
    }
  }
  return worded;
}

export function describer({ data, worder }: Model): Predictor<Input, Output> {
  const writes = (data?.config as { language: LanguageCode } | undefined)?.language;
  let guesser: Promise<Guesser> | undefined;
  const loadGuesser = () =>
    guesser ??= import("./guessing/guesser.ts").then(({ loadGuesser }) => loadGuesser(data));

  async function start(input: Input, signal?: AbortSignal, library?: Library): Promise<Job> {
    if (writes && input.language && input.language !== writes) {
      throw new InputError(`language is "${input.language}", but the model writes "${writes}"`);
    }
    const graph = readInput(input);
    using encoder = input.question === undefined || library?.isLean
      ? undefined
      : await library?.borrow(embedders, FIELD_ENCODER);
    const prepared = await prepare(graph, input, writes ?? languageOfInput(input), {
      loadGuesser,
      embed: encoder &&
        (await import("./selection/vectors.ts")).embedding(encoder.predictor, signal),
      isLearned: (fact) => worder?.knows(fact) ?? false,
    });
    const { statements, context } = prepared;
    if (data === undefined) context.ledger.wordByRule(statements);
    const phrased = new Set(
      [...context.phrased].flatMap(([own, { others }]) => [own, ...others.flat()]),
    );
    const offered = worder &&
      statements.filter((each) => !phrased.has(each) && isPlain(each, context));
    const taken = new Set(offered && worder.takes(offered, context));
    const passages = (taken.size > 0 ? paragraphsOf([...taken]) : []).flatMap((paragraph) =>
      paragraph.map((facts, index) => ({ facts, context, startsParagraph: index === 0 }))
    );
    const rest = statements.filter((each) => !taken.has(each));
    return { ...prepared, input, fields: graph.fields, statements: rest, passages };
  }

  async function wordAll(passages: Placed[], signal?: AbortSignal): Promise<void> {
    const worded = await word(worder!, passages, signal);
    passages.forEach((passage, index) => passage.sentences = worded[index]);
  }

  /** The network's sentences come first if it has most of the facts. */
  async function* steps(job: Job, signal?: AbortSignal): AsyncGenerator<Step> {
    const { statements, passages, context } = job;
    const taken = passages.flatMap(({ facts }) => facts);
    const planned = planDocument(statements, context, new Set(entitiesOf(taken)));
    if (statements.filter(({ names }) => !names).length > taken.length) yield* planned;
    for (const [at, passage] of passages.entries()) {
      if (!passage.sentences) await wordAll([passage], signal);
      for (const [index, sentence] of passage.sentences!.entries()) {
        yield { sentence, startsParagraph: passage.startsParagraph && index === 0 && at > 0 };
      }
    }
    yield* planned;
  }

  /** A sentence is sent only once it has passed its checks, so no word is ever taken back. */
  async function* write(
    job: Job,
    pause: () => unknown,
    signal?: AbortSignal,
  ): AsyncGenerator<string, Output> {
    const { input, fields, context: { language, profiles, ledger }, answered } = job;
    const page = new Page();
    const realiser = language === "en"
      ? new EnglishRealiser(page, profiles)
      : new KoreanRealiser(page, profiles, input.style ?? "plain");
    for await (const { sentence, startsParagraph } of steps(job, signal)) {
      await pause();
      if (startsParagraph) realiser.paragraph();
      realiser.write(sentence);
      yield page.take();
    }
    return {
      text: page.text,
      language,
      mentions: page.mentions,
      ...ledger.report(),
      answered,
      fields,
    };
  }

  return {
    async predict(inputs, signal, library) {
      const pause = pacer(signal);
      const jobs = [];
      for (const input of inputs) {
        await pause();
        jobs.push(await start(input, signal, library));
      }
      const passages = jobs.flatMap((job) => job.passages);
      for (let at = 0; at < passages.length; at += GROUP) {
        await pause();
        await wordAll(passages.slice(at, at + GROUP), signal);
      }
      const outputs = [];
      for (const job of jobs) {
        const pieces = write(job, pause, signal);
        let next = await pieces.next();
        while (!next.done) next = await pieces.next();
        outputs.push(next.value);
      }
      return outputs;
    },

    async *stream(input, signal, library) {
      return yield* write(await start(input, signal, library), pacer(signal), signal);
    },

    close: () => worder?.close(),
  };
}

export const rules: Predictor<Input, Output> = describer({});
