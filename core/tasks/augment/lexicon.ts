/** Synonyms and antonyms: what is built in, and what users' lexicon corpora add. */
import { LRUCache } from "lru-cache";
import type { Link, PartOfSpeech } from "../../formats/lexicon/example.ts";
import type { Library, Volume } from "../../models/library.ts";
import { pacer } from "../../nn/pacer.ts";
import { languageOf } from "../../text/language.ts";
import type { Language } from "../../text/tokenisers/prune.ts";
import { InputError } from "../task.ts";

export type Entry = Omit<Link, "word">;

export interface Lexicon {
  entriesOf(word: string): readonly Entry[];
}

/** All of Open English WordNet is about a third of this. */
const MAX_LINKS = 1_000_000;

export class Links implements Lexicon {
  readonly #entries = new Map<string, Entry[]>();

  add({ word, target, ...rest }: Link): void {
    this.put(word, { ...rest, target: target.normalize().trim() });
    if (rest.confidence === undefined) {
      this.put(target, { ...rest, target: word.normalize().trim() });
    }
  }

  entriesOf(word: string): readonly Entry[] {
    return this.#entries.get(word) ?? [];
  }

  /** One way only. */
  put(word: string, entry: Entry): void {
    const key = word.normalize().trim().toLowerCase();
    if (!this.#entries.get(key)?.push(entry)) this.#entries.set(key, [entry]);
  }
}

/** The ordered pairs of a list in which `a/b/c` holds every way, and `a>b,c` one way. */
export function pairsOf(list: string): string[][] {
  return list.trim().split(/\s+/).flatMap((entry) => {
    const [word, targets] = entry.split(">");
    if (targets) return targets.split(",").map((target) => [word, target]);
    const group = entry.split("/");
    return group.flatMap((one) => group.flatMap((other) => one === other ? [] : [[one, other]]));
  });
}

/** From lists of pairs, in which `_` is a space. */
export function synonymsOf(lists: Record<PartOfSpeech, string[]>): Lexicon {
  const links = new Links();
  for (const [pos, lines] of Object.entries(lists) as [PartOfSpeech, string[]][]) {
    for (const [word, target] of pairsOf(lines.join(" "))) {
      links.put(word, { target: target.replaceAll("_", " "), relation: "synonym", pos });
    }
  }
  return links;
}

export const joined = (...lexicons: Lexicon[]): Lexicon => (
  { entriesOf: (word) => lexicons.flatMap((lexicon) => lexicon.entriesOf(word)) }
);

async function readLinks(volumes: Volume<Link>[], language: Language): Promise<Links> {
  if (volumes.reduce((sum, { count }) => sum + count, 0) > MAX_LINKS) {
    throw new InputError(`lexicons: they hold over ${MAX_LINKS} links, the limit; name fewer`);
  }
  const [links, pace] = [new Links(), pacer()];
  for (const volume of volumes) {
    for await (const page of volume.pages()) {
      for (const link of page) if (languageOf(link.word) === language) links.add(link);
      await pace();
    }
  }
  return links;
}

/** Keeps the lexicons that were last used, until their corpora change. */
export class Lexicons {
  readonly #read = new LRUCache<string, Promise<Lexicon>>({ max: 4 });

  async open(library: Library | undefined, language: Language, builtIn: Lexicon, names?: string[]) {
    const all = await library?.corpora("lexicon") ?? [];
    const absent = names?.find((name) => !all.some((volume) => volume.name === name));
    if (absent) {
      throw new InputError(
        `lexicons: there is no lexicon named ${absent}. Add it with: ` +
          `ieum upload ${absent} FILE --kind lexicon`,
      );
    }
    const volumes = all.filter(({ name }) => names?.includes(name) ?? true);
    const key = `${language} ${volumes.map(({ edition }) => edition)}`;
    let lexicon = this.#read.get(key);
    if (!lexicon) {
      lexicon = readLinks(volumes, language).then((own) => joined(own, builtIn));
      this.#read.set(key, lexicon);
      lexicon.catch(() => this.#read.delete(key));
    }
    return await lexicon;
  }
}
