/** Chooses the reader for a file of relations. */
import { jsonReader } from "../json-array.ts";
import type { ReaderOptions } from "../reader-options.ts";
import { attempt, type Reader } from "../record.ts";
import { fromAnnotationTool } from "./annotated.ts";
import { NO_RELATION, type RelationsExample } from "./example.ts";
import { fromKnownLayout } from "./json.ts";
import { readKlueNer, readMarkedPairs } from "./marked.ts";
import { factTableReader } from "./named.ts";

/** How public corpora spell `no_relation`. */
const UNRELATED = /^(no[_ ]relation|other|none|na|n\/a)$/i;

/** `rename` gives new names to labels and types, such as `{"P19": "place of birth"}`. */
export function relationsReader(head: string, options: ReaderOptions = {}): Reader {
  const names = new Map(Object.entries(options.rename ?? {}));
  const renamed = (name: string) => (names.get(name) ?? name).normalize();
  const isKlueNer = /^(##|.\t(O|[BI]-\w+)\s*[\r\n])/u.test(head);
  const isMarked = /<e[12]>|_sbj_/.test(head);
  const read = jsonReader(head) ??
    (isKlueNer ? readKlueNer : isMarked ? readMarkedPairs : factTableReader(options));
  function standardise(value: unknown): unknown {
    // The schema has yet to check the value, and says best what is wrong with it.
    const { entities, relations } = Object(value) as RelationsExample;
    for (const entity of Array.isArray(entities) ? entities : []) {
      if (typeof entity?.type === "string") entity.type = renamed(entity.type);
    }
    for (const relation of Array.isArray(relations) ? relations : []) {
      if (typeof relation?.label !== "string") continue;
      const label = renamed(relation.label);
      relation.label = UNRELATED.test(label) ? NO_RELATION : label;
    }
    return value;
  }
  return async function* (text) {
    for await (const records of read(text)) {
      yield records.map((record) =>
        "value" in record
          ? attempt(
            record.line,
            () => standardise(fromAnnotationTool(record.value) ?? fromKnownLayout(record.value)),
          )
          : record
      );
    }
  };
}
