import assert from "node:assert/strict";

/** `"A | p | B; A | q | C"` as triples. */
export function graph(text) {
  return text.split(/; |\n/).map((triple) => {
    const [subject, predicate, object] = triple.trim().split(" | ");
    return { subject, predicate, object };
  });
}

export const occurrences = (text, part) => text.split(part).length - 1;

/** Every subject and object of a stated fact has a mention, but for `true` and `false`. */
export function assertMentions({ text, mentions, unstated }, triples) {
  const named = new Set([...mentions.map(({ entity }) => entity), "true", "false"]);
  triples.forEach(({ subject, object }, at) => {
    if (unstated.some(({ index }) => index === at)) return;
    assert(named.has(subject) && named.has(object), `${subject} or ${object} is not in: ${text}`);
  });
  mentions.forEach(({ start, end }, index) =>
    assert((mentions[index - 1]?.end ?? 0) <= start && start < end && end <= text.length, text)
  );
}
