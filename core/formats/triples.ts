/** A knowledge base: JSON, RDF or a table. */
import { jsonReader } from "./json-array.ts";
import { looksLikeRdf, readRdf } from "./rdf.ts";
import type { ReaderOptions } from "./reader-options.ts";
import type { Reader } from "./record.ts";
import { tableReader } from "./tables/table.ts";

export const TRIPLE_COLUMNS = {
  subject: "head source s 주어 주체".split(" "),
  predicate: "relation property p 술어 관계 속성".split(" "),
  object: "tail target value o 목적어 객체 대상".split(" "),
};

export function triplesReader(
  { head, name }: { head: string; name: string },
  options: ReaderOptions,
): Reader {
  const isRdf = /\.(ttl|nt|nq|trig)(\.gz)?$/i.test(name) ||
    !/\.[ct]sv(\.gz)?$/i.test(name) && looksLikeRdf(head);
  const named = {
    subject: options.subject_column,
    predicate: options.predicate_column,
    object: options.object_column,
  };
  return jsonReader(head) ?? (isRdf ? readRdf : tableReader(TRIPLE_COLUMNS, named));
}
