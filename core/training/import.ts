/** Jobs that bring a pretrained model in from the hub. */
import { SHARED_ENCODER } from "../formats/names.ts";
import { STARTERS } from "../formats/starters.ts";
import type { Database } from "../store/database.ts";
import { addVersion, lockModel } from "../store/models.ts";
import { seedAdapters } from "../store/starters.ts";
import type { ImportSpec } from "../store/types.ts";
import { steppedPhase } from "../models/fit/stepped.ts";
import type { PhaseContext } from "../models/phase.ts";
import type { ImportOptions } from "../models/pretrained/request.ts";
import type { Plan } from "./stage.ts";
import { sourceView } from "./views.ts";

/** Each step may fetch megabytes, which stay in memory until they are saved. */
const MAX_STEPS = 4;

export async function importPlan(
  database: Database,
  task: string,
  name: string,
  spec: ImportSpec,
): Promise<Plan> {
  const { importPhases } = await import("../models/pretrained/import.ts");
  const train = spec.corpora.length > 0 ? sourceView(database.sql, spec.corpora, 0, {}) : undefined;
  const context = { options: spec.options, train } as PhaseContext<unknown, ImportOptions>;
  // Within the job, so that the defaults use the encoder by the time that it is ready.
  const adapters = steppedPhase("adapters", 0, (encoder) => ({
    step: () => seedAdapters(database, STARTERS, encoder),
  }));
  return {
    stages: [...importPhases, ...name === SHARED_ENCODER ? [adapters] : []].map((phase) => ({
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
