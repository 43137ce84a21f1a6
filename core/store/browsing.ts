/** Looking through a corpus. It is read in short queries, so that a large one holds nobody up. */
import { and, asc, eq, gt, or, sql } from "drizzle-orm";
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

const [ROWS_PER_QUERY, ROWS_PER_SEARCH] = [2_000, 10_000];

/**
 * The examples after an id, in upload order. `size` is the rows of the first query. The database
 * passes over those whose JSON, in lower case, has none of `clues`.
 */
export async function* scanExamples(
  db: Sql,
  corpus: FrozenCorpus,
  after = 0,
  size = ROWS_PER_QUERY,
  clues: string[] = [],
) {
  const body = bodyAsOf(idAt(corpus));
  const holds = clues.map((clue) => sql`strpos(lower(${body}::text collate "C"), ${clue}) > 0`);
  const step = clues.length ? ROWS_PER_SEARCH : ROWS_PER_QUERY;
  for (; after < idAt(corpus); after += size, size = step) {
    // As text, which the database joins twice as fast as it builds JSON.
    const { rows: [{ page }] } = await db.execute<{ page: string | null }>(sql`
      select string_agg('[' || id || ',' || held_out || ',' || ${body}::text || ']', ',') as page
      from ${examples}
      where corpus_id = ${corpus.id} and ${body} is not null and ${or(...holds) ?? sql`true`}
        and id between ${after + 1} and ${Math.min(after + size, idAt(corpus))}`);
    yield (JSON.parse(`[${page ?? ""}]`) as [number, boolean, Row["body"]][])
      .map(([id, heldOut, body]): Row => ({ id, heldOut, body })).sort((a, b) => a.id - b.id);
  }
}

/** The longest part of the words that JSON and letter case leave alone, composed and decomposed. */
function cluesTo(words: string): string[] {
  const parts = words.match(/[a-z\d _-]+|[가-힣]+/g) ?? [];
  const [longest] = parts.toSorted((a, b) => b.length - a.length);
  return longest ? [...new Set([longest, longest.normalize("NFD")])] : [];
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
  const clues = cluesTo(words || folded(label ?? ""));
  for await (const rows of scanExamples(db, corpus, after, limit, clues)) {
    if (found.push(...rows.filter(isWanted)) >= limit) break;
  }
  return found.slice(0, limit);
}

/** The examples, each standing for `count`. The database itself groups labelled texts. */
async function* groupsOf(
  db: Sql,
  corpus: Corpus,
): AsyncGenerator<{ body: Row["body"]; count?: number }[]> {
  if (corpus.kind !== "labelled-text") return yield* scanExamples(db, corpus);
  for (let after = 0; after < idAt(corpus); after += ROWS_PER_SEARCH) {
    const { rows } = await db.execute<{ labels: string; count: number }>(sql`
      select coalesce(body -> 'label', body -> 'labels')::text as labels, count(*)::int
      from ${examples} where corpus_id = ${corpus.id} and body is not null
        and id between ${after + 1} and ${Math.min(after + ROWS_PER_SEARCH, idAt(corpus))}
      group by 1 order by min(id)`);
    yield rows.map(({ labels, count }) => ({
      body: { text: "", labels: [JSON.parse(labels)].flat() },
      count,
    }));
  }
}

/** How many examples have each label, the commonest first. */
export async function countLabels(db: Sql, corpus: Corpus) {
  const counts = new Map<string, number>();
  for await (const groups of groupsOf(db, corpus)) {
    for (const { body, count = 1 } of groups) {
      for (const label of topicsOf(corpus.kind, body)) {
        counts.set(label, (counts.get(label) ?? 0) + count);
      }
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
