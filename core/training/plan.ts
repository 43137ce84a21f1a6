/** What a job does: its stages, and what becomes of the last one's state. */
import type { Database } from "../store/database.ts";
import { countExamples } from "../store/examples.ts";
import type { Job } from "../store/jobs.ts";
import { discardSnapshot, readSnapshot } from "../store/snapshots.ts";
import { minus, stretchesOf } from "../store/stretches.ts";
import type { TrainSpec } from "../store/types.ts";
import { loadTask, type Task, trainingOf, withBaseSettings } from "../tasks/task.ts";
import { derivingPlan } from "./derive.ts";
import { evaluateStage } from "./evaluate.ts";
import { addJudgedVersion } from "./gate/finish.ts";
import { type GateReport, gateStage } from "./gate/stage.ts";
import { importPlan } from "./import.ts";
import { withLibrary } from "./library.ts";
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
      return await importPlan(database, task, model, spec);
  }
}

async function trainingPlan(
  database: Database,
  task: Task,
  name: string,
  spec: TrainSpec,
): Promise<Plan> {
  const training = await trainingOf(task);
  const stages = training.phases.map((phase): Stage => {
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
        return await withLibrary(
          database,
          spec.library,
          (library) => phase.open(state, { ...context, library }),
        );
      },
    };
  });
  const gate = gateStage(database, task, name, spec, GATE_SHARE * costOf(stages));
  return {
    stages: [...stages, gate].map((stage) => ({
      ...stage,
      async open(...at) {
        await requireExamples(database, spec);
        return await stage.open(...at);
      },
    })),
    async finish(tx, result, metrics, _jobId, last) {
      const model = { name, task: task.name };
      return {
        outcome: await addJudgedVersion(tx, model, spec, result, metrics, last as GateReport),
      };
    },
  };
}

/** Examples are erased at once, even from under a job. */
async function requireExamples({ sql }: Database, { corpora, base }: TrainSpec): Promise<void> {
  const all = stretchesOf(corpora);
  const fresh = minus(all, stretchesOf(base?.seen ?? []));
  if (await countExamples(sql, fresh.length ? fresh : all, 1, corpora)) return;
  throw new Error("Every example that this job was to learn has been deleted.");
}

const costOf = (stages: Stage[]) => stages.reduce((sum, { cost }) => sum + cost, 0);

/** The share of the whole job that is done when stage `index` has reached `progress`. */
export function overallProgress({ stages }: Plan, index: number, progress: number): number {
  return (costOf(stages.slice(0, index)) + stages[index].cost * progress) / costOf(stages);
}
