/** Jobs whose result is a corpus. */
import { describeIssues } from "../formats/errors.ts";
import { type CorpusKind, exampleSchemas } from "../formats/examples.ts";
import { withoutHeldOut } from "../store/derived.ts";
import { discardSnapshot, readSnapshot } from "../store/snapshots.ts";
import type { DeriveSpec } from "../store/types.ts";
import { appendStaged, hashOf, landStaged } from "../store/upload.ts";
import type { Maker, MakerContext } from "../tasks/maker.ts";
import { loadNamed } from "../tasks/task.ts";
import { withLibrary } from "./library.ts";
import type { Plan, Workshop } from "./stage.ts";
import { sourceView } from "./views.ts";

export const loadMaker = ({ makers }: Workshop, method: string): Promise<Maker> =>
  loadNamed(makers, "method", method);

export async function derivingPlan(
  workshop: Workshop,
  method: string,
  corpus: string,
  spec: DeriveSpec,
): Promise<Plan> {
  const { database } = workshop;
  const { phases, synthetic } = await loadMaker(workshop, method);
  // Examples that are made up with another seed or other options add to the earlier ones.
  const variant = synthetic && [spec.seed, spec.options, spec.base?.reference.split("@")[0]];
  const sources = spec.corpora.map(({ name }) => name).sort();
  const derivation = hashOf(JSON.stringify([method, sources, variant]));
  const target = { name: corpus, kind: spec.corpusKind, synthetic, derivation, source: method };
  const source = (kind: CorpusKind) => {
    const corpora = spec.corpora.filter((each) => each.kind === kind);
    return sourceView(database.sql, corpora, spec.seed, { heldOut: !synthetic });
  };
  return {
    stages: phases.map((phase) => ({
      name: phase.name,
      cost: phase.cost,
      workers: 1,
      async open([state]) {
        const base = spec.base && await readSnapshot(database, spec.base.snapshotId);
        const context = { options: spec.options, seed: spec.seed, base, source };
        return await withLibrary(
          database,
          spec.library,
          (library) => phase.open(state, { ...context, library } as MakerContext<unknown>),
        );
      },
    })),
    async keepEmitted(tx, jobId, emitted) {
      const examples = emitted.map((example) => {
        const { data, error } = exampleSchemas[target.kind].safeParse(example);
        if (error) throw new Error(`${method} made a bad example: ${describeIssues(error)}`);
        return data;
      });
      const guarded = synthetic ? spec.corpora.map(({ id }) => id) : [];
      const kept = await withoutHeldOut(tx, guarded, target.kind, examples);
      await appendStaged(tx, jobId, target, kept);
    },
    async finish(tx, result, _metrics, jobId) {
      await discardSnapshot(tx, result);
      return { metrics: await landStaged(tx, jobId, target) };
    },
  };
}
