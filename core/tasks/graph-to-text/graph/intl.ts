/** `Intl`'s formatters, each made once: making one takes far longer than using it. */
const made = new Map<string, unknown>();

function formatter<Options, Formatter>(Class: new (locale: string, options: Options) => Formatter) {
  return (locale: string, options: Options): Formatter => {
    const key = `${Class.name} ${locale} ${JSON.stringify(options)}`;
    if (!made.has(key)) made.set(key, new Class(locale, options));
    return made.get(key) as Formatter;
  };
}

export const dateFormat = formatter(Intl.DateTimeFormat);
export const numberFormat = formatter(Intl.NumberFormat);
export const listFormat = formatter(Intl.ListFormat);
export const displayNames = formatter(Intl.DisplayNames);

/** The name for a country's code, which is in capitals, or for a language's, which is not. */
export function nameOfCode(code: string, locale: string): string | undefined {
  const type = /^[A-Z]{2}$/.test(code) ? "region" : "language";
  return displayNames(locale, { type, fallback: "none" }).of(code);
}

/** Unlike `Date.UTC`, it takes the years 0 to 99 as they are. */
export const utc = (year: number, month: number, day: number): number =>
  new Date(0).setUTCFullYear(year, month - 1, day);
