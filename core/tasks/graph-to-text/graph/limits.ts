/** How large and how deep an input may be. */
export const MAX_NESTING = 32;
export const MAX_LEAVES = 5_000;
export const MAX_TEXT = 20_000;
const MAX_KEY = 500;

export const isStorable = (text: string): boolean => !text.includes("\0") && text.isWellFormed();
export const UNSTORABLE = "must not contain a NUL character or a lone surrogate";

/** JSON's numbers keep about 15 digits, so a longer id has already been changed. */
export const isRounded = (value: number): boolean =>
  Math.abs(value) > Number.MAX_SAFE_INTEGER && Number(value.toPrecision(15)) !== value;
export const ROUNDED = "a number has too many digits to be exact; send it as text";

/** Why a JSON value cannot be read, if it cannot. It stops at the first limit that is passed. */
export function faultOfRecord(record: unknown, maxLeaves = MAX_LEAVES): string | undefined {
  let leaves = 0;
  function check(value: unknown, depth: number): string | undefined {
    if (depth > MAX_NESTING) return `nested over ${MAX_NESTING} deep, the limit`;
    if (typeof value === "string") {
      if (value.length > MAX_TEXT) return `a text is over ${MAX_TEXT} characters, the limit`;
      if (!isStorable(value)) return UNSTORABLE;
    }
    if (typeof value === "number" && isRounded(value)) return ROUNDED;
    const keys = value instanceof Object ? Object.keys(value) : [];
    if (keys.length === 0 && ++leaves > maxLeaves) return `over ${maxLeaves} values, the limit`;
    for (const key of keys) {
      if (key.length > MAX_KEY) return `a key is over ${MAX_KEY} characters, the limit`;
      if (!isStorable(key)) return UNSTORABLE;
      const fault = check((value as Record<string, unknown>)[key], depth + 1);
      if (fault) return fault;
    }
  }
  return check(record, 0);
}
