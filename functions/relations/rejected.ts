/** What a relation classifier's instance selector left out of a corpus. Nothing is stored. */
import { z } from "zod";
import { modelReferenceSchema, nameSchema } from "../../core/formats/names.ts";
import type { RelationsExample } from "../../core/formats/relations/example.ts";
import { scanExamples } from "../../core/store/browsing.ts";
import { getCorpus } from "../../core/store/corpora.ts";
import { getVersion } from "../../core/store/models.ts";
import { readSnapshot } from "../../core/store/snapshots.ts";
import { instanceAt } from "../../core/tasks/classify-relation/instances.ts";
import { readVerdicts, SELECTED } from "../../core/tasks/classify-relation/selection/verdicts.ts";
import { InputError } from "../../core/tasks/task.ts";
import { pageOf, pageQuery, serialSchema } from "../_shared/paging.ts";
import { type App, route } from "../_shared/route.ts";
import type { Runtime } from "../_shared/runtime.ts";

export function rejectedRoute(app: App, { database }: Runtime): void {
  const { sql } = database;
  route(app, {
    on: "GET /v1/classify-relation/rejected",
    summary: "List the sentences of a corpus that a classifier's selector rejected",
    query: pageQuery(serialSchema).extend({ model: modelReferenceSchema, corpus: nameSchema }),
    result: pageOf(z.object({ id: z.int(), example: z.unknown() })).extend({
      judged: z.int().describe("The pairs with a verdict, among those read for this page."),
    }),
  }, async ({ query: { model, corpus: name, after, limit } }, c) => {
    const [version, corpus] = [await getVersion(sql, model), await getCorpus(sql, name)];
    if (corpus.kind !== "relations") {
      throw new InputError(`corpus: ${name} is of kind ${corpus.kind}, not relations`);
    }
    const stored = await readSnapshot(database, version.snapshotId);
    if (!stored.tensors.verdicts) throw new InputError("model: it was trained without a selector");
    const scoreOf = await readVerdicts(stored);

    const data = [];
    let judged = 0;
    for await (const rows of scanExamples(sql, corpus, after)) {
      c.req.raw.signal.throwIfAborted();
      for (const { id, body } of rows) {
        const example = body as RelationsExample;
        const scored = example.relations
          .map((relation, at) => ({ ...relation, score: scoreOf(instanceAt(example, at)) }));
        const relations = scored.filter(({ score = 1 }) => score < SELECTED);
        if (relations.length && data.length === limit) return { data, has_more: true, judged };
        if (relations.length) data.push({ id, example: { ...example, relations } });
        judged += scored.filter(({ score }) => score !== undefined).length;
      }
    }
    return { data, has_more: false, judged };
  });
}
