/** Reads the claims of Wikidata's RDF, and of any Wikibase: truthy ones and full statements. */
import type { Quad, Term } from "n3";
import { iriName } from "../../../formats/iri.ts";
import { type InputTriple, MAX_QUALIFIERS } from "../schemas.ts";
import { literalText, type TripleWriter } from "./terms.ts";
import { currencyCode, unitNamed } from "./units.ts";

const ONTOLOGY = /^http:\/\/wikiba\.se\/ontology(?:-beta)?#/;
const PROPERTY = /^(.*)\/prop\/((?:[a-z-]+\/)*)(P\d+)$/;
const FORMS = new Map([
  ["directClaim", "direct/"],
  ["claim", ""],
  ["statementProperty", "statement/"],
  ["statementValue", "statement/value/"],
  ["qualifier", "qualifier/"],
  ["qualifierValue", "qualifier/value/"],
]);
const END_TIME = "P582";
/** The unit of a plain count. */
const ONE = "Q199";

/** `form` is the path that Wikidata gives this use of the property, such as "direct/". */
interface Property {
  entity: string;
  form: string;
}

/** `full` is the node that has the value's precision or unit. */
interface StatementValue {
  quad: Quad;
  full?: Term;
}

/** With no precision given, January 1 is far more often a year than a day. */
export function wikidataDate(text: string, precision?: number): string | null {
  const [, year, month, day] = /^\+?(-?\d+)-(\d\d)-(\d\d)T00:00:00Z$/.exec(text) ?? [];
  if (year === undefined) return text;
  precision ??= month === "01" && day === "01" ? 9 : 11;
  if (precision >= 10) return `${year}-${month}-${precision === 10 ? "00" : day}`;
  if (precision === 9) return year[0] === "-" ? year : `+${year}-00-00`;
  if (precision < 7 || year[0] === "-") return null;
  const century = Math.ceil(Number(year) / 100);
  const ending = /(?<!1)[123]$/.test(`${century}`) ? ["st", "nd", "rd"][century % 10 - 1] : "th";
  return precision === 8 ? `${Math.floor(Number(year) / 10)}0s` : `${century}${ending} century`;
}

