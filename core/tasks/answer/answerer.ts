/** From a scorer of options to answers, with their evidence. */
import { type Parsed, parseQuestion, type Tagged } from "../../formats/questions/parse.ts";
import { softmax } from "../../models/labels.ts";
import { pacer } from "../../nn/pacer.ts";
import { languageOf } from "../../text/language.ts";
import type { Predictor } from "../task.ts";
import { isNegative } from "./asking.ts";
import { claimLogits, claimsOf, DECOYS } from "./referring.ts";
import { ranked } from "./relevance.ts";
import type { Input, Output } from "./schemas.ts";

const MAX_EVIDENCE = 3;

export interface Scorer {
  /** A logit for each of `parsed.options`, and the question as far as it was read. */
  score(parsed: Parsed, pace: () => Promise<void>): Promise<{ logits: number[]; read: Parsed }>;
  close(): void;
}

const indexOfMax = (values: number[]) => values.indexOf(Math.max(...values));

function evidenceOf(
  { passages }: Input,
  { parsed, read }: { parsed: Parsed; read: Parsed },
  options: Tagged[],
): Pick<Output, "evidence" | "reduced"> {
  const reduced = read.sentences.length < parsed.sentences.length;
  const relevant = ranked(read, options);
  const shown = reduced
    ? relevant
    : relevant.filter(({ matches, sentence }) => matches && sentence.header !== sentence).slice(
      0,
      MAX_EVIDENCE,
    );
  return {
    evidence: shown.map(({ sentence: { passage, start, end } }) => (
      { passage, start, end, text: passages[passage].text.slice(start, end) }
    )),
    reduced,
  };
}

export function answerer({ score, close }: Scorer): Predictor<Input, Output> {
  async function read(input: Input, pace: () => Promise<void>) {
    await pace();
    const parsed = parseQuestion(input);
    await pace();
    return { parsed, ...await score(parsed, pace) };
  }

  async function answer(input: Input, pace: () => Promise<void>): Promise<Output> {
    const referring = claimsOf(input.options);
    if (!referring) {
      const own = await read(input, pace);
      const { places, options } = own.parsed;
      const best = indexOfMax(own.logits);
      const shares = softmax(own.logits);
      return {
        answer: places.indexOf(best),
        // An option that is given twice shares its probability.
        scores: places.map((place) => shares[place] / places.filter((p) => p === place).length),
        ...evidenceOf(input, own, [options[best]]),
      };
    }
    const { plain, claims } = referring;
    const decoys = isNegative(input.question) ? [] : [DECOYS[languageOf(input.question)]];
    const options = [...plain.map((at) => input.options[at]), ...decoys];
    const own = await read({ ...input, options }, pace);
    const logits = own.parsed.places.map((place) => own.logits[place]);
    const byPlace = new Map(plain.map((at, index) => [at, logits[index]]));
    const scores = [...softmax(claimLogits(claims, byPlace, logits[plain.length]))];
    const answer = indexOfMax(scores);
    const { holds, fails } = claims[answer];
    const cited = (holds.length ? holds : fails)
      .map((at) => own.parsed.options[own.parsed.places[plain.indexOf(at)]]);
    return { answer, scores, ...evidenceOf(input, own, cited) };
  }

  return {
    async predict(inputs, signal) {
      const [outputs, pace] = [[] as Output[], pacer(signal)];
      for (const input of inputs) outputs.push(await answer(input, pace));
      return outputs;
    },
    close,
  };
}
