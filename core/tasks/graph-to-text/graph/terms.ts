/** RDF terms as the subjects and objects of plain triples. */
import type { Term } from "n3";
import { iriName } from "../../../formats/iri.ts";
import { InputError } from "../../task.ts";
import { type InputTriple, MAX_TRIPLES } from "../schemas.ts";

import { parsePredicate, takesAddress } from "./predicate.ts";
import { scalarText } from "./quantity.ts";

const MAX_CHARACTERS = 8_000_000;
const XSD = "http://www.w3.org/2001/XMLSchema#";

const isUnknown = ({ value }: Term): boolean => value.includes("/.well-known/genid/");

/** Numbers in XML Schema's forms (`+1.5E3`, `007`) as plain decimals, and dates without a bare zone. */
export function literalText(term: Term): string {
  const datatype = term.termType === "Literal" ? term.datatype.value : "";
  const type = datatype.replace(XSD, "");
  if (type === "boolean") return String(term.value === "true" || term.value === "1");
  if (/^(date|gYear|gYearMonth)$/.test(type)) return term.value.replace(/(Z|[+-]\d\d:\d\d)$/, "");
  if (/^(double|float)$/.test(type) && Number.isFinite(Number(term.value))) {
    return scalarText(Number(term.value));
  }
  const isExact = /^(decimal|int|long|short|\w*[iI]nteger)$/.test(type);
  return isExact ? term.value.replace(/^\+?(-?)0*(?=\d)/, "$1") : term.value;
}

/** Collects triples. A resource goes by its label, or by a blank node's id if that would mislead. */
export class TripleWriter {
  readonly #triples = new Map<string, InputTriple>();
  readonly #ids = new Map<string, string>();
  readonly #owners = new Map<string, string>();
  readonly #takesAddress = new Map<string, boolean>();
  #added = 0;

  constructor(readonly labels: Map<string, string>) {}

  add(triple: InputTriple): void {
    const key = JSON.stringify(triple);
    this.#triples.set(key, triple);
    // Repeats count too, since a list or a statement can be used any number of times.
    this.#added += key.length;
    if (this.#added > MAX_CHARACTERS) {
      throw new InputError(`body: its facts take over ${MAX_CHARACTERS} characters, the limit`);
    }
    if (this.#triples.size <= MAX_TRIPLES) return;
    throw new InputError(`body: over ${MAX_TRIPLES} facts, the limit`);
  }

  get triples(): InputTriple[] {
    if (this.#triples.size === 0) throw new InputError("body: it has no triple other than labels");
    return [...this.#triples.values()];
  }

  name(term: Term): string {
    if (term.termType === "Literal") return literalText(term);
    if (this.#ids.has(term.value)) return this.#ids.get(term.value)!;
    const label = this.labels.get(term.value);
    // `https://example.com/#product` has no name in it.
    const isBlank = term.termType === "BlankNode" || (!label && term.value.includes("/#"));
    const name = label ??
      (/\/entity\/Q\d+$/.test(term.value) ? `wd:${iriName(term.value)}` : iriName(term.value));
    const isTaken = label && (this.#owners.get(label) ?? term.value) !== term.value;
    if (!isBlank && !isTaken) {
      if (label) this.#owners.set(label, term.value);
      return name;
    }
    const id = `_:b${this.#ids.size + 1}`;
    this.#ids.set(term.value, id);
    if (label) this.add({ subject: id, predicate: "name", object: label });
    return id;
  }

  object(term: Term, predicate: string): string | null {
    if (isUnknown(term)) return null;
    if (term.termType !== "NamedNode" || this.labels.has(term.value)) return this.name(term);
    if (!this.#takesAddress.has(predicate)) {
      this.#takesAddress.set(predicate, takesAddress(parsePredicate(predicate)));
    }
    const isKept = /^https?:\/\/schema\.org\/|^(mailto|tel):|Special:FilePath/.test(term.value) ||
      this.#takesAddress.get(predicate);
    return isKept && !term.value.includes("/#") ? term.value : this.name(term);
  }
}
