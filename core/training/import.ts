/** Jobs that bring a pretrained model in from the hub. */
import type { Sql } from "../store/database.ts";
import { addVersion, lockModel } from "../store/models.ts";
import type { ImportSpec } from "../store/types.ts";
import type { PhaseContext } from "../models/phase.ts";
import type { ImportOptions } from "../models/pretrained/request.ts";
import type { Plan } from "./stage.ts";
import { sourceView } from "./views.ts";

/** Each step may fetch megabytes, which stay in memory until they are saved. */
const MAX_STEPS = 4;

export async function importPlan(
  db: Sql,
  task: string,
  name: string,
  spec: ImportSpec,
): Promise<Plan> {
  const { importPhases } = await import("../models/pretrained/import.ts");
  const train = spec.corpora.length > 0 ? sourceView(db, spec.corpora, 0, {}) : undefined;
  const context = { options: spec.options, train } as PhaseContext<unknown, ImportOptions>;
  return {
    stages: importPhases.map((phase) => ({
      name: phase.name,
      cost: phase.cost,
      workers: 1,
      alwaysCold: true,
      maxSteps: MAX_STEPS,
      open: ([state]) => phase.open(state, context),
    })),
    async finish(tx, result) {
      const about = { origin: "import", metrics: {}, seen: [] as [], live: true } as const;
      const version = await addVersion(tx, await lockModel(tx, name, task), result, about);
      return { outcome: { version, promoted: true, reason: "it was imported" } };
    },
  };
}
