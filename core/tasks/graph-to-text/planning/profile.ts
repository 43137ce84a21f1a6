/** What the facts show of each entity, and so how a text may refer to it. */
import { isPlural, singularOf } from "../../../text/english/inflection.ts";
import { PREPOSITIONS } from "../../../text/english/words.ts";
import { isChoice } from "../graph/constants.ts";
import type { Entity } from "../graph/graph.ts";
import type { Predicate } from "../graph/predicate.ts";
import { isPast, spellValue } from "../graph/spell.ts";
import type { LanguageCode } from "../languages.ts";
import { wordInDomain } from "../lexicon/domains.ts";
import { isA, isKind } from "../lexicon/kinds.ts";
import { inLanguage, phrase } from "../lexicon/phrases.ts";
import references from "../lexicon/references.json" with { type: "json" };
import { spellingKey } from "../lexicon/spelling.ts";
import { classNamed, placeNamed, stateNamed, type Terms } from "../lexicon/values.ts";
import { classesOf, classOf, upToHead } from "./classes.ts";
import { classGivenBy, classInName } from "./kinds.ts";
import { isClause } from "./labels.ts";
import type { Statement } from "./senses.ts";
import { isTermReading, textOf } from "./terms.ts";

export interface Role {
  noun: string;
  owner?: Entity;
  ordinal?: number;
  /** It is brought in by its class, as the value of its owner's fact: "is for a bus trip". */
  isIntroduced?: boolean;
  /** Nothing shows what the record is, so its fields are told as they stand: "The total is". */
  isAnonymous?: boolean;
}

export interface Profile {
  /** Its name or value, as the text writes it. */
  text: string;
  kind?: string;
  /** It is known to be no person, even if its kind is not. */
  isInanimate?: boolean;
  /** Only ever from a fact. */
  sex?: "male" | "female";
  /** Dead, dissolved or over. */
  hasEnded?: boolean;
  /** It is the writer (1) or the reader (2). */
  person?: 1 | 2;
  plural?: boolean;
  isDefinite?: boolean;
  isMass?: boolean;
  /** "Swedish". */
  adjective?: string;
  /** The surname, once the whole name has been given. */
  shortName?: string;
  /** The class by which it may be called: "the film". */
  noun?: string;
  /** For a node with no name: what it is to its owner, and which one of several. */
  role?: Role;
  /** Words or quotation marks before and after a title. */
  around?: [string, string];
  /** Cancelled or postponed, so that its dates and places are only what was planned. */
  isCalledOff?: boolean;
}

export interface Setting {
  language: LanguageCode;
  kinds: Map<Entity, string | undefined>;
  terms?: Terms;
  you?: string;
  now: number;
  /** What the value of a fact is called. */
  nounOf(statement: Statement): string;
  translate(text: string, predicate: Predicate): string;
}

const SENTENCE =
  /^\S+ \S+.* \p{Ll}{3,}[.!?]$|^\S+ \p{Ll}{5,}[.!?]$|^\p{Lu}\p{Ll}*( [\p{Ll}\d]+){9}| .*(니다|[어아해세]요)[.!?]?$/u;
const MAX_LIFESPAN = 110;
const TOPICS_OF_THINGS = new Set(["making", "cast", "publication", "government"]);
/** States and wars of which no one is left. */
const BYGONE = new RegExp(`^(${references.bygone.join("|")})$`);
const NAMING_TOPICS = new Set(["making", "parties", "naming", "location", "ownership", "cast"]);
const PERSONS: Record<string, Pick<Profile, "person" | "plural">> = {
  I: { person: 1 },
  We: { person: 1, plural: true },
  You: { person: 2 },
};

function sexOf(own: Statement[]): Profile["sex"] {
  const given = own.filter(({ sense }) => sense?.id === "sex or gender");
  if (given.length !== 1) return undefined;
  const value = spellValue(given[0].object.value, "en").toLowerCase();
  return (["male", "female"] as const).find((sex) => references.sexes[sex].includes(value));
}

