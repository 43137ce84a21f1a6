/**
 * Rules that reword a phrase where its neighbours allow it, such as
 * `@be {afraid} of|to → scared | frightened`.
 *
 * A pattern has an item for each word, and the words in braces are replaced. An item is a list of
 * choices: a regular expression for the word, `/` and one for its tag, both, or `~` and a verb in
 * any form. `!` negates an item, `...` before it repeats it, `@name` is one of the classes, and an
 * empty word lies beyond either end of the sentence. In a replacement, `$1` is a group or a repeated
 * item within the braces, `$&` is all the words there, and `~verb` takes the old verb's form.
 */
import type { Edit } from "../../text/edits.ts";
import { memoised } from "../../text/memoised.ts";
import type { Grammar, Token } from "./grammar.ts";

interface Item {
  pattern: RegExp;
  isNegated: boolean;
  repeats: boolean;
}

interface Rule {
  before: Item[];
  replaced: Item[];
  after: Item[];
  /** The first of the replaced words, if it is given as a verb. */
  verb?: string;
  replacements: string[];
}

const LONGEST_RUN = 16;

/** What an item is matched against: the word, its tag and its verbs, with tabs between. */
const keyOf = (token?: Token) =>
  token ? `${token.text}\t${token.tag}\t ${token.verbs.join(" ")} ` : "\t\t";

const spelled = (tokens: Token[]) => tokens.map(({ text }) => text).join(" ");

const CHOICE = /(?<=^|\|)(?:\\.|\[[^\]]*\]|\([^()]*\)|[^|])*/g;

function patternOf(item: string, classes: Record<string, string>): RegExp {
  const expand = (source: string): string =>
    source.replace(/@(\w+)/g, (_, name) => {
      if (!(name in classes)) throw new SyntaxError(`${item}: there is no class ${name}`);
      return `(?:${expand(classes[name])})`;
    });
  const choices = item.match(CHOICE)!.map((choice) => {
    if (choice.startsWith("~")) return `.*\t.*\t.* ${choice.slice(1)} .*`;
    const [word, tag] = choice.split("/");
    return tag ? `${expand(word) || ".+"}\t${expand(tag)}\t.*` : `${expand(word)}\t.*\t.*`;
  });
  return new RegExp(`^(?:${choices.join("|")})$`);
}

function parse(source: string, classes: Record<string, string>): Rule {
  const [, before, replaced, after, replacements] = /^(?:(.*?) )??\{(.*)\}(?: (.*))? → (.*)$/
    .exec(source)!;
  const itemsOf = (written?: string) =>
    (written?.split(" ") ?? []).map((item) => ({
      pattern: patternOf(item.replace(/^(!|\.\.\.)/, ""), classes),
      isNegated: item.startsWith("!"),
      repeats: item.startsWith("..."),
    }));
  return {
    before: itemsOf(before),
    replaced: itemsOf(replaced),
    after: itemsOf(after),
    verb: /^~(\S+)/.exec(replaced)?.[1],
    replacements: replacements.split(" | "),
  };
}

/** Where the replaced words end and what they captured, if the rule fits with them at `start`. */
function match({ before, replaced, after }: Rule, tokens: Token[], keys: string[], start: number) {
  const fits = (items: Item[], first: number) =>
    items.every(({ pattern, isNegated }, at) =>
      isNegated !== pattern.test(keys[first + at] ?? keyOf())
    );
  function from(
    item: number,
    at: number,
    groups: string[],
  ): { end: number; groups: string[] } | undefined {
    if (item === replaced.length) return fits(after, at) ? { end: at, groups } : undefined;
    const { pattern, repeats } = replaced[item];
    for (let end = at + 1; end <= Math.min(keys.length, at + (repeats ? LONGEST_RUN : 1)); end++) {
      const own = pattern.exec(keys[end - 1]);
      if (!own) return;
      const captured = repeats ? [spelled(tokens.slice(at, end))] : own.slice(1);
      const found = from(item + 1, end, [...groups, ...captured]);
      if (found) return found;
    }
  }
  return fits(before, start - before.length) ? from(0, start, []) : undefined;
}

/** Gives every edit that the rules allow in a sentence. */
export function ruleSet(
  grammar: Pick<Grammar, "tokens" | "edit">,
  sources: string[],
  classes: Record<string, string>,
): (sentence: string) => Edit[] {
  let rules: Rule[] | undefined;
  const startingAt = memoised((key) =>
    (rules ??= sources.map((source) => parse(source, classes)))
      .filter(({ replaced }) => replaced[0].pattern.test(key))
  );
  return (sentence) => {
    const tokens = grammar.tokens(sentence);
    const keys = tokens.map(keyOf);
    return tokens.flatMap((first, start) =>
      startingAt(keys[start]).flatMap((rule) => {
        const found = match(rule, tokens, keys, start);
        if (!found) return [];
        const span = { start: first.start, end: tokens[found.end - 1].end };
        return rule.replacements.flatMap((replacement) => {
          const target = /~(\S+)/.exec(replacement)?.[1];
          const inflected = target ? first.inflect(rule.verb!, target) : "";
          if (inflected === undefined) return [];
          const text = replacement.replace(/~\S+|\$[&\d]/g, (mark) => {
            if (mark[0] === "~") return inflected;
            if (mark === "$&") return spelled(tokens.slice(start, found.end));
            return found.groups[Number(mark[1]) - 1] ?? "";
          });
          return grammar.edit(sentence, span, text) ?? [];
        });
      })
    );
  };
}
