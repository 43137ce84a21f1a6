/** Turns graphs into texts, passage by passage, whatever words the passages. */
import { setImmediate } from "node:timers/promises";
import { InputError, type Predictor } from "../task.ts";
import { type Fact, readGraph } from "./graph/graph.ts";
import { paragraphsOf } from "./graph/passages.ts";
import { type LanguageCode, languageOfGraph, LANGUAGES } from "./languages.ts";
import type { Input, Output } from "./schemas.ts";
import type { Cast, Language, Style } from "./wording/language.ts";
import { Page } from "./wording/page.ts";
import { wordByRule } from "./wording/rules.ts";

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
  passages: (Passage & { job: Job; startsParagraph: boolean })[];
}

function startJob(worder: Worder, input: Input): Job {
  if (worder.language && input.language && input.language !== worder.language) {
    throw new InputError(
      `language is "${input.language}", but the model writes "${worder.language}"`,
    );
  }
  const language = LANGUAGES[worder.language ?? input.language ?? languageOfGraph(input.triples)];
  const facts = readGraph(input.triples);
  const shared = { language, cast: worder.cast(language, facts), style: input.style ?? "plain" };
  const job: Job = { page: new Page(), plain: [], language, passages: [] };
  job.passages = paragraphsOf(facts).flatMap((paragraph) =>
    paragraph.map((facts, index) => ({ ...shared, facts, job, startsParagraph: index === 0 }))
  );
  return job;
}

async function writePassages(worder: Worder, passages: Job["passages"], signal?: AbortSignal) {
  signal?.throwIfAborted();
  const writings = await worder.word(passages, signal);
  passages.forEach(({ job, startsParagraph, language, facts, cast, style }, index) => {
    if (startsParagraph) job.page.paragraph();
    const writing = writings[index];
    if (writing) return writing(job.page);
    language.write(job.page, wordByRule(language, facts, cast), cast, style);
    job.plain.push(...facts.flatMap((fact) => fact.triples));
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
      for (let start = 0; start < passages.length; start += GROUP) {
        if (start > 0) await setImmediate();
        await writePassages(worder, passages.slice(start, start + GROUP), signal);
      }
      return jobs.map(outputOf);
    },

    // A passage is sent only once it has passed its checks, so no word is ever taken back.
    async *stream(input, signal) {
      const job = startJob(worder, input);
      for (const passage of job.passages) {
        const sent = job.page.text.length;
        await writePassages(worder, [passage], signal);
        yield job.page.text.slice(sent);
        await setImmediate();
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
