/** Corpora that are read whole while serving, such as lexicons. */
import { asc, eq } from "drizzle-orm";
import type { CorpusKind } from "../formats/examples.ts";
import { scanExamples } from "./browsing.ts";
import type { Corpus } from "./corpora.ts";
import type { Sql } from "./database.ts";
import { corpora } from "./schema.ts";
import type { FrozenCorpus } from "./types.ts";

export function corporaOfKind(db: Sql, kind: CorpusKind): Promise<Corpus[]> {
  return db.select().from(corpora).where(eq(corpora.kind, kind)).orderBy(asc(corpora.name));
}

export function volumeOf<Example>(db: Sql, corpus: FrozenCorpus & Partial<Corpus>) {
  const { id, name, train, heldOut, deleted = 0, reinstated = 0 } = corpus;
  return {
    name,
    edition: `${id}:${train + heldOut}:${deleted}:${reinstated}`,
    count: train + heldOut - deleted,
    async *pages() {
      for await (const rows of scanExamples(db, corpus)) {
        if (rows.length) yield rows.map(({ body }) => body as Example);
      }
    },
  };
}
