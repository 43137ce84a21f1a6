/** Splits Korean and English text into sentences, by rule and in linear time. */

const ABBREVIATIONS = new Set(
  `mr mrs ms dr prof st mt jr sr gen gov sen rep col lt sgt capt adm maj rev hon pres vs etc inc ltd
  co corp bros no vol fig approx dept univ ave jan feb mar apr aug sep sept oct nov dec ph e.g i.e cf
  calif fla mass`.split(/\s+/),
);
/** After an abbreviation, one of these still starts a sentence. */
const OPENERS = /^(The|A|An|He|She|It|They|We|I|In|But|This|That|His|Her|Its|Their) \p{Ll}/u;
const CANDIDATE = /(?<![.!?…。！？])[.!?…。！？]+["'”’)\]」』]*|\n/gu;
const CONTEXT = 24;

function endsSentence(text: string, at: number, mark: string): boolean {
  const before = text.slice(Math.max(0, at - CONTEXT), at).normalize("NFC");
  const following = text.slice(at + mark.length, at + mark.length + CONTEXT).normalize("NFC");
  const after = following.trimStart();
  if (mark === "\n") {
    // A wrapped line stops at a word that cannot end a title, or goes on in lower case.
    const wraps = /(,|(^| )\p{Ll}+) *\r?$/u.test(before) || /^\p{Ll}/u.test(after);
    return !wraps || /^[^\S\n]*\n/.test(following);
  }
  if (/[。！？]/.test(mark)) return true;
  if (/["'”’)\]」』]$/.test(mark) && /^(이?라[고며는]|[고며를을는] |하[고며])/.test(after)) {
    return false;
  }
  if (following === after) {
    return /[다요]$/.test(before) && /^\.$/.test(mark) && /^[가-힣]/.test(after);
  }
  if (/^[\p{Ll},;:]/u.test(after)) return false;
  if (mark !== ".") return true;
  const word = /[\p{L}\p{N}.]*$/u.exec(before)![0];
  // A numbered item, or a date as Korean writes it.
  if (
    /^\s*\d{1,2}$|\d\. ?\d{1,2}\. ?\d{1,2}$/.test(before) || /\d$/.test(word) && /^\d/.test(after)
  ) return false;
  const isShort = ABBREVIATIONS.has(word.toLowerCase()) ||
    /^([A-Za-z]\.)*[A-Z]$|^[ap]\.m$/.test(word);
  return !isShort || OPENERS.test(after);
}

/** Spans that leave out the white space between sentences, and nothing else. */
export function sentences(text: string): { start: number; end: number }[] {
  const spans: { start: number; end: number }[] = [];
  let from = 0;
  function cut(to: number): void {
    const piece = text.slice(from, to);
    const [start, end] = [to - piece.trimStart().length, from + piece.trimEnd().length];
    if (start < end) spans.push({ start, end });
    from = to;
  }
  for (const { 0: mark, index } of text.matchAll(CANDIDATE)) {
    if (endsSentence(text, index, mark)) cut(index + mark.length);
  }
  cut(text.length);
  return spans;
}
