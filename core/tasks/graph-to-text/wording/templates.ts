/** A user's own sentence for a predicate, such as `{subject} ships from {object}`. */
import { capitalise } from "../../../text/english/articles.ts";
import type { Fact } from "../graph/graph.ts";
import type { Language, Style } from "./language.ts";
import type { Page } from "./page.ts";

export function writeTemplate(
  page: Page,
  template: string,
  fact: Fact,
  language: Language,
  style: Style,
): void {
  const sentence = capitalise(template.trim().normalize("NFC")).replace(/(?<![.!?])$/, ".");
  page.space();
  // The split comes first, so that a name which looks like a placeholder stays a name.
  for (const part of sentence.split(/(\{subject\}|\{object\})/).filter(Boolean)) {
    const entity = part === "{subject}"
      ? fact.subject
      : part === "{object}"
      ? fact.object
      : undefined;
    if (entity) page.add(language.spell(entity, fact), entity);
    else language.writeFree(page, part, style);
  }
}
