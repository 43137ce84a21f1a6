/** From a scorer of options to answers, with their evidence. */
import { type Parsed, parseQuestion } from "../../formats/questions/parse.ts";
import { softmax } from "../../models/labels.ts";
import { pacer } from "../../nn/pacer.ts";
import type { Predictor } from "../task.ts";
import { ranked } from "./relevance.ts";
import type { Input, Output } from "./schemas.ts";

const MAX_EVIDENCE = 3;

export interface Scorer {
  /** A logit for each of `parsed.options`, and the question as far as it was read. */
  score(parsed: Parsed, pace: () => Promise<void>): Promise<{ logits: number[]; read: Parsed }>;
  close(): void;
}

function outputOf({ passages }: Input, parsed: Parsed, read: Parsed, logits: number[]): Output {
  const { places, options } = parsed;
  const best = logits.indexOf(Math.max(...logits));
  const shares = softmax(logits);
  const reduced = read.sentences.length < parsed.sentences.length;
  const relevant = ranked(read, [options[best]]);
  const shown = reduced
    ? relevant
    : relevant.filter(({ matches, sentence }) => matches && sentence.header !== sentence).slice(
      0,
      MAX_EVIDENCE,
    );
  return {
    answer: places.indexOf(best),
    // An option that is given twice shares its probability.
    scores: places.map((place) => shares[place] / places.filter((p) => p === place).length),
    evidence: shown.map(({ sentence: { passage, start, end } }) => (
      { passage, start, end, text: passages[passage].text.slice(start, end) }
    )),
    reduced,
  };
}

export function answerer({ score, close }: Scorer): Predictor<Input, Output> {
  return {
    async predict(inputs, signal) {
      const [outputs, pace] = [[] as Output[], pacer(signal)];
      for (const input of inputs) {
        await pace();
        const parsed = parseQuestion(input);
        await pace();
        const { logits, read } = await score(parsed, pace);
        outputs.push(outputOf(input, parsed, read, logits));
      }
      return outputs;
    },
    close,
  };
}
