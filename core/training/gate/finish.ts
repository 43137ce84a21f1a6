/** Stores a job's model as a version, as the gate has judged it. */
import type { Metrics } from "../../models/phase.ts";
import type { Sql } from "../../store/database.ts";
import { addVersion, findVersion, lockModel, probesOf, setTried } from "../../store/models.ts";
import type { Draft } from "../../store/snapshots.ts";
import { idsOf, leavingOut, leftOutOf, type Stretch, unite } from "../../store/stretches.ts";
import type { Outcome, TrainSpec } from "../../store/types.ts";
import type { GateReport } from "./stage.ts";

function setAside(blamed: Stretch[]): string {
  const ranges = blamed.map(idsOf).map(({ corpus, from, to }) => `${from} to ${to} of ${corpus}`);
  return ranges.length ? `. Schedules will leave out examples ${ranges.join(", ")}` : "";
}

export async function addJudgedVersion(
  tx: Sql,
  { name, task }: { name: string; task: string },
  spec: TrainSpec,
  draft: Draft,
  metrics: Metrics,
  report: GateReport,
): Promise<Outcome> {
  const model = await lockModel(tx, name, task);
  const isGated = spec.promote === "gate";
  const { passed, reason, blamed } = isGated && report.rival !== model.live
    ? { passed: false, reason: "the live version changed while it was scored", blamed: [] }
    : report;

  // A version knows what its base knew, and what the gate found it to keep.
  const base = spec.base && await findVersion(tx, spec.base.reference);
  const kept = passed && isGated ? await probesOf(tx, await findVersion(tx, name)) : [];
  const probes = kept.length || base?.task !== task ? kept : await probesOf(tx, base);
  const seen = unite(spec.corpora, spec.base?.seen ?? []);

  const aside = [...leftOutOf(model.tried), ...blamed];
  const tried = unite(spec.corpora, model.tried).map((corpus) => leavingOut(corpus, aside));
  await setTried(tx, model, tried);
  const about = { origin: "train", metrics, seen, probes, live: passed } as const;
  const version = await addVersion(tx, model, draft, about);
  return { version, promoted: passed, reason: reason + setAside(blamed) };
}
