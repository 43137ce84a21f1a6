/** How the runner sees a job, whatever its kind. */
import type { ModelData } from "../formats/model.ts";
import type { Database, Sql } from "../store/database.ts";
import type { Draft } from "../store/snapshots.ts";
import type { Outcome } from "../store/types.ts";
import type { Makers } from "../tasks/maker.ts";
import type { Metrics, Stepper, StepReport } from "../models/phase.ts";
import type { Registry } from "../tasks/task.ts";
import type { Queue } from "./queue.ts";

/** What the registry's module exports. */
export interface Catalogue {
  tasks: Registry;
  makers: Makers;
}

/** What all the training code runs on. */
export interface Workshop extends Catalogue {
  database: Database;
  queue: Queue;
}

/** A phase bound to one job. */
export interface Stage {
  name: string;
  cost: number;
  workers: number;
  /** Opened anew for every slice. */
  alwaysCold?: boolean;
  /** For one slice. */
  maxSteps?: number;
  /** Takes one state, or one from each worker after a round. */
  open(states: ModelData[], worker: number, step: number): Promise<Stepper>;
}

export interface Plan {
  stages: Stage[];
  /** Runs in the commit of the slice that emitted them. */
  keepEmitted?(tx: Sql, jobId: string, examples: unknown[]): Promise<void>;
  /** Runs in the commit that ends the job, on the last stage's state. */
  finish(
    tx: Sql,
    result: Draft,
    metrics: Metrics,
    jobId: string,
    last: StepReport,
  ): Promise<{ outcome?: Outcome; metrics?: Metrics } | void>;
}
