/** The last stage of training: the new version and the live one are marked on the same examples. */
import type { ModelData } from "../../formats/model.ts";
import { wilson } from "../../metrics/interval.ts";
import type { Mark } from "../../metrics/marks.ts";
import { sumTallies } from "../../metrics/tally.ts";
import type { Metrics, StepReport } from "../../models/phase.ts";
import type { Database } from "../../store/database.ts";
import { nextInputs } from "../../store/examples.ts";
import { findModel, findVersion, probesOf } from "../../store/models.ts";
import { readSnapshot } from "../../store/snapshots.ts";
import { type Stretch, stretchesOf } from "../../store/stretches.ts";
import type { TrainSpec } from "../../store/types.ts";
import { type Evaluation, type Task, trainingOf } from "../../tasks/task.ts";
import type { Stage } from "../stage.ts";
import { type Evidence, findingsOf, pool, type Source } from "./evidence.ts";
import { batchesOf, selectionsOf } from "./sources.ts";
import { type Batch, judge } from "./verdict.ts";

const SOURCES = [
  "validation",
  "held",
  "newHeld",
  "probes",
  "trained",
  "corrected",
  "earlier",
  "latest",
] as const;
/** Of each source: so many inputs, or as many as so many steps take, within these bounds. */
const MAX_STEPS = 32;
const MAX_INPUTS = { unseen: 500, least: 200, most: 2_000 };

/** What the gate's last step reports. */
export interface GateReport extends StepReport {
  /** The version that was live, if any. */
  rival: number | null;
  passed: boolean;
  reason: string;
  blamed: Stretch[];
}

interface Board {
  rival: number | null;
  batches: Record<Batch, Stretch[]>;
  /** The index of the source in hand, and the hash of its last input that was marked. */
  source: number;
  after: number;
  evidence: Evidence;
  /** The hash at which the sample of training examples stopped, if it is not all of them. */
  sampledTo?: number;
  /** The inputs that the version's scores are on, and each model's tally of them. */
  scored: number;
  tallies: Metrics[];
}

/** Between slices, the model's own config is wrapped in this. */
interface Underway {
  gate: Partial<Board>;
  model: unknown;
}

const rowsOf = (stretches: Stretch[]) =>
  stretches.reduce((sum, { from, to }) => sum + to.train - from.train, 0);

/** The scores on unseen inputs, each time with their count and the headline's interval. */
function scoresOf(evaluation: Evaluation<unknown, unknown, unknown>, { scored, tallies }: Board) {
  const metrics: Metrics = { held_out_inputs: scored };
  if (!scored) return { metrics, summary: "no input is held out, so it has no score" };
  const { headline, scale = 1 } = evaluation;
  const [own, theirs] = tallies.map((tally) => evaluation.score(tally));
  const shown = (value: number) => Number(value.toPrecision(3));
  let summary = `${headline} is ${shown(own[headline])} on ${scored} held-out inputs`;
  if (scale) {
    const [low, high] = wilson(scored * own[headline] / scale, scored).map((end) => end * scale);
    Object.assign(metrics, { [`${headline}_low`]: low, [`${headline}_high`]: high });
    summary += ` (95% interval ${shown(low)} to ${shown(high)})`;
  }
  if (theirs) metrics[`live_${headline}`] = theirs[headline];
  return { metrics: { ...metrics, ...own }, summary };
}

