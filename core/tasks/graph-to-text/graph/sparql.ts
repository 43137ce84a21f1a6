/** Reads the results of a SPARQL SELECT query as triples. */
// @ts-types="@types/n3"
import { DataFactory, type Quad, type Term } from "n3";
import { z } from "zod";
import { describeIssues } from "../../../formats/errors.ts";
import { iriName } from "../../../formats/iri.ts";
import { InputError } from "../../task.ts";
import type { LanguageCode } from "../languages.ts";
import type { InputTriple } from "../schemas.ts";
import { hasRole } from "./fields.ts";
import { isBareNumber } from "./quantity.ts";
import { languageOfQuads, triplesOfQuads } from "./rdf.ts";
import { TripleWriter } from "./terms.ts";
import { wikidataDate } from "./wikibase.ts";

const MAX_ROWS = 5_000;
const MAX_VARIABLES = 50;
const { blankNode, literal, namedNode, quad } = DataFactory;
const LABEL = namedNode("http://www.w3.org/2000/01/rdf-schema#label");

const binding = z.object({
  type: z.enum(["uri", "literal", "typed-literal", "bnode"]),
  value: z.string(),
  datatype: z.string().optional(),
  "xml:lang": z.string().optional(),
}).transform(({ type, value, datatype, "xml:lang": language }): Term => {
  if (type === "uri" || type === "bnode") {
    return type === "uri" ? namedNode(value) : blankNode(value);
  }
  return literal(value, language ?? (datatype ? namedNode(datatype) : undefined));
});

const resultsSchema = z.object({
  head: z.object({ vars: z.array(z.string()).min(1).max(MAX_VARIABLES) }),
  results: z.object({
    bindings: z.array(
      z.record(z.string(), binding).transform((row) => new Map(Object.entries(row))),
    )
      .min(1, "has no rows"),
  }),
});

type Row = Map<string, Term>;

/** `?itemLabel` labels `?item`, unless it only repeats the id. */
function labelsOf(rows: Row[]): Quad[] {
  return rows.flatMap((row) =>
    [...row].flatMap(([name, term]) => {
      const label = row.get(`${name}Label`) ?? row.get(`${name}_label`);
      const isLabelled = label && term.termType !== "Literal" && label.value !== term.value &&
        !(/^[QP]\d+$/.test(label.value) && label.value === iriName(term.value));
      return isLabelled ? quad(term as Quad["subject"], LABEL, label as Quad["object"]) : [];
    })
  );
}

const startsWith = (name: string, other: string) =>
  name.startsWith(other) && /^[A-Z_]./.test(name.slice(other.length));

/** The first column is the subject, and `?mayorAge` is about `?mayor`. */
function triplesOfTable([first, ...columns]: string[], rows: Row[], writer: TripleWriter): void {
  const isWikidata = rows.some((row) =>
    row.values().some(({ value }) => value.includes("wikidata.org/"))
  );
  const nameColumn = columns.find((column) => hasRole(column.toLowerCase(), "name"));
  const fields = columns.map((column) => {
    const owner = [first, ...columns].findLast((other) =>
      startsWith(column, other) && rows.some((row) => row.get(other)?.termType === "NamedNode")
    );
    const predicate = column.slice(owner?.length).replace(/^_|(?<=.)_?[Ll]abel$/g, "");
    return { column, owner: owner ?? first, predicate };
  });
  const valueOf = (term: Term, predicate: string) => {
    const value = writer.object(term, predicate);
    return isWikidata && value ? wikidataDate(value) : value;
  };

  const isSubject = (term?: Term) =>
    term &&
    !(term.termType === "Literal" && (isBareNumber(term.value) || /^\d{4}-/.test(term.value)));
  const groups = Map.groupBy(
    rows,
    (row, at) => isSubject(row.get(first)) ? row.get(first)!.value : at,
  );
  for (const [key, group] of groups) {
    const head = group[0].get(first);
    const name = nameColumn && group[0].get(nameColumn)?.value;
    if (name && head?.termType !== "Literal" && head && !writer.labels.has(head.value)) {
      writer.labels.set(head.value, name);
    }
    const subject = typeof key === "string" ? writer.name(head!) : `_:row${key}`;
    if (head && typeof key === "number") {
      writer.add({ subject, predicate: first, object: valueOf(head, first) });
    }

    // Columns that vary together belong together, as a team does with its year.
    const count = (...names: string[]) =>
      new Set(group.map((row) => names.map((name) => row.get(name)?.value).join("\0"))).size;
    const [lead, ...varying] = fields.filter(({ column, owner }) =>
      owner === first && count(column) > 1
    );
    const tied = varying.filter(({ column }) =>
      count(lead.column, column) < count(lead.column) * count(column)
    );
    for (const row of group) {
      for (const field of fields) {
        const [term, owner] = [row.get(field.column), row.get(field.owner)];
        const isLabel = field.column === nameColumn && head &&
          term?.value === writer.labels.get(head.value);
        if (!term || isLabel || (tied.includes(field) && row.has(lead.column))) continue;
        const given = field === lead ? tied.filter(({ column }) => row.has(column)) : [];
        const qualifiers = given.map((
          { column, predicate },
        ) => [predicate, valueOf(row.get(column)!, predicate)]);
        writer.add({
          subject: field.owner === first || !owner ? subject : writer.name(owner),
          predicate: field.predicate,
          object: valueOf(term, field.predicate),
          qualifiers: given.length > 0 ? Object.fromEntries(qualifiers) : undefined,
        });
      }
    }
  }
}

export function readSparql(
  json: unknown,
  wanted?: LanguageCode,
): { triples: InputTriple[]; language?: LanguageCode } {
  if (Object(json).results?.bindings?.length > MAX_ROWS) {
    throw new InputError(`body: over ${MAX_ROWS} rows, the limit`);
  }
  const { data, error } = resultsSchema.safeParse(json);
  if (error) {
    throw new InputError(`body: not the results of a SELECT query: ${describeIssues(error)}`);
  }
  const { head: { vars }, results: { bindings: rows } } = data;
  const columns = vars.filter((name) =>
    !vars.some((other) => name === `${other}Label` || name === `${other}_label`)
  );
  const labels = labelsOf(rows);

  if (columns.length === 3 && /^(p|pred|predicate|prop|property)$/.test(columns[1])) {
    const quads = rows.map((row) => columns.map((name) => row.get(name))).filter((terms) =>
      terms.every(Boolean)
    )
      .map((terms) => quad(...terms as [Quad["subject"], Quad["predicate"], Quad["object"]]));
    const all = [...quads, ...labels];
    const language = wanted ?? languageOfQuads(all);
    return { triples: triplesOfQuads(all, language), language };
  }
  const writer = new TripleWriter(
    new Map(labels.map(({ subject, object }) => [subject.value, object.value])),
  );
  if (columns.length > 1) triplesOfTable(columns, rows, writer);
  else {
    // One column lists the values of one thing.
    for (const term of rows.flatMap((row) => row.get(columns[0]) ?? [])) {
      writer.add({
        subject: "_:results",
        predicate: columns[0].replace(/(?<=.)Label$/, ""),
        object: writer.object(term, columns[0]),
      });
    }
  }
  return { triples: writer.triples, language: wanted };
}
