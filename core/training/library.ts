/** The models and corpora that a job draws on, frozen when it is submitted. */
import type { Database, Sql } from "../store/database.ts";
import { freeze } from "../store/corpora.ts";
import type { Need } from "../store/jobs.ts";
import { findVersion, referenceOf } from "../store/models.ts";
import { readSnapshot } from "../store/snapshots.ts";
import type { FrozenLibrary } from "../store/types.ts";
import { corporaOfKind, volumeOf } from "../store/volumes.ts";
import type { Library } from "../models/library.ts";
import type { Stepper } from "../models/phase.ts";
import type { Wanted } from "../tasks/maker.ts";
import { type Predictor, requireServes, type Task } from "../tasks/task.ts";

/** Adds what exists to `needs`. Whether the job can do without the rest is for its phases to say. */
export async function freezeLibrary(
  db: Sql,
  wanted: Wanted,
  needs: Need[],
): Promise<FrozenLibrary> {
  const frozen: FrozenLibrary = { models: [], corpora: [] };
  for (const asked of new Set(wanted.models)) {
    const version = await findVersion(db, asked);
    if (!version) continue;
    const { id, name, task, snapshotId } = version;
    frozen.models.push({ asked, name, reference: referenceOf(version), task, snapshotId });
    needs.push({ versionId: id });
  }
  for (const kind of wanted.kinds) {
    for (const corpus of await corporaOfKind(db, kind)) {
      frozen.corpora.push({ ...freeze(corpus), kind });
      needs.push({ corpusId: corpus.id });
    }
  }
  return frozen;
}

/** A model stays loaded from its first loan until `close`. */
function openLibrary(
  database: Database,
  { models, corpora }: FrozenLibrary = { models: [], corpora: [] },
): Library & { close(): void } {
  const loaded = new Map<string, Predictor<unknown, unknown>>();
  return {
    async borrow(task, reference) {
      const version = models.find(({ asked }) => asked === reference);
      if (!version) return undefined;
      requireServes(task as Task, version);
      const key = `${task.name} ${version.snapshotId}`;
      if (!loaded.has(key)) {
        loaded.set(key, await task.load(await readSnapshot(database, version.snapshotId)));
      }
      return {
        predictor: loaded.get(key) as never,
        model: version.reference,
        [Symbol.dispose]() {},
      };
    },
    corpora: (kind) =>
      Promise.resolve(
        corpora.filter((each) => each.kind === kind).map((each) => volumeOf(database.sql, each)),
      ),
    close: () => loaded.forEach((predictor) => predictor.close()),
  };
}

/** Opens a phase with the job's library, which is closed with it. */
export async function withLibrary(
  database: Database,
  frozen: FrozenLibrary | undefined,
  open: (library: Library) => Promise<Stepper>,
): Promise<Stepper> {
  const library = openLibrary(database, frozen);
  const stepper = await open(library);
  return {
    step: (step) => stepper.step(step),
    save: () => stepper.save(),
    close() {
      stepper.close();
      library.close();
    },
  };
}
