const MAX_ENTRIES = 100_000;
const MAX_KEY_LENGTH = 64;

/** Remembers a function of words. It starts afresh when full, which is far cheaper than an LRU. */
export function memoised<Value>(compute: (word: string) => Value): (word: string) => Value {
  const known = new Map<string, Value>();
  return (word) => {
    let value = known.get(word);
    if (value !== undefined) return value;
    if (word.length > MAX_KEY_LENGTH) return compute(word);
    if (known.size === MAX_ENTRIES) known.clear();
    // A slice of a text would keep the whole text in memory.
    const copy = [...word].join("");
    known.set(copy, value = compute(copy));
    return value;
  };
}
