/** Turtle, N-Triples and their quad forms, as plain triples; and the names that resources go by. */
import { EventEmitter } from "node:events";
// @ts-types="@types/n3"
import { Lexer, Parser, type Quad, type Term, type TokenCallback } from "n3";
import { UnreadableFile } from "./errors.ts";
import { MAX_RECORD_CHARACTERS, type RawRecord } from "./record.ts";

export type Statement = { line: number; quad: Quad };

/** A table may start with comments too, so it is told by what follows them, if the head has that. */
export const looksLikeRdf = (head: string): boolean =>
  /^\s*(#|@prefix|@base|(prefix\s+\S*:|base)\s*<|<[^\s>]*>\s+(<|a\s)|_:)/i
    .test(head.replace(/^(\s*#.*[\r\n](?=[^]{200}|[^]*\S.*[\r\n]))+/, ""));

/** Throws `UnreadableFile` with the line. */
export async function* readStatements(
  text: AsyncIterable<string> | Iterable<string>,
): AsyncGenerator<Statement[]> {
  const [source, lexer, statements] = [new EventEmitter(), new Lexer(), [] as Statement[]];
  let [line, unparsed] = [1, 0];
  let fault: Error | undefined;
  // The parser does not say where a statement was, but its lexer's tokens do.
  const tokenize = (input: string, next: TokenCallback) =>
    lexer.tokenize(input, (error, token) => {
      line = token?.line ?? line;
      next(error, token);
    });
  new Parser({ lexer: { tokenize } } as object).parse(source as never, (error, quad) => {
    fault ??= error ?? undefined;
    if (!quad) return;
    statements.push({ line, quad });
    unparsed = 0;
  });
  function feed(event: string, piece = ""): Statement[] {
    unparsed += piece.length;
    try {
      source.emit(event, piece);
    } catch (cause) {
      // After some faults, n3 goes on and trips over its own state.
      fault ??= new Error(`a statement is cut short on line ${line}`, { cause });
    }
    if (fault) throw new UnreadableFile(`bad RDF: ${fault.message.slice(0, 300)}`);
    if (unparsed <= MAX_RECORD_CHARACTERS) return statements.splice(0);
    const limit = `${MAX_RECORD_CHARACTERS} characters, the limit`;
    throw new UnreadableFile(`line ${line}: no statement ends within ${limit}`);
  }
  for await (const piece of text) yield feed("data", piece);
  yield feed("end");
}

const ALIAS = "http://www.w3.org/2004/02/skos/core#altLabel";

const isForeign = (term: Term) =>
  term.termType === "Literal" && !/^((en|ko|mul)(-|$)|$)/.test(term.language);

/**
 * Resources are their IRIs, and literals their text. A triple keeps no language, so a label in one
 * that Ieum does not read becomes an alias, and never names a relation.
 */
export async function* readRdf(text: AsyncIterable<string>): AsyncGenerator<RawRecord[]> {
  // Blank nodes of two files are different things, whatever they are called.
  const scope = crypto.randomUUID().slice(0, 8);
  const textOf = (term: Term) =>
    term.termType === "BlankNode" ? `_:${scope}${term.value}` : term.value;
  for await (const statements of readStatements(text)) {
    yield statements.map(({ line, quad }) => {
      const [subject, predicate, object] = [quad.subject, quad.predicate, quad.object].map(textOf);
      const isAlias = isForeign(quad.object) && namingRole(predicate) === "label";
      return { line, value: { subject, predicate: isAlias ? ALIAS : predicate, object } };
    });
  }
}

/** Whether a predicate names its subject, as `rdfs:label` and `skos:altLabel` do. */
export function namingRole(predicate: string): "label" | "alias" | undefined {
  const [, label, alias] =
    /(?:^|[#/:])(?:(label|preflabel|name|이름)|(altlabel|alias|aliases|alternatename|별칭))$/i
      .exec(predicate) ?? [];
  return label ? "label" : alias ? "alias" : undefined;
}
