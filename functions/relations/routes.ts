import { z } from "zod";
import { modelReferenceSchema, nameSchema } from "../../core/formats/names.ts";
import type { RelationsExample } from "../../core/formats/relations/example.ts";
import { listExamples } from "../../core/store/browsing.ts";
import { getCorpus } from "../../core/store/corpora.ts";
import type { Database } from "../../core/store/database.ts";
import { getVersion } from "../../core/store/models.ts";
import { readSnapshot } from "../../core/store/snapshots.ts";
import { signaturesOf } from "../../core/models/relations/facts.ts";
import { proposeRules } from "../../core/tasks/extract-relations/rules/propose.ts";
import { InputError } from "../../core/tasks/task.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";

const PAGE = 500;
/** A request must be quick. A training job proposes from every example. */
const MAX_EXAMPLES = 50_000;

async function proposedFrom({ sql }: Database, name: string) {
  const corpus = await getCorpus(sql, name);
  if (corpus.kind !== "relations") {
    throw new InputError(`corpus: ${name} is of kind ${corpus.kind}, not relations`);
  }
  const counts = new Map<string, number>();
  let [after, examples_read] = [0, 0];
  while (examples_read < MAX_EXAMPLES) {
    const rows = await listExamples(sql, corpus, { after, limit: PAGE });
    if (rows.length === 0) break;
    for (const signature of rows.flatMap(({ body }) => signaturesOf(body as RelationsExample))) {
      counts.set(signature, (counts.get(signature) ?? 0) + 1);
    }
    [after, examples_read] = [rows.at(-1)!.id, examples_read + rows.length];
  }
  return { rules: proposeRules(counts), examples_read };
}

async function keptBy(database: Database, reference: string) {
  const { name, task, snapshotId } = await getVersion(database.sql, reference);
  if (task !== "extract-relations") {
    throw new InputError(`model: ${name} is for ${task}, and has no rules`);
  }
  const { rules } = (await readSnapshot(database, snapshotId)).config as { rules: string };
  return { rules };
}

export function ruleRoutes(app: App, { database }: Runtime): void {
  route(app, {
    on: "GET /v1/extract-relations/rules",
    summary: "Propose rules from a corpus, or show those that a model obeys",
    query: z.strictObject({
      corpus: nameSchema.optional(),
      model: modelReferenceSchema.optional(),
    }),
    result: z.object({ rules: z.string(), examples_read: z.int().optional() }),
  }, ({ query: { corpus, model } }) => {
    if (!corpus === !model) throw new InputError("Name either a corpus or a model.");
    return corpus ? proposedFrom(database, corpus) : keptBy(database, model!);
  });
}
