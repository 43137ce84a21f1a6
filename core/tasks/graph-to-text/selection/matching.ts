/** Finds a field's cues in a question. */
import type { Cue } from "./cues.ts";
import type { Query } from "./question.ts";
import { likeness, wantOfNoun, WANTS } from "./words.ts";

/** The best cue that a token is part of. */
export interface Match {
  weight: number;
  length: number;
}

const PER_FURTHER_WORD = 0.05;
const matched = new WeakMap<Query, Map<Cue[], Match[]>>();

/** "When does it renew?" has all of "renewal date", since "when" stands for "date". */
function isImplied(stem: string, want = ""): boolean {
  const type = WANTS[wantOfNoun(stem) ?? ""]?.fits?.[0];
  return type !== undefined && type === WANTS[want]?.fits?.[0];
}

function match({ tokens, want }: Query, cues: Cue[]): Match[] {
  const matches = tokens.map(() => ({ weight: 0, length: 0 }));
  for (const { stems, weight } of cues) {
    const found = stems.map((stem) => tokens.map((token) => likeness(token.stem, stem)))
      .filter((each, at) => each.some(Boolean) || !isImplied(stems[at], want));
    const least = Math.min(...found.map((each) => Math.max(...each)));
    if (found.length === 0 || least === 0) continue;
    const worth = weight * least + PER_FURTHER_WORD * (found.length - 1);
    matches.forEach((best, at) => {
      if (worth <= best.weight || !found.some((each) => each[at])) return;
      matches[at] = { weight: worth, length: stems.length };
    });
  }
  return matches;
}

/** One for each token of the query. */
export function matchesOf(query: Query, cues: Cue[]): Match[] {
  const known = matched.get(query) ?? matched.set(query, new Map()).get(query)!;
  return known.get(cues) ?? known.set(cues, match(query, cues)).get(cues)!;
}
