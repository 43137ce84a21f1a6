/** The head of an encoder that was fine-tuned to classify texts. */
import { z } from "zod";
import { RESERVED } from "../../text/pieces/pieces.ts";
import type { LabelledConfig } from "../classifier/model.ts";
import type { Family } from "./families/family.ts";
import type { ReadChecked } from "./repository.ts";

const schema = z.object({
  architectures: z.array(z.string()).nullish(),
  id2label: z.record(z.string(), z.string().min(1)).nullish(),
  problem_type: z.string().nullish(),
});

/** It only sizes a job's steps, until a corpus is surveyed. */
const USUAL_LENGTH = 100;

/** A classifier's settings. A head that gives one number, or no probabilities, is left out. */
export async function readHead(
  read: ReadChecked,
  { classifier }: Family,
): Promise<LabelledConfig | undefined> {
  const { architectures, id2label, problem_type } = (await read("config.json", schema))!;
  const classifies = architectures?.some((name) => name.endsWith("ForSequenceClassification"));
  // Keys that are whole numbers come in ascending order.
  const labels = id2label ? Object.values(id2label) : ["LABEL_0", "LABEL_1"];
  if (!classifier || !classifies || labels.length < 2 || problem_type === "regression") return;
  return {
    format: 1,
    labels,
    pieces: RESERVED,
    cased: false,
    meanLength: USUAL_LENGTH,
    pooler: classifier.activation,
    multiLabel: problem_type === "multi_label_classification",
  };
}

/** Each of the head's weights: its name in the family's files, and its shape. */
export function headPlaces(
  { classifier }: Family,
  labels: number,
  width: number,
): Record<string, [string, number[]]> {
  const { hidden, output } = classifier!;
  return {
    "head.pooler": [`${hidden}.weight`, [width, width]],
    "head.pooler.bias": [`${hidden}.bias`, [width]],
    "head.output": [`${output}.weight`, [labels, width]],
    "head.output.bias": [`${output}.bias`, [labels]],
  };
}
