/** Distant supervision (Mintz et al. 2009): a sentence that names two things gets their facts. */
import {
  NO_RELATION,
  type Relation,
  type RelationsExample,
} from "../../formats/relations/example.ts";
import { sentences } from "../../text/sentences.ts";
import type { Mention } from "./gazetteer.ts";
import type { Knowledge } from "./knowledge.ts";

/** Mentions further apart than this many are not paired, so a list of names costs linear time. */
const MAX_MENTIONS_APART = 12;
/** A sentence with more mentions is cut up, to stay within what an example may hold. */
const MAX_MENTIONS = 200;
const MAX_RELATIONS = 10_000;
/** Of the negatives. Reverses teach which way a relation goes, but not when there is none. */
const REVERSE_SHARE = 1 / 3;

export interface Quota {
  /** Unrelated pairs to keep for each related one. */
  ratio: number;
  positives: number;
  negatives: number;
  /** Of the negatives, those that are a fact read backwards. */
  reverses?: number;
}

function alignSentence(
  knowledge: Knowledge,
  text: string,
  mentions: Mention[],
  quota: Quota,
  random: () => number,
): RelationsExample[] {
  /** Of an ambiguous name, the thing that has a fact here. */
  const meant = mentions.map(({ things }) => things[0]);
  const relations: Relation[] = [];
  const [unrelated, reverses]: Relation[][] = [[], []];
  const paired = new Set<string>();
  // Nearest first: things that are named twice are paired once.
  for (let apart = 1; apart <= MAX_MENTIONS_APART; apart++) {
    for (let left = 0; left + apart < mentions.length; left++) {
      for (const [head, tail] of [[left, left + apart], [left + apart, left]]) {
        const [heads, tails] = [mentions[head].things, mentions[tail].things];
        const key = `${heads} ${tails}`;
        if (paired.has(key) || heads.some((thing) => tails.includes(thing))) continue;
        paired.add(key);
        const labels = new Set<string>();
        for (const subject of heads) {
          for (const object of tails) {
            for (const label of knowledge.labelsOf(subject, object)) {
              labels.add(label);
              [meant[head], meant[tail]] = [subject, object];
            }
          }
        }
        for (const label of labels) relations.push({ head, tail, label });
        if (labels.size > 0) continue;
        const isReverse = heads.some((subject) =>
          tails.some((object) => knowledge.labelsOf(object, subject).length > 0)
        );
        (isReverse ? reverses : unrelated).push({ head, tail, label: NO_RELATION });
      }
    }
  }

  quota.positives += relations.length;
  // Few from one sentence, so that they come from sentences without facts too.
  const share = Math.ceil(quota.ratio * (relations.length || 1) / 2);
  const take = (pairs: Relation[], room: number) => {
    const count = Math.max(0, Math.min(pairs.length, share, Math.floor(room)));
    for (let taken = 0; taken < count; taken++) {
      relations.push(...pairs.splice(random() * pairs.length, 1));
    }
    quota.negatives += count;
    return count;
  };
  const allowed = quota.ratio * quota.positives;
  // Every fact has a reverse, so reverses alone would fill the quota.
  quota.reverses ??= 0;
  quota.reverses += take(
    reverses,
    Math.min(REVERSE_SHARE * allowed - quota.reverses, allowed - quota.negatives),
  );
  take(unrelated, allowed - quota.negatives);
  if (relations.length === 0) return [];
  return [{
    text,
    entities: mentions.map(({ start, end }, index) => ({
      start,
      end,
      ...knowledge.things[meant[index]],
    })),
    relations: relations.slice(0, MAX_RELATIONS),
    partial: ["entities", "relations"],
    distant: true,
  }];
}

/** An example for each sentence that has a fact, or that gave an unrelated pair. Updates `quota`. */
export function align(
  knowledge: Knowledge,
  text: string,
  quota: Quota,
  random: () => number,
): RelationsExample[] {
  return sentences(text).flatMap(({ start, end }) => {
    const sentence = text.slice(start, end);
    const mentions = knowledge.gazetteer.find(sentence);
    const examples: RelationsExample[] = [];
    for (let first = 0; first + 1 < mentions.length; first += MAX_MENTIONS) {
      const from = first === 0 ? 0 : mentions[first].start;
      const piece = sentence.slice(from, mentions[first + MAX_MENTIONS]?.start);
      const own = mentions.slice(first, first + MAX_MENTIONS)
        .map(({ start, end, things }) => ({ start: start - from, end: end - from, things }));
      examples.push(...alignSentence(knowledge, piece, own, quota, random));
    }
    return examples;
  });
}
