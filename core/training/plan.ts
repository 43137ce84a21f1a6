/** What a job does: its stages, and what becomes of the last one's state. */
import { freeze } from "../store/corpora.ts";
import type { Database } from "../store/database.ts";
import type { Job } from "../store/jobs.ts";
import { addVersion, lockModel } from "../store/models.ts";
import { discardSnapshot, readSnapshot } from "../store/snapshots.ts";
import type { TrainSpec } from "../store/types.ts";
import { loadTask, type Task, trainingOf, withBaseSettings } from "../tasks/task.ts";
import { derivingPlan } from "./derive.ts";
import { evaluateStage } from "./evaluate.ts";
import { gateStage, unite, verdict } from "./gate.ts";
import { importPlan } from "./import.ts";
import type { Plan, Stage, Workshop } from "./stage.ts";
import { viewsOf } from "./views.ts";

const GATE_SHARE = 0.03;

export async function planOf(
  workshop: Workshop,
  { task, model, spec }: Pick<Job, "task" | "model" | "spec">,
): Promise<Plan> {
  const { database, tasks } = workshop;
  switch (spec.kind) {
    case "train":
      return await trainingPlan(database, await loadTask(tasks, task), model, spec);
    case "evaluate": {
      const stage = evaluateStage(database, await loadTask(tasks, task), model, spec);
      return { stages: [stage], finish: discardSnapshot };
    }
    case "derive":
      return await derivingPlan(workshop, task, model, spec);
    case "import":
      return await importPlan(database.sql, task, model, spec);
  }
}

async function trainingPlan(
  database: Database,
  task: Task,
  name: string,
  spec: TrainSpec,
): Promise<Plan> {
  const training = await trainingOf(task);
  const { phases, evaluation } = training;
  const stages = phases.map((phase): Stage => {
    const workers = phase.merge ? spec.workers : 1;
    return {
      name: phase.name,
      cost: phase.cost,
      workers,
      async open(states, index) {
        const base = spec.base && await readSnapshot(database, spec.base.snapshotId);
        const { options, given } = spec;
        const context = {
          ...viewsOf(database.sql, spec),
          options: base && given ? withBaseSettings(training, options, given, base) : options,
          seed: spec.seed,
          base,
          worker: { index, count: workers },
        };
        const state = states.length > 1 ? await phase.merge!(states, context) : states[0];
        return await phase.open(state, context);
      },
    };
  });
  return {
    stages: [...stages, gateStage(database, task, name, spec, GATE_SHARE * costOf(stages))],
    async finish(tx, result, metrics) {
      const model = await lockModel(tx, name, task.name);
      const { promoted, reason } = verdict(spec.promote, evaluation.headline, metrics, model.live);
      const seen = unite(spec.corpora.map(freeze), spec.base?.seen ?? []);
      const about = { origin: "train", metrics, seen, live: promoted } as const;
      return { outcome: { version: await addVersion(tx, model, result, about), promoted, reason } };
    },
  };
}

const costOf = (stages: Stage[]) => stages.reduce((sum, { cost }) => sum + cost, 0);

/** The share of the whole job that is done when stage `index` has reached `progress`. */
export function overallProgress({ stages }: Plan, index: number, progress: number): number {
  return (costOf(stages.slice(0, index)) + stages[index].cost * progress) / costOf(stages);
}
