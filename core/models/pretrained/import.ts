/** Bringing a pretrained model in: from the hub as a job, or from a folder in one go. */
import { setTimeout as sleep } from "node:timers/promises";
import { type ModelData, storedTensor, type StoredTensors } from "../../formats/model.ts";
import { InputError } from "../errors.ts";
import { singleStep } from "../fit/single-step.ts";
import type { Phase, Stepper } from "../phase.ts";
import { describe, weightParts } from "./convert.ts";
import { filling, quantisePhase, runThrough } from "./filling.ts";
import { folderRepository } from "./folder.ts";
import { findConversion, hubRepository, pinRevision, RateLimited } from "./hub.ts";
import { taskOf } from "./model.ts";
import { pruneFor, prunePhase } from "./prune.ts";
import type { Conversion, ImportOptions, ImportRequest } from "./request.ts";

async function describeHub(options: ImportOptions): Promise<ModelData> {
  const { source, revision } = options;
  return describe(await hubRepository(source, revision), options, { source, revision });
}

/** The commit that was asked for or, if that has no safetensors, the hub's own conversion of it. */
async function commitFor({ source, revision = "main" }: ImportRequest): Promise<string> {
  const commit = await pinRevision(source, revision);
  const files = await hubRepository(source, commit);
  if (files.has("model.safetensors") || files.has("model.safetensors.index.json")) return commit;
  const conversion = await findConversion(source, commit);
  if (!conversion || conversion.commit) return conversion?.commit ?? commit;
  throw new InputError(
    `source: ${source}@${revision} has no safetensors. The hub has converted another of its ` +
      `commits; to import that one, set revision to ${conversion.ref}.`,
  );
}

/** Pins the revision, and refuses at once a model that an import would fail on. */
export async function inspectHub(
  request: ImportRequest,
): Promise<{ task: string; options: ImportOptions }> {
  const options = { ...request, revision: await commitFor(request) };
  return { task: taskOf(await describeHub(options)), options };
}

async function download(parts: StoredTensors): Promise<StoredTensors> {
  const entries = Object.entries(parts).map(async (
    [key, part],
  ) => [key, storedTensor(part.dtype, part.shape, await part.read())]);
  return Object.fromEntries(await Promise.all(entries));
}

const IDLE_STEP_MS = 1_000;

/** Waits out the hub's rate limit in steps that do nothing, so the job can still be stopped or moved. */
function patient(phase: Phase<unknown, ImportOptions>): Phase<unknown, ImportOptions> {
  return {
    ...phase,
    open(state, context) {
      let stepper: Stepper | undefined;
      let progress = 0;
      return Promise.resolve({
        async step(step) {
          try {
            stepper ??= await phase.open(state, context);
            const report = await stepper.step(step);
            progress = report.progress;
            return report;
          } catch (error) {
            if (!(error instanceof RateLimited)) throw error;
            await sleep(IDLE_STEP_MS);
            return { done: false, progress };
          }
        },
        save: () => stepper?.save() ?? Promise.resolve(state),
        close: () => stepper?.close(),
      });
    },
  };
}

export const importPhases: Phase<unknown, ImportOptions>[] = [
  patient(singleStep("describe", (_, { options }) => describeHub(options))),
  patient({
    name: "download",
    cost: 3,
    async open(model, { options: { source, revision } }) {
      return filling(
        model,
        await weightParts(await hubRepository(source, revision), model),
        download,
      );
    },
  }),
  prunePhase,
  quantisePhase,
];

/** The original weights stay on disk until they are read. */
export async function importFolder(
  folder: string,
  conversion: Conversion = {},
): Promise<ModelData & { task: string }> {
  const repository = await folderRepository(folder);
  const model = await describe(repository, conversion);
  Object.assign(model.tensors, await weightParts(repository, model));
  const pruned = await pruneFor(model, conversion.languages);
  return { task: taskOf(model), ...await runThrough(quantisePhase, pruned) };
}
