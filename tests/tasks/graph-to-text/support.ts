import assert from "node:assert/strict";

/** `"A | p | B; A | q | C"` as triples. */
export function graph(text) {
  return text.split(/; |\n/).map((triple) => {
    const [subject, predicate, object] = triple.trim().split(" | ");
    return { subject, predicate, object };
  });
}

export const occurrences = (text, part) => text.split(part).length - 1;

/** Every subject and object has a mention, in order and inside the text. */
export function assertMentions({ text, mentions }, triples) {
  const named = new Set(mentions.map(({ entity }) => entity));
  for (const { subject, object } of triples) {
    assert(named.has(subject) && named.has(object), `${subject} or ${object} is not in: ${text}`);
  }
  mentions.forEach(({ start, end }, index) =>
    assert((mentions[index - 1]?.end ?? 0) <= start && start < end && end <= text.length, text)
  );
}
