/** Turns graphs into texts, passage by passage, whatever words the passages. */
import { pacer } from "../../nn/pacer.ts";
import { InputError, type Predictor } from "../task.ts";
import { entitiesOf, type Fact, readInput } from "./graph/graph.ts";
import { halvesOf, paragraphsOf } from "./graph/passages.ts";
import { type LanguageCode, languageOfInput, LANGUAGES } from "./languages.ts";
import { keyFor, phrasingKey } from "./phrasings.ts";
import type { Input, Output } from "./schemas.ts";
import type { Cast, Language, Style } from "./wording/language.ts";
import { Page } from "./wording/page.ts";
import { wordByRule } from "./wording/rules.ts";
import { writeTemplate } from "./wording/templates.ts";

export interface Passage {
  facts: Fact[];
  cast: Cast;
  language: Language;
  style: Style;
}

/** Writes a passage that has passed its checks. */
export type Writing = (page: Page) => void;

export interface Worder {
  /** The only language that it writes, if there is only one. */
  language?: LanguageCode;
  /** It may get right in two halves what it got wrong whole. */
  retriesInHalves?: boolean;
  cast(language: Language, facts: Fact[]): Cast;
  /** Undefined for each passage that the rules must word. */
  word(passages: Passage[], signal?: AbortSignal): Promise<(Writing | undefined)[]>;
  close(): void;
}

/** Passages worded at once. Other requests get a turn between two such groups. */
const GROUP = 8;

interface Job {
  page: Page;
  plain: number[];
  language: Language;
  passages: Placed[];
}

interface Placed extends Passage {
  job: Job;
  startsParagraph: boolean;
  /** The user's own sentence for the passage's one fact. */
  template?: string;
}

function startJob(worder: Worder, input: Input): Job {
  if (worder.language && input.language && input.language !== worder.language) {
    throw new InputError(
      `language is "${input.language}", but the model writes "${worder.language}"`,
    );
  }
  const language = LANGUAGES[worder.language ?? languageOfInput(input)];
  const { facts } = readInput(input);
  const shared = { language, cast: worder.cast(language, facts), style: input.style ?? "plain" };
  const job: Job = { page: new Page(), plain: [], language, passages: [] };
  const templates = new Map(input.phrasings?.map((given) => [phrasingKey(given), given.template]));
  const templateOf = (fact: Fact) => templates.get(keyFor(language.code, fact.predicate.key));
  job.passages = paragraphsOf(facts).flatMap((paragraph) =>
    // A fact with a template is a passage of its own.
    paragraph.flatMap((facts) => [...Map.groupBy(facts, (f) => templateOf(f) && f).values()])
      .map((facts, index) => ({
        ...shared,
        facts,
        job,
        startsParagraph: index === 0,
        template: templateOf(facts[0]),
      }))
  );
  return job;
}

function namesEveryEntity(writing: Writing, facts: Fact[]): boolean {
  const trial = new Page();
  writing(trial);
  return entitiesOf(facts).every((entity) => trial.named.has(entity));
}

/** Each passage as the worder puts it, or else in halves if that may help, or else by rule. */
async function word(worder: Worder, passages: Placed[], signal?: AbortSignal): Promise<Writing[]> {
  const asked = passages.filter(({ template }) => template === undefined);
  const answers = asked.length > 0 ? await worder.word(asked, signal) : [];
  const writings: Writing[] = [];
  for (const passage of passages) {
    const { job, template, language, facts, cast, style } = passage;
    const answer = answers[asked.indexOf(passage)];
    if (template) writings.push((page) => writeTemplate(page, template, facts[0], language, style));
    else if (answer && namesEveryEntity(answer, facts)) writings.push(answer);
    else if (worder.retriesInHalves && facts.length > 1) {
      const parts = await word(
        worder,
        halvesOf(facts).map((facts) => ({ ...passage, facts })),
        signal,
      );
      writings.push((page) => parts.forEach((part) => part(page)));
    } else {
      job.plain.push(...facts.flatMap((fact) => fact.triples));
      writings.push((page) => language.write(page, wordByRule(language, facts, cast), cast, style));
    }
  }
  return writings;
}

async function writePassages(worder: Worder, passages: Placed[], signal?: AbortSignal) {
  const writings = await word(worder, passages, signal);
  passages.forEach(({ job, startsParagraph }, index) => {
    if (startsParagraph) job.page.paragraph();
    writings[index](job.page);
  });
}

function outputOf({ page, plain, language }: Job): Output {
  const { text, mentions } = page;
  return { text, language: language.code, mentions, plain: plain.sort((a, b) => a - b) };
}

export function describer(worder: Worder): Predictor<Input, Output> {
  return {
    async predict(inputs, signal) {
      const jobs = inputs.map((input) => startJob(worder, input));
      const passages = jobs.flatMap((job) => job.passages);
      const pause = pacer(signal);
      for (let start = 0; start < passages.length; start += GROUP) {
        await pause();
        await writePassages(worder, passages.slice(start, start + GROUP), signal);
      }
      return jobs.map(outputOf);
    },

    // A passage is sent only once it has passed its checks, so no word is ever taken back.
    async *stream(input, signal) {
      const job = startJob(worder, input);
      const pause = pacer(signal);
      for (const passage of job.passages) {
        await pause();
        const sent = job.page.text.length;
        await writePassages(worder, [passage], signal);
        yield job.page.text.slice(sent);
      }
      return outputOf(job);
    },

    close: () => worder.close(),
  };
}

export const rules: Predictor<Input, Output> = describer({
  cast: (language, facts) => language.guessTraits(facts),
  word: (passages) => Promise.resolve(passages.map(() => undefined)),
  close() {},
});
