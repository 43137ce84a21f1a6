/** English articles and capitals. */

/** Capitals that can be pronounced, as NASA and FIFA can and FBI and UCLA cannot. */
const READ_AS_WORD = /^(?=[A-Z]{4})([^AEIOU]|S[CHKLMNPTW]|[FS][LR])[AEIOU]+[^AEIOU\W\d]/;

/** `a` or `an`, by the sound that `following` starts with. */
export function indefiniteArticle(following: string): "a" | "an" {
  if (/^\d/.test(following)) return /^(8|1[18](\d\d)?(?!\d))/.test(following) ? "an" : "a";
  if (/^[A-Z](?![a-z])/.test(following) && !READ_AS_WORD.test(following)) {
    return /^[AEFHILMNORSX]/.test(following) ? "an" : "a";
  }
  if (/^[aefhilmnorsx]-|^(mp[34]|html?|sms|xml|fm|lcd)\b/.test(following)) return "an";
  const plain = following.normalize("NFD").toLowerCase();
  if (/^(hour|honest|hono|heir|un(?!i[^mnd]))/.test(plain)) return "an";
  return /^(eu|ewe|on[ec]\b|u[^aeiou][aeiou]|ukr)/.test(plain) || !/^[aeiou]/.test(plain)
    ? "a"
    : "an";
}

export function capitalise(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
