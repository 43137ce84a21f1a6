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
  const heldOut = { from: 0, below: HELD_OUT_BELOW, notTrainedIn: [] };
  const training = { from: HELD_OUT_BELOW, below: INPUT_HASHES, notTrainedIn: [] };
  return {
    validation: {
      stretches: stretchesOf(spec.validation ?? []),
      from: 0,
      below: INPUT_HASHES,
      notTrainedIn: [...spec.corpora, ...spec.base?.seen ?? [], ...seen],
    },
    held: { ...heldOut, stretches: stretchesOf(seen) },
    newHeld: { ...heldOut, stretches: [...earlier, ...latest] },
    trained: { ...training, stretches: stretchesOf(seen) },
    // An example that replaces one of its own is meant to contradict the live version.
    earlier: { ...training, stretches: earlier, notErasedFrom: seen },
    latest: { ...training, stretches: latest, notErasedFrom: seen },
  };
}
