/** Bringing a pretrained model in: from the hub as a job, or from a folder in one go. */
import { type ModelData, storedTensor, type StoredTensors } from "../../formats/model.ts";
import { singleStep } from "../fit/single-step.ts";
import type { Phase } from "../phase.ts";
import { describe, weightParts } from "./convert.ts";
import { filling, quantisePhase, runThrough } from "./filling.ts";
import { folderRepository } from "./folder.ts";
import { hubRepository, pinRevision } from "./hub.ts";
import { settingsOf, taskOf } from "./model.ts";
import { pruneFor, prunePhase } from "./prune.ts";
import type { Conversion, ImportOptions, ImportRequest } from "./request.ts";

async function describeHub(options: ImportOptions): Promise<ModelData> {
  const { source, revision } = options;
  return describe(await hubRepository(source, revision), options, { source, revision });
}

/** Pins the revision, and refuses at once a model that an import would fail on. */
export async function inspectHub(
  request: ImportRequest,
): Promise<{ task: string; options: ImportOptions }> {
  const options = {
    ...request,
    revision: await pinRevision(request.source, request.revision ?? "main"),
  };
  return { task: taskOf(settingsOf(await describeHub(options))), options };
}

async function download(parts: StoredTensors): Promise<StoredTensors> {
  const entries = Object.entries(parts).map(async (
    [key, part],
  ) => [key, storedTensor(part.dtype, part.shape, await part.read())]);
  return Object.fromEntries(await Promise.all(entries));
}

export const importPhases: Phase<unknown, ImportOptions>[] = [
  singleStep("describe", (_, { options }) => describeHub(options)),
  {
    name: "download",
    cost: 3,
    async open(model, { options: { source, revision } }) {
      return filling(
        model,
        await weightParts(await hubRepository(source, revision), model),
        download,
      );
    },
  },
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
  return { task: taskOf(settingsOf(model)), ...await runThrough(quantisePhase, pruned) };
}
