/** Checks a request, freezes what it names, and queues the job's first slice. */
import { InvalidFields } from "../models/errors.ts";
import { type Corpus, findCorpus, freeze, getCorpus, totalOf } from "../store/corpora.ts";
import type { Sql } from "../store/database.ts";
import { sourcesOf } from "../store/derived.ts";
import { Conflict } from "../store/errors.ts";
import { erasedStretches } from "../store/examples.ts";
import { insertJob, type Job, type Need } from "../store/jobs.ts";
import {
  checkTask,
  findModel,
  findVersion,
  getVersion,
  lockModel,
  referenceOf,
} from "../store/models.ts";
import { leavingOut, type Stretch, stretchesOf } from "../store/stretches.ts";
import type { DeriveSpec, EvaluateSpec, TrainSpec } from "../store/types.ts";
import { checkKind } from "../store/upload.ts";
import type { ImportOptions, ImportRequest } from "../models/pretrained/request.ts";
import {
  builtInModel,
  InputError,
  loadTask,
  requireFreeName,
  type Task,
  trainingOf,
} from "../tasks/task.ts";
import { enterStage } from "./commit.ts";
import { loadMaker } from "./derive.ts";
import { freezeLibrary } from "./library.ts";
import { planOf } from "./plan.ts";
import type { DeriveRequest, EvaluateRequest, TrainRequest } from "./requests.ts";
import type { Workshop } from "./stage.ts";

async function queueJob(
  workshop: Workshop,
  tx: Sql,
  values: Pick<Job, "task" | "model" | "spec"> & { schedule?: string },
  needs: Need[],
): Promise<Job> {
  const plan = await planOf(workshop, values);
  const job = await insertJob(tx, { ...values, phase: plan.stages[0].name }, needs);
  await enterStage(workshop.queue, tx, job.id, plan, 0, []);
  return job;
}

/** The part of checking a request that needs no database, and that may load a task's code. */
async function checkTraining({ tasks }: Workshop, request: TrainRequest) {
  const task = await loadTask(tasks, request.task);
  requireFreeName(task, request.model);
  const { workers, replay, ...own } = request.options;
  const { data: options, error } = (await trainingOf(task)).options.safeParse(own);
  if (error) throw new InvalidFields(error, ["options"]);

  const corpora = request.corpora.map((each) =>
    typeof each === "string" ? { name: each, weight: 1 } : each
  );
  const validation = [...new Set([request.validation ?? []].flat())];
  const names = [...corpora.map(({ name }) => name), ...validation];
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new InputError(`corpora: ${repeated} is named twice, or also as validation`);
  return { task, options, given: Object.keys(own), workers, replay, corpora, validation };
}

export async function corpusFor(tx: Sql, task: Task, name: string): Promise<Corpus> {
  const corpus = await getCorpus(tx, name);
  const { corpusKinds } = await trainingOf(task);
  if (!corpusKinds.includes(corpus.kind)) {
    const kinds = corpusKinds.join(" or ");
    throw new InputError(`Corpus ${name} is of kind ${corpus.kind}; ${task.name} takes ${kinds}.`);
  }
  return corpus;
}

async function filledCorpusFor(tx: Sql, task: Task, name: string): Promise<Corpus> {
  const corpus = await corpusFor(tx, task, name);
  if (!totalOf(corpus)) throw new Conflict(`Corpus ${name} has no examples.`);
  return corpus;
}

/** Adds the version to `needs`. What it has seen counts only for its own task. */
async function baseFor(db: Sql, reference: string, task: string, fit: string[], needs: Need[]) {
  const base = await getVersion(db, reference);
  if (!fit.includes(base.task)) {
    throw new InputError(`base: ${base.name} is for ${base.task}, not ${fit.join(" or ")}`);
  }
  needs.push({ versionId: base.id });
  const seen = base.task === task ? base.seen : [];
  return { reference: referenceOf(base), snapshotId: base.snapshotId, seen };
}

/** Refuses a request that could not run, however many examples its corpora came to have. */
export async function checkRunnable(workshop: Workshop, request: TrainRequest): Promise<void> {
  const { sql } = workshop.database;
  const { task, corpora, validation } = await checkTraining(workshop, request);
  for (const { name } of corpora) await corpusFor(sql, task, name);
  for (const name of validation) checkValidation(await corpusFor(sql, task, name));
  const model = await findModel(sql, request.model);
  if (model) checkTask(model, task.name);
  if (request.base) await baseOf(sql, request.base, task, []);
}

function checkValidation({ name, synthetic }: Corpus): void {
  if (synthetic) throw new InputError(`validation: ${name} holds synthetic examples`);
}

async function baseOf(db: Sql, reference: string, task: Task, needs: Need[]) {
  const { baseTasks = [] } = await trainingOf(task);
  return await baseFor(db, reference, task.name, [task.name, ...baseTasks], needs);
}

export async function submitTraining(workshop: Workshop, request: TrainRequest): Promise<Job> {
  await checkTraining(workshop, request);
  return await workshop.database.transaction((tx) => queueTraining(workshop, tx, request));
}