function hasEnded(own: Statement[], now: number): boolean {
  const endings = own.filter(({ sense }) => sense?.ends);
  if (endings.length > 0) {
    return endings.every(({ object: { value } }) => isPast(value, now) ?? value.type !== "time");
  }
  const longAgo = new Date(now).setFullYear(new Date(now).getFullYear() - MAX_LIFESPAN);
  // A town that was once a country is still a town.
  if (
    own.some((each) =>
      isA(classGivenBy(each)?.kind, "settlement") && !classGivenBy(each)!.flags.includes("ended")
    ) &&
    own.some((each) => isA(classGivenBy(each)?.kind, "country"))
  ) return false;
  return own.some((statement) => {
    const { sense, object: { value } } = statement;
    if (sense?.id === "date of birth") return isPast(value, longAgo);
    if (
      /^(country of citizenship|conflict)$/.test(sense?.id ?? "") &&
      BYGONE.test(statement.object.source)
    ) return true;
    // Only the dead are filed under an age of history.
    if (sense?.id === "time period" && sense.if?.subject) return true;
    const isFormer = sense?.id === "instance of" && value.type === "name" &&
      /^(former|historical|defunct|extinct) /.test(value.name) && !classNamed(value.name);
    return isFormer || classGivenBy(statement)?.flags.includes("ended");
  });
}