/** Whether the subject is a sitelink, a property, a reference or a dump's description of itself. */
function isMachinery({ subject, predicate, object }: Quad): boolean {
  return predicate.value === "http://schema.org/about" || object.value.includes("/2002/07/owl#") ||
    /\/entity\/P\d+$|\/reference\/|\/prop\//.test(subject.value) ||
    (ONTOLOGY.test(object.value) && /#(Dump|Property|\w+Value)$/.test(object.value));
}

export class Wikibase {
  readonly #declared = new Map<string, Property>();
  /** Statements, values, references, sitelinks and the dump's own description. */
  readonly #machinery = new Set<string>();
  readonly #known = new Map<string, StatementValue[]>();
  readonly #done = new Set<string>();
  readonly #read = new Map<string, Map<string, Term>>();

  constructor(readonly bySubject: Map<string, Quad[]>, readonly writer: TripleWriter) {
    const quads = [...bySubject.values()].flat();
    for (const { subject, predicate, object } of quads) {
      const form = ONTOLOGY.test(predicate.value) ? FORMS.get(iriName(predicate.value)) : undefined;
      if (form !== undefined) this.#declared.set(object.value, { entity: subject.value, form });
    }
    if (!quads.some(({ predicate }) => this.property(predicate.value))) return;
    for (const quad of quads) {
      const form = this.property(quad.predicate.value)?.form;
      if (form === "" || form?.includes("value")) this.#machinery.add(quad.object.value);
      if (isMachinery(quad)) this.#machinery.add(quad.subject.value);
    }
  }

  property(iri: string): Property | undefined {
    const [, base, form, id] = PROPERTY.exec(iri) ?? [];
    return this.#declared.get(iri) ?? (id ? { entity: `${base}/entity/${id}`, form } : undefined);
  }

  /** What the ontology says of a node, by the property's local name. */
  #about(node: string): Map<string, Term> {
    if (!this.#read.has(node)) {
      const quads = this.bySubject.get(node)?.filter(({ predicate }) =>
        ONTOLOGY.test(predicate.value)
      );
      this.#read.set(
        node,
        new Map(quads?.map(({ predicate, object }) => [iriName(predicate.value), object])),
      );
    }
    return this.#read.get(node)!;
  }

  /** Undefined for an id in another database, which is of no use to a reader. */
  #spelling(iri: string): string | undefined {
    const { entity } = this.property(iri)!;
    if (this.#about(entity).get("propertyType")?.value.endsWith("#ExternalId")) return undefined;
    const [label, id] = [
      this.writer.labels.get(entity) ?? this.writer.labels.get(iri),
      iriName(entity),
    ];
    // The numbers of another Wikibase mean other things than Wikidata's.
    if (!entity.includes("wikidata.org/")) return label ?? `property ${id}`;
    return label ? `${label} (${id})` : `wdt:${id}`;
  }

  #value(term: Term, spelling: string, full?: Term): string | null {
    if (term.termType === "BlankNode") return null;
    if (term.termType !== "Literal") return this.writer.object(term, spelling);
    const about = this.#about(full?.value ?? "");
    const [text, unit] = [literalText(term), about.get("quantityUnit")?.value];
    if (!unit || iriName(unit) === ONE) {
      return wikidataDate(text, Number(about.get("timePrecision")?.value) || undefined);
    }
    const label = this.writer.labels.get(unit);
    const currency = currencyCode(iriName(unit)) ?? currencyCode(label ?? "");
    const name = unitNamed(iriName(unit))?.words?.[0] ?? label;
    // A number without its unit would mislead.
    return currency ? `${text} ${currency}` : name ? `${text} (${name})` : null;
  }

  /** A statement's main value, or its qualifiers. */
  #values(statement: Term, form: string): StatementValue[] {
    const key = `${form} ${statement.value}`;
    return this.#known.get(key) ??
      this.#known.set(key, this.#findValues(statement, form)).get(key)!;
  }

  #findValues(statement: Term, form: string): StatementValue[] {
    const quads = this.bySubject.get(statement.value) ?? [];
    const inForm = (form: string) =>
      quads.filter(({ predicate }) => this.property(predicate.value)?.form === form);
    const entityOf = ({ predicate }: Quad) => this.property(predicate.value)!.entity;
    const full = new Map(
      inForm(`${form}value/`).map((quad) => {
        const about = this.#about(quad.object.value);
        const plain = about.get("timeValue") ?? about.get("quantityAmount");
        return [`${entityOf(quad)} ${plain && literalText(plain)}`, quad.object];
      }),
    );
    return inForm(form).slice(0, MAX_QUALIFIERS).map((quad) => ({
      quad,
      full: full.get(`${entityOf(quad)} ${literalText(quad.object)}`) ??
        full.get(`${entityOf(quad)} undefined`),
    }));
  }

  #qualifiers(statement: Term): InputTriple["qualifiers"] {
    const qualifiers: Record<string, (string | null)[]> = Object.create(null);
    for (const { quad, full } of this.#values(statement, "qualifier/")) {
      const spelling = this.#spelling(quad.predicate.value);
      if (spelling) (qualifiers[spelling] ??= []).push(this.#value(quad.object, spelling, full));
    }
    return Object.keys(qualifiers).length > 0 ? { ...qualifiers } : undefined;
  }

  /** All that a subject has under one property. A statement stands for its truthy copy. */
  #addClaims(subject: Term, quads: Quad[]): void {
    const predicate = this.#spelling(quads[0].predicate.value);
    if (!predicate) return;
    const inForm = (form: string) =>
      quads.filter((quad) => this.property(quad.predicate.value)!.form === form);
    const statements = inForm("").map(({ object }) => ({
      node: object,
      rank: iriName(this.#about(object.value).get("rank")?.value ?? ""),
      main: this.#values(object, "statement/").at(0),
    }));
    const hasPreferred = statements.some(({ rank }) => rank === "PreferredRank");
    const add = (term: Term, full?: Term, statement?: Term) => {
      const name = this.writer.name(subject);
      const object = this.#value(term, predicate, full);
      this.writer.add({
        subject: name,
        predicate,
        object,
        qualifiers: statement && this.#qualifiers(statement),
      });
    };
    for (const { node, rank, main } of statements) {
      // Beside a preferred statement, another is out of date, and true only with its end.
      const isOutdated = hasPreferred && rank !== "PreferredRank" &&
        !this.#values(node, "qualifier/").some(({ quad }) =>
          iriName(quad.predicate.value) === END_TIME
        );
      if (main && rank !== "DeprecatedRank" && !isOutdated) add(main.quad.object, main.full, node);
    }
    const stated = new Set(statements.map(({ main }) => main && literalText(main.quad.object)));
    for (const { object } of inForm("direct/")) if (!stated.has(literalText(object))) add(object);
  }

  /** Whether the quad is Wikibase's, and so has been dealt with. */
  read({ subject, predicate, object }: Quad): boolean {
    if (this.#machinery.has(subject.value) || ONTOLOGY.test(predicate.value)) return true;
    if (!this.property(predicate.value)) {
      // Every entity that is mentioned comes with its aliases and a description.
      const isGloss = /\/entity\/Q\d+$/.test(subject.value) && this.#machinery.size > 0 &&
        /(altLabel|description|dateModified|version|sameAs)$/.test(predicate.value);
      return isGloss || ONTOLOGY.test(object.value) || object.value.includes("/prop/novalue/");
    }
    if (this.#done.has(subject.value)) return true;
    this.#done.add(subject.value);
    const claims = this.bySubject.get(subject.value)!.filter((quad) =>
      this.property(quad.predicate.value)
    );
    const byProperty = Map.groupBy(claims, (quad) => this.property(quad.predicate.value)!.entity);
    for (const quads of byProperty.values()) this.#addClaims(subject, quads);
    return true;
  }
}
