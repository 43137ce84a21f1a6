/** A backup of format 1 has no checksum, so it is held to the hashes and counts that its rows carry. */
import { createHash } from "node:crypto";
import { sql } from "drizzle-orm";
import { UnreadableFile } from "../formats/errors.ts";
import type { Sql } from "./database.ts";
import * as schema from "./schema.ts";

const { chunks, corpora, events, examples, jobs, models, snapshotChunks, snapshots, versions } =
  schema;

export const damaged = (cause: string) => new UnreadableFile(`The backup is damaged: ${cause}.`);

/** Takes a line's rows, of examples or of staged ones. */
export function checkExamples(rows: { hash: string; body: unknown }[], line: number): void {
  for (const { hash, body } of rows) {
    if (body === null) continue;
    const found = createHash("sha256").update(JSON.stringify(body).normalize()).digest("hex");
    if (!found.startsWith(hash.replaceAll("-", ""))) {
      throw damaged(`an example on line ${line} does not match its hash`);
    }
  }
}

/** Each selects what is wrong, in words. */
const FAULTS = [
  sql`select format('corpus %s has %s of its %s examples', name, found, train + held_out) as cause
    from ${corpora} corpus, lateral (
      select count(*) as found from ${examples}
      where corpus_id = corpus.id and id <= corpus.train + corpus.held_out) counted
    where found <> train + held_out`,
  sql`select format('job %s has %s of its %s events', id, found, event_count) as cause
    from ${jobs} job, lateral (
      select count(*) as found from ${events} where job_id = job.id) counted
    where found <> event_count`,
  sql`select format('model %s lacks its live version, %s', name, live) as cause from ${models} model
    where live is not null
      and not exists (select from ${versions} where model_id = model.id and version = model.live)`,
  sql`select format('chunk %s of a model does not match its hash', chunk.sha256) as cause
    from ${chunks} chunk where encode(sha256(bytes), 'hex') <> chunk.sha256`,
  sql`select format('chunk %s of a model is missing', hash) as cause from (
      select id, found[1] as hash
      from ${snapshots}, regexp_matches(manifest::text, '"([0-9a-f]{64})"', 'g') found
      except select snapshot_id, sha256 from ${snapshotChunks}) missing`,
];

export async function checkRestored(tx: Sql): Promise<void> {
  for (const faults of FAULTS) {
    const { rows: [fault] } = await tx.execute<{ cause: string }>(sql`${faults} limit 1`);
    if (fault) throw damaged(fault.cause);
  }
}
