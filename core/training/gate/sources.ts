/** The examples on which the gate compares a new version with the live one. */
import { HELD_OUT_BELOW, INPUT_HASHES, type InputSelection } from "../../store/examples.ts";
import { minus, overlap, type Stretch, stretchesOf } from "../../store/stretches.ts";
import type { Seen, TrainSpec } from "../../store/types.ts";
import type { Source } from "./evidence.ts";
import type { Batch } from "./verdict.ts";

/** A job's examples that the live version has not seen, by whether a job has tried them before. */
export function batchesOf(spec: TrainSpec, seen: Seen, tried: Seen): Record<Batch, Stretch[]> {
  const fresh = minus(stretchesOf(spec.corpora), stretchesOf(seen));
  return { earlier: overlap(fresh, stretchesOf(tried)), latest: minus(fresh, stretchesOf(tried)) };
}

/** `seen` is what the live version was trained on. */
export function selectionsOf(
  spec: TrainSpec,
  seen: Seen,
  { earlier, latest }: Record<Batch, Stretch[]>,
): Record<Exclude<Source, "probes">, InputSelection> {
  const frozen = [...spec.corpora, ...spec.validation ?? []];
  const heldOut = { from: 0, below: HELD_OUT_BELOW, notTrainedIn: [], frozen };
  const training = { from: HELD_OUT_BELOW, below: INPUT_HASHES, notTrainedIn: [], frozen };
  return {
    validation: {
      stretches: stretchesOf(spec.validation ?? []),
      from: 0,
      below: INPUT_HASHES,
      notTrainedIn: [...spec.corpora, ...spec.base?.seen ?? [], ...seen],
      frozen,
    },
    held: { ...heldOut, stretches: stretchesOf(seen) },
    newHeld: { ...heldOut, stretches: [...earlier, ...latest] },
    trained: { ...training, stretches: stretchesOf(seen) },
    corrected: {
      ...training,
      stretches: [...earlier, ...latest],
      erased: { from: seen, only: true },
    },
    earlier: { ...training, stretches: earlier, erased: { from: seen, only: false } },
    latest: { ...training, stretches: latest, erased: { from: seen, only: false } },
  };
}
