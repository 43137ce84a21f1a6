/** What was pasted for graph-to-text: a record, or a document that the server reads itself. */
import { Refusal } from "../faults.ts";
import { t } from "../words.ts";

export interface Pasted {
  /** Unless it is a record. */
  contentType?: string;
  json?: unknown;
}

const refusal = (message: string, english?: string) =>
  new Refusal([{ pointer: "/record", message, english }]);

export function readPasted(text: string): Pasted {
  if (/^\s*(#.*\s+)*(@?(prefix|base)\s|<\w+:[^>\s]*>\s|_:)/i.test(text)) {
    return { contentType: "text/turtle" };
  }
  if (!/^\s*[[{]/.test(text)) {
    if (/ld\+json/i.test(text)) return { contentType: "application/ld+json" };
    throw refusal(t(
      "Paste a JSON record, JSON-LD, the source of a page that has JSON-LD, or Turtle.",
      "JSON 레코드, JSON-LD, JSON-LD가 든 페이지 소스, Turtle 가운데 하나를 붙여 넣으세요.",
    ));
  }
  let json;
  try {
    // Pages leave line breaks inside strings.
    json = JSON.parse(text.replaceAll(/[\t\r\n]/g, " "));
  } catch (error) {
    throw refusal(
      t("This is not valid JSON.", "올바른 JSON이 아닙니다."),
      (error as Error).message,
    );
  }
  if ([json].flat().some((each) => each?.["@context"])) {
    return { contentType: "application/ld+json", json };
  }
  const isResults = json.head?.vars && json.results;
  return { contentType: isResults ? "application/sparql-results+json" : undefined, json };
}
