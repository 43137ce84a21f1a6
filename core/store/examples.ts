/** The reads that jobs make. Each is an index lookup, whose cost ignores the size of the corpus. */
import { and, not, or, type SQL, sql } from "drizzle-orm";
import type { Sql } from "./database.ts";
import { examples } from "./schema.ts";
import { idAt, type Stretch } from "./stretches.ts";
import type { FrozenCorpus } from "./types.ts";

export const INPUT_HASHES = 2 ** 48;
/** One input in twenty is held out, in every corpus alike, and no job ever trains on it. */
export const HELD_OUT_BELOW = Math.floor(INPUT_HASHES / 20);

const ERASED_RUNS = { shortest: 10, most: 100 };

/** A row's body in a corpus that ended at `lastId`, to which later corrections are unknown. */
export const bodyAsOf = (lastId: number) =>
  sql<unknown>`coalesce(body, case when replaced_by > ${lastId} then former end)`;

/** A row's body as a job sees it, or as it is now if the job did not freeze that corpus. */
function bodyIn(frozen: FrozenCorpus[], corpusId: number): SQL {
  const corpus = frozen.find(({ id }) => id === corpusId);
  return corpus ? bodyAsOf(idAt(corpus)) : sql`body`;
}

/** The examples by ordinal; deleted ones are missing. */
export async function examplesAt(
  db: Sql,
  corpus: FrozenCorpus,
  heldOut: boolean,
  ordinals: number[],
): Promise<Map<number, unknown>> {
  const wanted = ordinals.every((ordinal, index) => ordinal === ordinals[0] + index)
    ? sql`between ${ordinals[0]} and ${ordinals.at(-1)}`
    : sql`= any(${sql.param(ordinals)})`;
  const body = bodyAsOf(idAt(corpus));
  // One row of JSON is much cheaper to send and parse than thousands of rows.
  const { rows: [found] } = await db.execute<{ ordinals: number[]; bodies: unknown[] }>(sql`
    select json_agg(ordinal) as ordinals, json_agg(${body}) as bodies from ${examples}
    where corpus_id = ${corpus.id} and held_out = ${heldOut} and ordinal ${wanted}
      and ${body} is not null`);
  return new Map(found.ordinals?.map((ordinal, index) => [ordinal, found.bodies[index]]));
}

const isWithin = ({ id, from, to }: Stretch, frozen: FrozenCorpus[]) =>
  sql`corpus_id = ${id} and id between ${idAt(from) + 1} and ${idAt(to)}
    and ${bodyIn(frozen, id)} is not null`;

/** How many examples the stretches still have, counting no further than `limit`. */
export async function countExamples(
  db: Sql,
  stretches: Stretch[],
  limit: number,
  frozen: FrozenCorpus[] = [],
): Promise<number> {
  let count = 0;
  for (const stretch of stretches) {
    const some = db.select({ id: examples.id }).from(examples).where(isWithin(stretch, frozen))
      .limit(limit - count);
    if (count < limit) count += await db.$count(some.as("found"));
  }
  return count;
}

/** The longest runs of deleted examples. A job that drew from them would get short batches. */
export async function erasedStretches(db: Sql, corpus: FrozenCorpus): Promise<Stretch[]> {
  const { rows } = await db.execute<Record<"before" | "count" | "start" | "train", number>>(sql`
    select min(id) - 1 as before, count(*)::integer as count,
      min(ordinal) filter (where not held_out) as start,
      count(*) filter (where not held_out)::integer as train
    from (
      select id, held_out, ordinal, id - row_number() over (order by id) as run from ${examples}
      where corpus_id = ${corpus.id} and id <= ${idAt(corpus)} and body is null
    ) erased
    group by run having count(*) filter (where not held_out) >= ${ERASED_RUNS.shortest}
    order by count desc, before limit ${ERASED_RUNS.most}`);
  return rows.map(({ before, count, start, train }) => ({
    ...{ id: corpus.id, name: corpus.name },
    from: { train: start, heldOut: before - start },
    to: { train: start + train, heldOut: before + count - start - train },
  }));
}

export interface InputSelection {
  stretches: Stretch[];
  /** The range of input hashes: under `HELD_OUT_BELOW` is the held-out split. */
  from: number;
  below: number;
  /** Inputs in the training split of any of these are left out. */
  notTrainedIn: FrozenCorpus[];
  /** Whether to take only, or to leave out, the inputs that these corpora had and have lost. */
  erased?: { from: FrozenCorpus[]; only: boolean };
  /** The job's own corpora, which are read without the corrections made since. */
  frozen: FrozenCorpus[];
}

/** The next `count` inputs in the order of their hashes, each with all of its examples. */
export async function nextInputs(
  db: Sql,
  { stretches, from, below, notTrainedIn, erased, frozen }: InputSelection,
  after: number,
  count: number,
): Promise<{ inputHash: number; examples: unknown[] }[]> {
  const isIn = ({ id, train }: FrozenCorpus, condition = sql`true`) =>
    sql`exists (
      select from ${examples} trained where trained.corpus_id = ${id}
        and trained.input_hash = candidate.input_hash
        and not trained.held_out and trained.ordinal < ${train} and ${condition})`;
  const wasErased = erased?.from.map((each) => isIn(each, sql`${bodyIn(frozen, each.id)} is null`));
  const conditions = erased?.only
    ? [or(...wasErased!) ?? sql`false`]
    : [...notTrainedIn.map((each) => isIn(each)), ...wasErased ?? []].map(not);
  const found = new Map<number, unknown[]>();
  for (const stretch of stretches) {
    const { rows } = await db.execute<{ input_hash: string; bodies: unknown[] }>(sql`
      select input_hash, json_agg(${bodyIn(frozen, stretch.id)} order by id) as bodies
      from ${examples} candidate
      where ${isWithin(stretch, frozen)} and input_hash > ${Math.max(after, from - 1)}
        and input_hash < ${below} and ${and(...conditions) ?? sql`true`}
      group by input_hash order by input_hash limit ${count}`);
    for (const row of rows) {
      const inputHash = Number(row.input_hash);
      found.set(inputHash, (found.get(inputHash) ?? []).concat(row.bodies));
    }
  }
  return [...found].sort(([a], [b]) => a - b).slice(0, count)
    .map(([inputHash, examples]) => ({ inputHash, examples }));
}
