/** Frames for a predicate that is read as a verb phrase, or as what follows "is". */
import { AUXILIARIES } from "../../../../text/english/words.ts";
import { isMeasure, isTime, phrase, type ValueType } from "../candidate.ts";
import { type Word } from "./dictionary.ts";
import {
  headOf,
  is,
  isNounPhrase,
  odds,
  pluralVerb,
  type Reading,
  type Subject,
  textOf,
} from "./phrases.ts";
import { complements } from "./complements.ts";
import { auxiliaries, copulas, verbs } from "./predications.ts";

export function clauseReadings(words: Word[], value: ValueType, subject: Subject): Reading[] {
  const readings: Reading[] = [];
  for (let at = 0; at < words.length; at++) {
    const hasAuxiliary = AUXILIARIES.has(words[at].text);
    const before = words.slice(0, at);
    const owned = before.slice(0, before.findLastIndex((word) => !word.isAdverb) + 1);
    if (owned.length > 0 && (!isNounPhrase(owned) || headOf(owned).noun === 0)) continue;
    const denied = hasAuxiliary && words[at + 1]?.text === "not" ? 1 : 0;
    const adverbs = denied ? "not" : textOf(before.slice(owned.length));
    const rest = words.slice(at + 1 + denied);
    const owner = owned.length > 0 ? headOf(owned) : undefined;
    const predications = hasAuxiliary ? [...auxiliaries(words[at].text, rest, value)] : [
      ...verbs(words[at], rest, value, owner ? "thing" : subject),
      ...owner && words[at].adjective < 0.5 || at > 0 && !owner && words[at].isPreposition
        ? []
        : copulas(words.slice(at), value),
    ];
    for (const { rule, auxiliary, words: said, prior, ...clause } of predications) {
      // After a noun, only an auxiliary, an -s or a participle with a preposition starts a clause.
      const isClosed = !rest.at(-1)?.isPreposition && !isTime(value);
      if (
        owner && !hasAuxiliary &&
        (/^(base|gerund|.*role.*)$/.test(rule) || isClosed && rule !== "present")
      ) {
        continue;
      }
      // "first aid measures" is a noun, and so is "bore" with a number.
      const isNoun = rest.length === 0 && words[at].noun > 0.3 && !isTime(value);
      if (isNoun && (owner || rule === "active" && isMeasure(value))) continue;
      // "last login at" is a noun.
      if (rule === "base" && at > 0 && words[at].noun > 0.2) continue;
      const agree = (verb: string) => owner?.isPlural ? verb.replace(/^\S+/, pluralVerb) : verb;
      const isDenied = !auxiliary && /\bnot$/.test(adverbs);
      const isSince = rest.at(-1)?.text === "since";
      const isPerfect = isSince && rule === "active" && is(clause.head, "participle");
      const verb = auxiliary
        ? phrase(agree(isSince && auxiliary === "is" ? "has been" : auxiliary), adverbs, said)
        : isDenied
        ? phrase(agree(clause.isPast ? "did" : "does"), adverbs, clause.head.verb?.lemma)
        : phrase(isPerfect && agree("has"), adverbs, agree(said));
      const start = owner ? `{s}'s ${textOf(owned)}` : "{s}";
      const cost = !owner || hasAuxiliary
        ? 0
        : (rule === "present" && isClosed ? 1.5 : 0.5) - odds(owner.noun) / 2;
      for (const { variant, text, prior: fit } of complements(clause.head, clause.rest, value)) {
        readings.push({
          rule: owner ? `owned ${rule}` : rule,
          frame: phrase(start, verb, text),
          variant,
          head: clause.head,
          prior: prior + fit - cost,
          clause: { ...clause, owned, isNegated: /\b(not|never)\b/.test(adverbs) },
        });
      }
    }
  }
  return readings;
}
