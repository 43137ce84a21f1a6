export const isIri = (term: string): boolean => /^([a-z][\w+.-]*:\/\/|urn:)\S+$/i.test(term);

/** The last part of an IRI, unescaped. Anything else is returned as it is. */
export function iriName(term: string): string {
  if (!isIri(term)) return term;
  const name = term.split(term.startsWith("urn:") ? ":" : /[#/]/).findLast(Boolean)!;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Wikidata labels `wd:P19`, but states facts with `wdt:P19`. Anything else is returned as it is. */
export const wikidataProperty = (iri: string): string =>
  iri.replace(/\/prop\/direct\/(?=P\d+$)/, "/entity/");
