/** The JSON that the tables hold. */
import type { CorpusKind } from "../formats/examples.ts";
import type { DType } from "../formats/model.ts";

export type Figures = Record<string, number>;

/** Lists the chunks of a `ModelData` by their SHA-256. */
export interface Manifest {
  format: 1;
  config: string[];
  tensors: { name: string; dtype: DType; shape: readonly number[]; chunks: string[] }[];
}

/** A moment in a corpus's growth: how many examples each split had. */
export interface Point {
  train: number;
  heldOut: number;
}

/** The ids of a run of examples, both included. */
export interface IdRange {
  from: number;
  to: number;
}

/** A corpus as it stood at one moment: the examples below these ordinals. */
export interface FrozenCorpus extends Point {
  id: number;
  name: string;
  /** Less the examples that arrived between these moments. */
  without?: { from: Point; to: Point }[];
}

/** The corpora that a model version and its ancestors were trained on. */
export type Seen = FrozenCorpus[];

export type Promotion = "gate" | "always" | "never";

export interface TrainSpec {
  format: 1;
  kind: "train";
  corpora: (FrozenCorpus & { weight: number })[];
  /** When absent, the held-out split of `corpora` serves. */
  validation?: FrozenCorpus[];
  base?: { reference: string; snapshotId: number; seen: Seen };
  library?: FrozenLibrary;
  seed: number;
  /** The task's own, with their defaults filled in. */
  options: unknown;
  /** Which of them the request gave. The base's settings stand in for the other defaults. */
  given?: string[];
  workers: number;
  replay: number;
  promote: Promotion;
}

export interface EvaluateSpec {
  format: 1;
  kind: "evaluate";
  corpus: FrozenCorpus;
  heldOutOnly: boolean;
  /** Absent for a built-in model. */
  snapshotId?: number;
}

/** The other models and corpora that a job draws on. */
export interface FrozenLibrary {
  /** `asked` is the reference that the maker knows a model by. */
  models: { asked: string; name: string; reference: string; task: string; snapshotId: number }[];
  corpora: (FrozenCorpus & { kind: CorpusKind })[];
}

export interface DeriveSpec extends Pick<TrainSpec, "format" | "base" | "seed" | "options"> {
  kind: "derive";
  corpora: (FrozenCorpus & { kind: CorpusKind })[];
  corpusKind: CorpusKind;
  library?: FrozenLibrary;
}

export interface ImportSpec extends Pick<TrainSpec, "format" | "options"> {
  kind: "import";
  /** Those that the vocabulary is pruned to. */
  corpora: FrozenCorpus[];
}

export type JobSpec = TrainSpec | EvaluateSpec | DeriveSpec | ImportSpec;

export const unfinishedStatuses = ["queued", "running", "paused"] as const;
export const finalStatuses = ["succeeded", "failed", "cancelled"] as const;
export type JobStatus = (typeof unfinishedStatuses | typeof finalStatuses)[number];

/** The version that a job made, and why it did or did not go live. */
export interface Outcome {
  version: number;
  promoted: boolean;
  reason: string;
}

export const scopes = ["admin", "tick", "inference"] as const;
export type Scope = (typeof scopes)[number];

/** Up to `limit` rows of a list, starting after a key. */
export interface Page<Key> {
  after?: Key;
  limit: number;
}
