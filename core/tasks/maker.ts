/** A maker is to a corpus what training is to a model: phases whose steps emit examples. */
import type { z } from "zod";
import type { CorpusKind, ExampleOf } from "../formats/examples.ts";
import type { ModelData } from "../formats/model.ts";
import type { Library } from "../models/library.ts";
import type { Examples, Stepper } from "../models/phase.ts";

export interface MakerContext<Options> {
  options: Options;
  seed: number;
  base?: ModelData;
  /** The job's corpora of each kind, end to end. Empty for a kind of which it has none. */
  source<Kind extends CorpusKind>(kind: Kind): Examples<ExampleOf<Kind>>;
  /** What the maker's `library` asked for, as it was when the job was submitted. */
  library: Library;
}

/** Models by reference, and every corpus of some kinds. */
export interface Wanted {
  models: string[];
  kinds: CorpusKind[];
}

export interface MakerPhase<Options> {
  name: string;
  cost: number;
  /** As for a `Phase`, but steps report `emit`, and the last state is thrown away. */
  open(state: ModelData, context: MakerContext<Options>): Promise<Stepper>;
}

export interface Maker<Options = unknown> {
  summary: string;
  /** The tasks of which it needs a model as `base`, if it needs one. */
  baseTasks?: string[];
  /** The kind that it makes of corpora of these kinds. Throws `InputError` if they do not suit. */
  kindOf(sources: CorpusKind[], options: Options): CorpusKind;
  /** What it draws on beside its sources and its base. Not all of it need exist. */
  library?(options: Options): Wanted;
  /**
   * Its examples are made up. It then sees no held-out example, none of its own is held out, and
   * its corpus is refused as validation.
   */
  synthetic: boolean;
  options: z.ZodType<Options>;
  phases: MakerPhase<Options>[];
}

export type Makers = Record<string, () => Promise<Maker>>;
