/** Finding the wanted columns among a table's headings, or among an object's keys. */

/** For each field, the other headings that it goes by. */
export type Columns = Record<string, string[]>;
/** The headings that an upload gave as `FIELD_column`. */
export type Named = Record<string, string | undefined>;

const fold = (heading: string) => heading.normalize("NFKC").toLowerCase().replace(/[\s_-]+/g, "");

/** The place of each field, in the order of `columns`; or why there is none, and how close it came. */
export type Placing = { places: number[] } | { reason: string; found: number };

export function columnFinder(columns: Columns, named: Named): (headings: string[]) => Placing {
  const wanted = Object.entries(columns).map(([field, others]) => ({
    field,
    own: fold(named[field] ?? field),
    others: new Set(named[field] === undefined ? others.map(fold) : []),
  }));
  return (headings) => {
    const folded = headings.map(fold);
    const where = (test: (heading: string) => boolean) =>
      folded.flatMap((heading, place) => test(heading) ? [place] : []);
    const matches = wanted.map(({ own, others }) =>
      where(folded.includes(own) ? (heading) => heading === own : (heading) => others.has(heading))
    );
    const fault = matches.findIndex((places) => places.length !== 1);
    const places = matches.flat();
    if (fault < 0 && new Set(places).size === places.length) return { places };
    const found = matches.filter((places) => places.length > 0).length;
    if (fault < 0) return { reason: "one column is named for two fields", found };
    const { field } = wanted[fault];
    const list = (names: string[]) =>
      names.slice(0, 10).map((name) => JSON.stringify(name.slice(0, 30))).join(", ");
    const cause = matches[fault].length > 0
      ? `the ${field} could be any of ${list(matches[fault].map((place) => headings[place]))}`
      : `no column is called "${named[field] ?? field}" among ${list(headings)}`;
    return {
      reason: `${cause}; give its heading as ${field}_column, or its number if there is no header`,
      found,
    };
  };
}