export function gateStage(
  database: Database,
  task: Task,
  model: string,
  spec: TrainSpec,
  cost: number,
): Stage {
  const { sql } = database;
  return {
    name: "gate",
    cost,
    workers: 1,
    // So that it notices when another version goes live.
    alwaysCold: true,
    async open([{ config, tensors }], _worker, step) {
      const underway = step ? config as Underway : undefined;
      const candidate: ModelData = { config: underway ? underway.model : config, tensors };
      const live = await findVersion(sql, model);
      const [rival, seen] = [live?.version ?? null, live?.seen ?? []];
      // After a rollback or a promotion, the comparison starts again.
      const board: Board = {
        ...{ rival, source: 0, after: -1, evidence: {}, scored: 0, tallies: [] },
        batches: batchesOf(spec, seen, (await findModel(sql, model))?.tried ?? []),
        ...underway?.gate.rival === rival && underway.gate,
      };
      const [selections, probes] = [
        selectionsOf(spec, seen, board.batches),
        await probesOf(sql, live),
      ];

      const { evaluation } = await trainingOf(task);
      const { inputsPerStep = 2 } = evaluation;
      const predictors = [await task.load(candidate)];
      const close = () => predictors.forEach((predictor) => predictor.close());
      try {
        if (live) predictors.push(await task.load(await readSnapshot(database, live.snapshotId)));
      } catch (error) {
        close();
        throw error;
      }

      const isScored = (source: Source) =>
        spec.validation ? source === "validation" : source === "held" || source === "newHeld";
      const isJudged = live && spec.promote === "gate";
      const { unseen, least, most } = MAX_INPUTS;
      const limitOf = (source: Source) =>
        isScored(source) || source === "probes" && isJudged
          ? Math.max(unseen, probes.length)
          : isJudged
          ? Math.min(most, Math.max(least, MAX_STEPS * inputsPerStep))
          : 0;

      function nextOf(source: Source) {
        const { after } = board;
        if (source === "probes") {
          return probes.slice(after + 1, after + 1 + inputsPerStep)
            .map((probe, index) => ({ inputHash: after + 1 + index, examples: [probe] }));
        }
        // Corrections are counted against the examples that stand, so both are sampled alike.
        const below = source === "corrected" && board.sampledTo || selections[source].below;
        return nextInputs(sql, { ...selections[source], below }, after, inputsPerStep);
      }

      /** Marks a few more inputs of a source, and tells whether there were any. */
      async function advance(source: Source): Promise<boolean> {
        if (pool(board.evidence[source]).inputs >= limitOf(source)) {
          if (source === "trained") board.sampledTo = board.after;
          return false;
        }
        const inputs = await nextOf(source);
        if (!inputs.length) return false;
        const examples = inputs.flatMap((input) => input.examples);
        const marks: Mark[][] = [[], []];
        for (const [index, predictor] of predictors.entries()) {
          const tally = await evaluation.tally(predictor, examples, marks[index]);
          if (!isScored(source)) continue;
          board.tallies[index] = sumTallies([board.tallies[index] ?? {}, tally]);
        }
        if (isScored(source)) board.scored += inputs.length;
        const { probes, held, trained } = board.evidence;
        const known = source === "earlier" || source === "latest"
          ? pool(probes, held, trained)
          : undefined;
        const findings = findingsOf(inputs.length, marks[0], marks[1], known);
        board.evidence[source] = pool(board.evidence[source], findings);
        board.after = inputs.at(-1)!.inputHash;
        return true;
      }

      function conclude(): GateReport {
        const { metrics, summary } = scoresOf(evaluation, board);
        const rows = {
          known: rowsOf(stretchesOf(seen)),
          earlier: rowsOf(board.batches.earlier),
          latest: rowsOf(board.batches.latest),
        };
        const { passed, reason, blamed = [] } = spec.promote !== "gate"
          ? { passed: spec.promote === "always", reason: `promote is ${spec.promote}` }
          : live
          ? judge(board.evidence, live.version, rows, evaluation.tolerance)
          : { passed: true, reason: "no version was live" };
        if (live) metrics.live_version = live.version;
        return {
          ...{ done: true, progress: 1, metrics, rival, passed },
          reason: passed ? `${reason}; ${summary}` : reason,
          blamed: blamed.flatMap((batch) => board.batches[batch]),
        };
      }

      const isDone = () => board.source === SOURCES.length;
      return {
        async step() {
          while (!isDone() && !await advance(SOURCES[board.source])) {
            Object.assign(board, { source: board.source + 1, after: -1 });
          }
          return isDone() ? conclude() : { done: false, progress: board.source / SOURCES.length };
        },
        save() {
          const wrapped: Underway = { gate: board, model: candidate.config };
          return Promise.resolve(isDone() ? candidate : { config: wrapped, tensors });
        },
        close,
      };
    },
  };
}
