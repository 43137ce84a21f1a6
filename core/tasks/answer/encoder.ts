import type { Tensor } from "@tensorflow/tfjs-core";
import type { RowSpan } from "../../compute/ops/span-max.ts";
import type { Encoder } from "../../models/backbones/encoder.ts";
import { optionLogits } from "../../models/heads/option.ts";
import type { Weights } from "../../nn/weights.ts";
import { matchesOf, matchLogits } from "./matching.ts";
import type { Fitted } from "./template.ts";

/**
 * [options, 1]: an encoder reads the template once, under the option head. The matching network's
 * score is added, since an encoder takes many thousands of questions to learn what it gives.
 */
export function encoderLogits(
  encoder: Encoder,
  weights: Weights,
  { ids, marks, parsed }: Fitted,
  { typePrefix, seed }: { typePrefix: boolean; seed?: number },
): Tensor {
  const { tokeniser } = encoder;
  const offset = tokeniser.frame.before.length;
  function elements(name: string): RowSpan[] {
    const ends = marks.filter((mark) => mark.name === `/${name}`);
    return marks.filter((mark) => mark.name === name)
      .map(({ start }, at) => [offset + start, offset + ends[at].end]);
  }
  return optionLogits(
    weights,
    encoder.forward(weights, [tokeniser.framed(ids)], seed),
    { options: elements("o"), question: elements("q"), passages: elements("c") },
    matchLogits(weights, matchesOf(parsed, typePrefix)),
  );
}
