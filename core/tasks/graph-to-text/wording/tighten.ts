/** Replaces a name that is said again at the start of a sentence by a link that stands for it. */
import { after, attach, impliedWords } from "./discourse.ts";
import type { Cast, Clause, Discourse, Language, Link } from "./language.ts";

/** The clauses with one of them relinked, if the rest of its sentence still reads the same. */
function relinked(
  language: Language,
  clauses: Clause[],
  index: number,
  link: Link,
  start: Discourse,
  cast: Cast,
): Clause | undefined {
  const facts = clauses.map(({ fact }) => fact);
  const { body } = clauses[index];
  const { anchor } = attach(link, start, facts, index, cast) ?? {};
  const implied = impliedWords({ link, anchor });
  if (anchor === undefined || implied.some((word, at) => body[at] !== word)) return undefined;
  const clause = { ...clauses[index], link, anchor, body: body.slice(implied.length) };
  if (!language.permits({ ...clause, body: [] }, clause.body[0], cast)) return undefined;
  let before = after(language, start, clause);
  for (let at = index + 1; at < clauses.length; at++) {
    const next = clauses[at];
    const place = attach(next.link, before, facts, at, cast);
    if (place === undefined || place.anchor !== next.anchor) return undefined;
    if (next.link.role === "sentence") break;
    before = after(language, before, next);
  }
  return clause;
}

export function tighten(language: Language, clauses: Clause[], cast: Cast): Clause[] {
  let before: Discourse | undefined;
  return clauses.map((clause, index) => {
    const start = clause.link === language.links[0] ? before : undefined;
    const tighter = start && language.shortcuts.values()
      .map((link) => relinked(language, clauses, index, link, start, cast)).find(Boolean);
    before = after(language, before, tighter ?? clause);
    return tighter ?? clause;
  });
}