export function isDefinite(name: string, kind?: string): boolean {
  if (/^[\p{Ll} ]+ of (the )?\p{Lu}/u.test(name)) return true;
  // "the 1929 earthquake", "the River Font", "the Peru national football team".
  if (isA(kind, "event") && /^\d{4}(–\d+)? \p{L}/u.test(name)) return true;
  if (
    /^\p{Lu}.* (Republic|Free State|Provinces|Governorate|Colony|Metro)$/u.test(name) &&
    isA(kind, "place")
  ) return true;
  if (isA(kind, "place") && /^River \p{Lu}/u.test(name)) return true;
  if (/^\p{Lu}.* (team|viaduct|dynasty|earthquake)$/u.test(name) && !isA(kind, "work")) return true;
  if (!/^\p{Lu}/u.test(name) || ["person", "work", "product"].some((k) => isA(kind, k))) {
    return false;
  }
  const place = placeNamed(name);
  if (place) return place.the ?? /\b(Republic|Federation|Kingdom|State)\b/.test(name);
  const head = upToHead(name);
  const isOfSomething = head.length <= 2 && /^ (of|for) /.test(name.slice(head.join(" ").length));
  const isTitle = isA(classNamed(head.at(-1)!)?.kind, "person") && name.includes(" of the ");
  if (
    isOfSomething && ["place", "organisation", "award", "event"].some((k) => isA(kind, k)) ||
    isTitle
  ) {
    return true;
  }
  const flags = name.includes(" ") && classOf(head.slice(-2).join(" "))?.flags || [];
  const ownsRest = name.startsWith(`${head.join(" ")} of `);
  return flags.includes("the") && !/(?<!People)['’]s /.test(name) ||
    ownsRest && flags.includes("the of");
}

/** A title that is a phrase or a sentence would run into the words beside it. */
function around(
  { text, kind, noun }: Profile,
  { isNamesake, isHeadline }: { isNamesake: boolean; isHeadline: boolean },
  language: LanguageCode,
): Profile["around"] {
  const isPhrase = /[!?:]/.test(text) || (language === "ko" && text.split(" ").length > 3) ||
    text.split(" ").slice(1).some((word) => /^\p{Ll}{4}/u.test(word) && !PREPOSITIONS.has(word));
  const name = isA(kind, "job")
    ? "titled job"
    : (isA(kind, "record") || isNamesake) && noun && !text.toLowerCase().endsWith(noun)
    ? "titled record"
    : (isA(kind, "work") || isA(kind, "event")) && isPhrase || isA(kind, "article") ||
        isHeadline
    ? "titled"
    : undefined;
  return name && phrase(name, language, noun).split("{o}") as [string, string];
}

export class Profiles {
  readonly #profiles = new Map<Entity, Profile>();
  readonly #bySubject: Map<Entity, Statement[]>;
  readonly #byObject: Map<Entity, Statement[]>;
  readonly #readings = new Map<Entity, string | undefined>();
  #surnames?: Map<string, unknown[]>;
  #names?: Map<string, Entity[]>;
  #ordinals?: Map<Entity, number>;

  constructor(statements: Statement[], private readonly setting: Setting) {
    this.#bySubject = Map.groupBy(statements, ({ subject }) => subject);
    this.#byObject = Map.groupBy(statements, ({ object }) => object);
  }

  /** Says how to read a value that is no statement's object, as a qualifier's is not. */
  read(entity: Entity, reading?: string): void {
    this.#readings.set(entity, reading);
  }

  of(entity: Entity): Profile {
    return this.#profiles.get(entity) ??
      this.#profiles.set(entity, this.#profile(entity)).get(entity)!;
  }

  #profile(entity: Entity): Profile {
    const { language, kinds, terms, now } = this.setting;
    const { value } = entity;
    const own = this.#bySubject.get(entity) ?? [];
    const reading = this.#readings.get(entity) ?? this.#byObject.get(entity)?.[0].sense?.object;
    const kind = kinds.get(entity) ??
      (reading === "country" || reading === "place" ? reading : undefined);
    const { predicate, subject, sense } = this.#byObject.get(entity)?.[0] ?? {};
    // Someone typed it into a field, as they might a label or a remark.
    const isTyped = subject?.isBlank && !entity.isBlank && !isKind(reading) &&
      !NAMING_TOPICS.has(sense?.topic ?? "");
    // A value that was sent as a constant is a choice under any key.
    const isConstant = value.type === "name" && /^[A-Z_]+$|^[a-z]+_[a-z_]+$/.test(entity.source) &&
      value.name !== entity.source;
    const use = {
      reading,
      kind,
      concept: sense?.id,
      isLabel: isTyped && sense !== undefined,
      isChoice: predicate?.isColumn && own.length === 0 && (isConstant || isChoice(predicate)),
    };
    const text = textOf(
      entity,
      use,
      language,
      terms,
      (text) => this.setting.translate(text, predicate!),
    );
    if (own.length === 0 && !/^(name|numbered|node)$/.test(value.type)) return { text };
    const place = value.type === "name" && isA(kind, "place") ? placeNamed(value.name) : undefined;
    // The fields of a finished order or course are still its fields.
    const mayEnd = !entity.isRecord ||
      ["person", "event", "organisation"].some((k) => isA(kind, k));
    const profile: Profile = {
      text,
      kind,
      sex: sexOf(own),
      isInanimate: kind
        ? !isA(kind, "person")
        : own.some(({ sense }) => TOPICS_OF_THINGS.has(sense?.topic ?? "")),
      hasEnded: place?.ended || mayEnd && hasEnded(own, now),
      noun: own.length > 0 ? this.#noun(entity, own) : undefined,
      adjective: language === "en" ? place?.adjective : undefined,
      isCalledOff: own.some(({ sense, object }) =>
        sense?.object === "state" && stateNamed(spellValue(object.value, "en"))?.off
      ),
    };
    if (value.type === "node") {
      profile.role = this.#role(entity, own, profile.noun);
      profile.noun = profile.role.noun;
    }
    if (value.type === "name" && entity.isBlank) {
      const isNamesake = this.#isNamesake(value.name) && this.#byObject.has(entity);
      const isHeadline = entity.isRecord === true && text.includes(" ") &&
        (own.some(({ names, sense }) => names && /^(title|subject line)$/.test(sense?.id ?? "")) ||
          language === "ko" && (isA(kind, "work") || isA(kind, "event")));
      profile.around = around(profile, { isNamesake, isHeadline }, language);
    }
    // A sentence that was sent as a name must not read as one of the text's own.
    if (
      value.type === "name" &&
      (SENTENCE.test(text) || isTyped && reading !== "state" && isClause(text))
    ) {
      profile.around = ["“", "”"];
    }
    if (value.type === "name" && language === "en") {
      const isCommon = /(^| )\p{Ll}+$/u.test(upToHead(text).join(" "));
      const mayBePlural = isCommon ? !isA(kind, "disease") : kind === "product";
      profile.plural = mayBePlural && !value.isTitle && isA(kind ?? "thing", "thing") &&
        isPlural(text);
      // A make and a model together name a vehicle.
      const isModel = isA(kind, "vehicle") && own.filter(({ names }) => names).length > 1;
      profile.isDefinite = isModel || profile.noun === "river" && !text.startsWith("The ") ||
        reading !== "class" && isDefinite(text, kind);
      profile.isMass = isTermReading(reading) && classOf(text)?.flags.includes("mass");
      profile.shortName = isA(kind, "person") ? this.#surname(text, own) : undefined;
      if (own.length > 0 && Object.hasOwn(PERSONS, text)) Object.assign(profile, PERSONS[text]);
    }
    return this.#isReader(entity, own) ? this.#asReader(profile) : profile;
  }

  #isReader(entity: Entity, own: Statement[]): boolean {
    const { you, language } = this.setting;
    if (you === undefined) return false;
    const ids = own.filter(({ names }) => names).map(({ object }) => object.source);
    return [entity.source, spellValue(entity.value, language), ...ids]
      .some((name) => spellingKey(name) === spellingKey(you) && name !== "");
  }

  /** Korean has no everyday "you", and addresses a reader by name. */
  #asReader(profile: Profile): Profile {
    const text = this.setting.language === "ko" ? `${profile.text} 님` : profile.text;
    return { ...profile, text, person: 2, plural: false };
  }

  #noun(entity: Entity, own: Statement[]): string | undefined {
    const { value } = entity;
    // It is the position that is full-time, and not its posting.
    if (value.type === "name" && isA(this.setting.kinds.get(entity), "job")) {
      return phrase("position", this.setting.language);
    }
    if (value.type === "numbered") return inLanguage(value.noun, this.setting.language);
    const stated = own.flatMap(({ sense, object: { value } }) =>
      sense?.id === "instance of" && value.type === "name" ? classesOf(value.name) : []
    );
    const named = classInName(entity);
    const typed = own.find(({ sense }) => sense?.id === "instance of");
    if (value.type === "node" && typed) return this.of(typed.object).text;
    const found = named ?? stated.findLast(({ kind }) => kind === stated[0].kind);
    const isVague = value.type !== "node" && found?.flags.includes("implied") &&
      /^(thing|work|record)$/.test(found.kind);
    if (isVague || !found) return undefined;
    const domains = this.setting.language === "ko" ? own[0]?.predicate.domains : undefined;
    return (domains && wordInDomain(found.en, domains)) ?? found[this.setting.language];
  }

  #role(entity: Entity, own: Statement[], noun?: string): Role {
    const link = this.#byObject.get(entity)?.[0];
    this.#ordinals ??= this.#numberNodes();
    const ordinal = this.#ordinals.get(entity);
    const { language, kinds } = this.setting;
    const kind = kinds.get(entity);
    const known = noun ?? (kind && kind !== "thing" ? classNamed(kind)?.[language] : undefined);
    if (!link) return { noun: known ?? phrase("unnamed", language), ordinal, isAnonymous: !known };
    const role = singularOf(this.setting.nounOf(link));
    const isTyped = own.some((each) =>
      each.sense?.id === "instance of" && !classGivenBy(each)?.flags.includes("implied")
    );
    if (!isTyped || noun === undefined) return { noun: role, owner: link.subject, ordinal };
    const isIntroduced = ordinal === undefined && link.sense?.en !== undefined &&
      !noun.endsWith(role);
    return {
      noun: isIntroduced || noun.endsWith(role) ? noun : role,
      owner: link.subject,
      ordinal,
      isIntroduced,
    };
  }

  /** Nameless nodes are told apart by their order, among those in one role. */
  #numberNodes(): Map<Entity, number> {
    const nodes = [...this.#bySubject.keys()].filter(({ value }) => value.type === "node");
    const byOwner = Map.groupBy(nodes, (node) => this.#byObject.get(node)?.[0].subject);
    const roleOf = (node: Entity) =>
      this.#byObject.get(node)?.[0].predicate.key ?? this.#noun(node, this.#bySubject.get(node)!);
    return new Map(
      [...byOwner.values()].flatMap((owned) => [...Map.groupBy(owned, roleOf).values()])
        .filter((peers) => peers.length > 1)
        .flatMap((peers) => peers.map((node, index) => [node, index])),
    );
  }

  #isNamesake(name: string): boolean {
    this.#names ??= Map.groupBy(this.#bySubject.keys(), ({ source }) => source);
    return (this.#names.get(name)?.length ?? 0) > 1;
  }

  /** As in a news report, where no other name in the graph has it. */
  #surname(name: string, own: Statement[]): string | undefined {
    const words = name.split(" ");
    const given = own.find(({ sense }) => sense?.id === "family name")?.object.source;
    const isWestern = /^(?:\p{Lu}[\p{L}.-]+ ){1,2}\p{Lu}\p{Ll}{2,}$/u.test(name) &&
      !references.leadingSurnames.includes(words[0].toLowerCase());
    const surname = given && words.includes(given) ? given : isWestern ? words.at(-1) : undefined;
    this.#surnames ??= Map.groupBy(
      [
        ...new Set(
          [
            ...this.#bySubject.keys(),
            ...this.#byObject.entries().flatMap(([object, [{ names }]]) => names ? [] : [object]),
          ].map(({ value }) => value.type === "name" ? value.name : ""),
        ),
      ].filter((name) => name.includes(" ")).flatMap((name) => name.split(" ")),
      (word) => word,
    );
    // Relatives who are only named keep their whole names, which tells them apart.
    const relatives = own.filter(({ sense, object }) =>
      sense?.topic === "family" && object.source.split(" ").includes(surname!) &&
      (this.#bySubject.get(object)?.length ?? 0) <= 2
    );
    return this.#surnames.get(surname ?? "")?.length === 1 + relatives.length ? surname : undefined;
  }
}