export async function queueTraining(
  workshop: Workshop,
  tx: Sql,
  request: TrainRequest,
  { schedule, setAside = [] }: { schedule?: string; setAside?: Stretch[] } = {},
): Promise<Job> {
  const { task, corpora, validation, ...settings } = await checkTraining(workshop, request);
  const { seed, promote } = request;
  const spec: TrainSpec = { format: 1, kind: "train", corpora: [], seed, promote, ...settings };
  const variedBy = new Map<number, string>();
  for (const { name, weight } of corpora) {
    const corpus = await filledCorpusFor(tx, task, name);
    const erased = corpus.deleted ? await erasedStretches(tx, corpus) : [];
    spec.corpora.push({ ...leavingOut(freeze(corpus), [...setAside, ...erased]), weight });
    if (corpus.synthetic) (await sourcesOf(tx, name)).forEach((id) => variedBy.set(id, name));
  }
  for (const name of validation) {
    const corpus = await filledCorpusFor(tx, task, name);
    checkValidation(corpus);
    if (variedBy.has(corpus.id)) {
      throw new InputError(`validation: ${variedBy.get(corpus.id)} holds variants of ${name}`);
    }
    (spec.validation ??= []).push(freeze(corpus));
  }
  if (!stretchesOf(spec.corpora).some(({ from, to }) => to.train > from.train)) {
    throw new Conflict("Every example is held out for validation; upload more to train on.");
  }

  const needs: Need[] = [...spec.corpora, ...spec.validation ?? []]
    .map(({ id }) => ({ corpusId: id }));
  const { defaultBase, borrows } = await trainingOf(task);
  const models = borrows?.(settings.options);
  if (models) spec.library = await freezeLibrary(tx, { models, kinds: [] }, needs);
  const usual = defaultBase?.(settings.options, settings.given);
  const base = request.base ?? (usual && await findVersion(tx, usual) && usual);
  if (base) spec.base = await baseOf(tx, base, task, needs);
  needs.push({ modelId: (await lockModel(tx, request.model, task.name)).id });
  const values = { task: task.name, model: request.model, spec, schedule };
  return await queueJob(workshop, tx, values, needs);
}

/** An imported model is scored by the task that serves it as it is, and takes this kind of corpus. */
async function scorerOf(all: Task[], own: Task, { kind }: Corpus): Promise<Task> {
  for (const task of all.filter(({ modelTasks }) => modelTasks?.includes(own.name))) {
    if ((await task.training?.())?.corpusKinds.includes(kind)) return task;
  }
  return own;
}

export async function submitEvaluation(
  workshop: Workshop,
  reference: string,
  request: EvaluateRequest,
): Promise<Job> {
  const { database, tasks } = workshop;
  const all = await Promise.all(Object.values(tasks).map((load) => load()));
  const owner = all.find((task) => builtInModel(task, reference));
  const version = owner ? undefined : await getVersion(database.sql, reference);
  const task = owner ??
    await scorerOf(
      all,
      await loadTask(tasks, version!.task),
      await getCorpus(database.sql, request.corpus),
    );
  const corpus = freeze(await filledCorpusFor(database.sql, task, request.corpus));
  const spec: EvaluateSpec = {
    format: 1,
    kind: "evaluate",
    corpus,
    heldOutOnly: request.split === "validation",
    snapshotId: version?.snapshotId,
  };
  const values = { task: task.name, model: version ? referenceOf(version) : reference, spec };
  const needs = [{ corpusId: corpus.id, versionId: version?.id }];
  return await database.transaction((tx) => queueJob(workshop, tx, values, needs));
}

export async function submitDerivation(
  workshop: Workshop,
  target: string,
  { method, corpora: names, base, seed, options: given }: DeriveRequest,
): Promise<Job> {
  const { sql } = workshop.database;
  const maker = await loadMaker(workshop, method);
  const { data: options, error } = maker.options.safeParse(given);
  if (error) throw new InvalidFields(error, ["options"]);
  if (!base !== !maker.baseTasks) {
    const models = maker.baseTasks ? `a model for ${maker.baseTasks.join(" or ")}` : "no model";
    throw new InputError(`base: ${method} takes ${models}`);
  }
  const sources = await Promise.all([...new Set(names)].map((name) => getCorpus(sql, name)));
  const corpusKind = maker.kindOf(sources.map(({ kind }) => kind), options);
  checkKind(await findCorpus(sql, target), corpusKind);

  const corpora = sources.map((corpus) => ({ ...freeze(corpus), kind: corpus.kind }));
  const spec: DeriveSpec = { format: 1, kind: "derive", corpora, corpusKind, seed, options };
  const needs: Need[] = corpora.map(({ id }) => ({ corpusId: id }));
  if (base) spec.base = await baseFor(sql, base, method, maker.baseTasks!, needs);
  if (maker.library) spec.library = await freezeLibrary(sql, maker.library(options), needs);
  const values = { task: method, model: target, spec };
  return await workshop.database.transaction((tx) => queueJob(workshop, tx, values, needs));
}

export async function submitImport(workshop: Workshop, model: string, request: ImportRequest) {
  const { task, options } = await (await import("../models/pretrained/import.ts")).inspectHub(
    request,
  );
  return await workshop.database.transaction((tx) =>
    queueImport(workshop, tx, model, task, options)
  );
}

export async function queueImport(
  workshop: Workshop,
  tx: Sql,
  model: string,
  task: string,
  options: ImportOptions,
): Promise<Job> {
  const corpora = [];
  for (const name of new Set(options.corpora)) corpora.push(freeze(await getCorpus(tx, name)));
  const needs: Need[] = corpora.map(({ id }) => ({ corpusId: id }));
  needs.push({ modelId: (await lockModel(tx, model, task)).id });
  const spec = { format: 1, kind: "import", options, corpora } as const;
  return await queueJob(workshop, tx, { task, model, spec }, needs);
}
