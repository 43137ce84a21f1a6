// Makes labelled sentences from templates. Public corpora are news and encyclopedias, in which short,
// plain statements are rare; these add them, with names that the model must read from their context.
import { randomStream } from "../../../../core/compute/random.ts";
import { particleAfter } from "../../../../core/text/particles.ts";

/**
 * In a template, `(a|b)` is either, `<PER:a>` is a name of that type in the role `a`, `<PER:a+>` is
 * one or a list, and `~은` is the form of a particle that suits the word before it. Each fact reads
 * `a label b`. A language's `template(pick, chance)` gives `{text, facts}`.
 */
export function writtenExamples(language, names, count, seed, listShare = 0.25) {
  const random = randomStream(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const chance = (share) => random() < share;
  return Array.from({ length: count }, () => {
    let { text: template, facts } = language.template(pick, chance);
    const innermost = /\(([^()]*)\)/;
    while (innermost.test(template)) {
      template = template.replace(innermost, (_, all) => pick(all.split("|")));
    }

    let [text, isPlural] = ["", false];
    const [entities, roles] = [[], new Map()];
    for (
      const [part, type, role, mayBeList] of template.matchAll(
        /<(\w+):(\w)(\+)?>|~[가-힣]+|\[\w*\/\w*\]|./g,
      )
    ) {
      if (part.startsWith("~")) text += particleAfter(text, part.slice(1)).replace(/\(.\)/, "");
      // `[s/]` agrees with the subject, role a.
      else if (part.startsWith("[")) text += part.slice(1, -1).split("/")[Number(isPlural)];
      else if (!type) text += part;
      else {
        const size = mayBeList && chance(listShare) ? pick([2, 2, 2, 3]) : 1;
        if (role === "a") isPlural = size > 1;
        for (let index = 0; index < size; index++) {
          if (index > 0) text += index < size - 1 ? ", " : language.and(text, pick);
          const [start, end] = [
            text.length,
            (text += language.name(type, names, pick, chance)).length,
          ];
          roles.set(role, [...roles.get(role) ?? [], entities.push({ start, end, type }) - 1]);
        }
      }
    }
    const relations = facts.flatMap((fact) => {
      const [heads, label, tails] = [roles.get(fact[0]), fact.slice(2, -2), roles.get(fact.at(-1))];
      return (heads ?? []).flatMap((head) => (tails ?? []).map((tail) => ({ head, tail, label })));
    });
    return { text: text[0].toUpperCase() + text.slice(1), entities, relations };
  });
}

/** Gives role b of a phrase and of its facts another letter, and likewise role c. */
export function recast([text, ...facts], b, c, a = "a") {
  const roles = { a, b, c };
  return {
    text: text.replace(/:([abc])(?=\+?>)/g, (_, role) => `:${roles[role]}`),
    facts: facts.map((fact) => roles[fact[0]] + fact.slice(1, -1) + roles[fact.at(-1)]),
  };
}
