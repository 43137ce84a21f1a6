/** The last stage of training: the new model and the live one are scored on what neither saw. */
import type { ModelData } from "../formats/model.ts";
import type { Database } from "../store/database.ts";
import { HELD_OUT_BELOW, INPUT_HASHES, type InputSelection } from "../store/examples.ts";
import { findVersion } from "../store/models.ts";
import { readSnapshot } from "../store/snapshots.ts";
import type { Promotion, Seen, TrainSpec } from "../store/types.ts";
import type { Metrics } from "../models/phase.ts";
import { type Task, trainingOf } from "../tasks/task.ts";
import { emptyScoreboard, type Scoreboard, scoreNext } from "./scoring.ts";
import type { Stage } from "./stage.ts";

const MAX_INPUTS = 500;

/** Between slices, the model's own config is wrapped in this. */
interface Underway {
  gate: { board: Scoreboard; rival: number | null };
  model: unknown;
}

/** Of each corpus, the first view that lists it. */
export function unite(...views: Seen[]): Seen {
  return [...Map.groupBy(views.flat(), ({ id }) => id).values()].map(([first]) => first);
}

function unseenByBoth(spec: TrainSpec, seenByLive: Seen): InputSelection {
  // The live version's corpora count too, so that a model which forgets them loses.
  if (!spec.validation) {
    return { corpora: unite(spec.corpora, seenByLive), below: HELD_OUT_BELOW, notTrainedIn: [] };
  }
  const notTrainedIn = [...spec.corpora, ...spec.base?.seen ?? [], ...seenByLive];
  return { corpora: spec.validation, below: INPUT_HASHES, notTrainedIn };
}

export function gateStage(
  database: Database,
  task: Task,
  model: string,
  spec: TrainSpec,
  cost: number,
): Stage {
  return {
    name: "gate",
    cost,
    workers: 1,
    // So that it notices when another version goes live.
    alwaysCold: true,
    async open([{ config, tensors }], _worker, step) {
      const underway = step ? config as Underway : undefined;
      const candidate: ModelData = { config: underway ? underway.model : config, tensors };
      const live = await findVersion(database.sql, model);
      const rival = live?.version ?? null;
      // After a rollback or a promotion, the comparison starts again.
      const board = underway?.gate.rival === rival ? underway.gate.board : emptyScoreboard();

      const { evaluation } = await trainingOf(task);
      const predictors = [await task.load(candidate)];
      const close = () => predictors.forEach((predictor) => predictor.close());
      try {
        if (live) predictors.push(await task.load(await readSnapshot(database, live.snapshotId)));
      } catch (error) {
        close();
        throw error;
      }
      const selection = unseenByBoth(spec, live?.seen ?? []);
      const contest = { selection, maxInputs: MAX_INPUTS, evaluation, predictors };
      let done = false;
      return {
        async step() {
          const report = await scoreNext(database.sql, contest, board);
          if (!(done = report.done)) return report;
          const [own, theirs] = board.tallies.map((tally) => evaluation.score(tally));
          const metrics: Metrics = { ...own, held_out_inputs: board.inputs };
          if (live) metrics.live_version = live.version;
          if (theirs) metrics[`live_${evaluation.headline}`] = theirs[evaluation.headline];
          return { ...report, metrics };
        },
        save() {
          const wrapped: Underway = { gate: { board, rival }, model: candidate.config };
          return Promise.resolve(done ? candidate : { config: wrapped, tensors });
        },
        close,
      };
    },
  };
}

/** Decides from the gate's metrics, given the version that is live at the moment of commit. */
export function verdict(
  promote: Promotion,
  headline: string,
  metrics: Metrics,
  live: number | null,
): { promoted: boolean; reason: string } {
  const refuse = (reason: string) => ({ promoted: false, reason });
  if (promote !== "gate") {
    return { promoted: promote === "always", reason: `promote is ${promote}` };
  }
  if (live === null) return { promoted: true, reason: "no version was live" };
  if (live !== metrics.live_version) return refuse("the live version changed while it was scored");
  if (!metrics.held_out_inputs) return refuse("there are no held-out examples to compare on");
  const [own, theirs] = [metrics[headline], metrics[`live_${headline}`]];
  return {
    promoted: own >= theirs,
    reason: `${headline} is ${own?.toPrecision(4)} against ${theirs?.toPrecision(4)} for ` +
      `version ${live}, on ${metrics.held_out_inputs} held-out inputs`,
  };
}
