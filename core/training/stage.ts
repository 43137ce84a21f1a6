import type { Database } from "../store/database.ts";
import type { ModelData } from "../formats/model.ts";
import type { Stepper } from "../tasks/phase.ts";
import type { Registry } from "../tasks/task.ts";
import type { Queue } from "./queue.ts";

/** What all the training code runs on. */
export interface Workshop {
  database: Database;
  queue: Queue;
  tasks: Registry;
}

/** A phase bound to one job. */
export interface Stage {
  name: string;
  cost: number;
  workers: number;
  /** Takes one state, or one from each worker after a round. */
  open(states: ModelData[], worker: number, step: number): Promise<Stepper>;
}
