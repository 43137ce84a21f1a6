/** Looking through a corpus. It is read in short queries, so that a large one holds nobody up. */
import { and, asc, eq, gt, sql } from "drizzle-orm";
import { type CorpusKind, type ExampleOf, topicsOf } from "../formats/examples.ts";
import type { Corpus } from "./corpora.ts";
import type { Sql } from "./database.ts";
import { bodyAsOf } from "./examples.ts";
import { examples, uploads } from "./schema.ts";
import { idAt } from "./stretches.ts";
import type { FrozenCorpus, Page } from "./types.ts";

export interface Row {
  id: number;
  heldOut: boolean;
  body: ExampleOf<CorpusKind>;
}

const ROWS_PER_QUERY = 2_000;

/** The examples after an id, in upload order. `size` is the rows of the first query. */
export async function* scanExamples(
  db: Sql,
  corpus: FrozenCorpus,
  after = 0,
  size = ROWS_PER_QUERY,
) {
  const body = bodyAsOf(idAt(corpus));
  for (; after < idAt(corpus); after += size, size = ROWS_PER_QUERY) {
    const { rows: [found] } = await db.execute<{ page: [number, boolean, Row["body"]][] | null }>(
      sql`
      select json_agg(json_build_array(id, held_out, ${body}) order by id) as page from ${examples}
      where corpus_id = ${corpus.id} and ${body} is not null
        and id between ${after + 1} and ${Math.min(after + size, idAt(corpus))}`,
    );
    yield (found.page ?? []).map(([id, heldOut, body]): Row => ({ id, heldOut, body }));
  }
}

const folded = (text: string) => text.normalize().toLowerCase();

function mentions(value: unknown, words: string): boolean {
  if (typeof value === "string") return folded(value).includes(words);
  return Object.values(value ?? {}).some((part) => mentions(part, words));
}

/** `q` is looked for in every text of an example, in any letter case. */
export async function listExamples(
  db: Sql,
  corpus: Corpus,
  { after, limit, q, label }: Page<number> & { q?: string; label?: string },
): Promise<Row[]> {
  const words = q && folded(q);
  const isWanted = ({ body }: Row) =>
    (!label || topicsOf(corpus.kind, body).includes(label)) && (!words || mentions(body, words));
  const found: Row[] = [];
  for await (const rows of scanExamples(db, corpus, after, limit)) {
    if (found.push(...rows.filter(isWanted)) >= limit) break;
  }
  return found.slice(0, limit);
}

/** How many examples have each label, the commonest first. */
export async function countLabels(db: Sql, corpus: Corpus) {
  const counts = new Map<string, number>();
  for await (const rows of scanExamples(db, corpus)) {
    for (const label of rows.flatMap(({ body }) => topicsOf(corpus.kind, body))) {
      counts.set(label, (counts.get(label) ?? 0) + 1);
    }
  }
  return [...counts].map(([label, count]) => ({ label, count })).sort((a, b) => b.count - a.count);
}

export type Upload = typeof uploads.$inferSelect;

export function listUploads(db: Sql, corpus: Corpus, { after = 0, limit }: Page<number>) {
  return db.select().from(uploads)
    .where(and(eq(uploads.corpusId, corpus.id), gt(uploads.firstId, after)))
    .orderBy(asc(uploads.firstId)).limit(limit);
}
