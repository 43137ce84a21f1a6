/** Equal for `birthPlace`, `birth_place` and `Birth place`. */
export function spellingKey(spelling: string): string {
  return spelling.normalize("NFC").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}
