/** The first clause about a subject, which says what it is: "is a Swedish silent film". */
import { isParticiple } from "../../../text/english/inflection.ts";
import type { Entity } from "../graph/graph.ts";
import { isA } from "../lexicon/kinds.ts";
import { inLanguage, phrase } from "../lexicon/phrases.ts";
import { classNamed } from "../lexicon/values.ts";
import { fillFrame, fillPhrase, parseFrame } from "../realising/frame.ts";
import { entitiesIn, listLength, type Phrase } from "../realising/phrase.ts";
import { classOf, upToHead } from "./classes.ts";
import type { Context } from "./context.ts";
import { classGivenBy, classInName } from "./kinds.ts";
import type { Message } from "./messages.ts";
import type { Statement } from "./senses.ts";

const MAX_MODIFIERS = 3;
const MAX_GENRES = 2;
const REDUCED_TOPICS = ["making", "location", "origin"];

const nameOf = ({ object: { value } }: Statement) => value.type === "name" ? value.name : "";

/** A loose `type` may be an adjective or a plan's name, so it must be a class that is known. */
export function isClassing(statement: Statement, context: Context): boolean {
  const { sense, subject, qualifiers } = statement;
  if (sense?.object !== "class" || !nameOf(statement) || qualifiers?.length) return false;
  if (context.phrased.has(statement)) return false;
  if (sense.id !== "type") return sense.en === undefined;
  const given = classGivenBy(statement);
  return given !== undefined && isA(given.kind, context.profiles.of(subject).kind ?? given.kind);
}

/** The classes worth saying: not a vague one beside others, nor one that another or the name has. */
export function tellingClasses(
  classes: Statement[],
  mustSay: boolean,
  isModified: boolean,
  context: Context,
): Statement[] {
  const { profiles } = context;
  // "The Kingdom of Fife was a kingdom" says nothing, if there is another class to give.
  const isHeadOfName = (each: Statement) =>
    each.subject.value.type === "name" &&
    [nameOf(each), profiles.of(each.object).text].some((noun) =>
      ` ${upToHead(profiles.of(each.subject).text).join(" ").toLowerCase()}`.endsWith(` ${noun}`)
    );
  const isOther = (each: Statement) =>
    !isHeadOfName(each) && !classGivenBy(each)?.flags.includes("implied");
  // Nor does "Dent Station is a station", unless it is a title or has a word to go before it.
  const isShown = !mustSay && !isModified &&
    classes.every(({ subject }) =>
      !isA(profiles.of(subject).kind, "work") && !isA(profiles.of(subject).kind, "person")
    );
  if (isShown || classes.some(isOther)) classes = classes.filter((each) => !isHeadOfName(each));
  const distinct = [...Map.groupBy(classes, ({ object }) => profiles.of(object).text).values()]
    .map(([first]) => first);
  const telling = distinct.filter((statement) => {
    const { subject, object } = statement;
    const known = classNamed(nameOf(statement));
    const { text } = profiles.of(object);
    const isInName = known && known.en === classInName(subject)?.en &&
      (subject.value.type !== "name" || isA(known.kind, "record") && subject.isBlank);
    const isItsNoun = subject.value.type === "numbered" &&
      subject.value.noun[0] === nameOf(statement);
    if (
      known?.flags.includes("implied") || isInName || isItsNoun ||
      profiles.of(subject).role?.noun === text
    ) {
      return false;
    }
    return !distinct.some((other) =>
      other !== statement &&
      (upToHead(nameOf(other)).join(" ").endsWith(` ${nameOf(statement)}`) ||
        known?.flags.includes("general") && isA(classOf(nameOf(other))?.kind, known.kind) &&
          (!classNamed(nameOf(other))?.flags.includes("general") ||
            distinct.indexOf(other) > distinct.indexOf(statement)) &&
          !classNamed(nameOf(other))?.flags.includes("implied"))
    );
  });
  return telling.length === 0 && mustSay ? distinct.slice(0, 1) : telling;
}

/** "comedy film" is "comedy" before "film", or in a list of a film's genres. */
export function genreText(
  genre: Entity,
  subject: Entity,
  { profiles, language }: Context,
): string | undefined {
  const { kind, noun = isA(kind, "film") ? classNamed("film")![language] : undefined } = profiles
    .of(subject);
  const { text } = profiles.of(genre);
  if (noun && text.endsWith(` ${noun}`)) return text.slice(0, -noun.length - 1);
  // Music and games are classed by a genre as it stands: "a folk rock album".
  const isClassed = ["music", "band", "software"].some((each) => isA(kind, each));
  return isClassed && /^[\p{Ll}가-힣-]+( [\p{Ll}가-힣]+)?$/u.test(text)
    ? text.replace(/ music$| 음악$/, "")
    : undefined;
}

export interface Opening {
  message: Message;
  /** The statements that it does not hold. */
  others: Statement[];
}

export interface OpeningOptions {
  /** Words to put before the class, from statements that the caller accounts for. */
  modifiers?: Phrase[];
  /** In place of the classes' own names. */
  noun?: Phrase;
  /** Takes in no other statement as a modifier. */
  isBare?: boolean;
}

export function openingOf(
  classes: Statement[],
  others: Statement[],
  { modifiers = [], noun, isBare }: OpeningOptions,
  context: Context,
): Opening {
  const { language, profiles } = context;
  const [{ subject }] = classes;
  const used = new Set(classes);
  const before: Phrase[] = [];
  const isPlain = (each: Statement) => !each.qualifiers?.length && !context.phrased.has(each);
  const classText = classes.map(({ object }) => profiles.of(object).text).join(" ");
  const modifying = others.filter(({ sense }) => sense?.before && !isBare);
  for (const [statement, ...more] of Map.groupBy(modifying, ({ sense }) => sense!.id).values()) {
    const source = inLanguage(statement.sense!.before!, language);
    const { adjective, text } = profiles.of(statement.object);
    const needsAdjective = statement.sense!.before![0].includes("{adjective o}");
    if (more.length > 0 || !isPlain(statement) || before.length >= MAX_MODIFIERS) continue;
    if (
      language === "en" && needsAdjective && !adjective || classText.includes(adjective ?? text)
    ) continue;
    // A nationality comes first, as in "a Swedish black-and-white film".
    before[needsAdjective ? "unshift" : "push"](
      fillPhrase(source, { o: { entity: statement.object } }),
    );
    used.add(statement);
  }
  before.push(...modifiers);

  const genres = others.filter(({ sense }) => sense?.id === "genre");
  const texts = genres.map(({ object }) => genreText(object, subject, context));
  const isOneNoun = classes.length === 1 && classText.endsWith(profiles.of(subject).noun ?? "\0");
  if (
    isOneNoun && genres.length <= (isA(profiles.of(subject).kind, "film") ? MAX_GENRES : 1) &&
    texts.every(Boolean) && genres.every(isPlain)
  ) {
    genres.forEach((genre, index) => {
      used.add(genre);
      if (classText.includes(texts[index]!)) context.ledger.omit([genre], "implied");
      else before.push({ entity: genre.object, text: texts[index] });
    });
  }

  const list = noun ?? { items: classes.map(({ object }) => ({ entity: object })), areRoles: true };
  // Classes with a phrase of their own each keep their article: "a state in Gaul and a kingdom".
  const sharesArticle = before.length > 0 ||
    classes.every((each) =>
      upToHead(nameOf(each)).join(" ") === nameOf(each) && each.sense!.id !== "instance of"
    );
  const o = sharesArticle ? ["", ...before.flatMap((part) => [part, " "]), list] : list;
  const frame = parseFrame(
    phrase(profiles.of(subject).role?.noun === classText ? "bare class" : "class", language),
    language,
  );
  const clause = fillFrame(frame, subject, { o }, profiles.of(subject).hasEnded);
  return {
    message: { ...clause, topic: "identity", statements: [...used] },
    others: others.filter((each) => !used.has(each)),
  };
}

/** The clause as a modifier of a noun: "directed by Ann", "Ann이 감독한". */
function asModifier({ verb, rest, isPast }: Message, context: Context): Phrase[] | undefined {
  if (context.language === "en") {
    const [first, ...more] = rest;
    const word = typeof first === "string" ? first.trim().split(/[ ,]/)[0] : "";
    if (verb?.lemma !== "be" || !(isParticiple(word) || /^(in|at|from|by)$/.test(word))) return;
    return [String(first).replace(/^ located in /, " in "), ...more];
  }
  const last = rest.at(-1);
  const endings = [
    [/했다$/, "한"],
    [/되었다$/, "된"],
    [/ 있다$/, isPast ? " 있던" : " 있는"],
    [
      /위치한다$/,
      "위치한",
    ],
    [/만들었다$/, "만든"],
    [/태어났다$/, "태어난"],
    [/썼다$/, "쓴"],
  ] as const;
  const found = typeof last === "string" && endings.find(([ending]) => ending.test(last));
  return found ? [...rest.slice(0, -1), last.replace(found[0], found[1])] : undefined;
}

/** Lets the opening take in one more clause: "is a film" and "was directed by Ann". */
export function withModifier(opening: Message, messages: Message[], context: Context): Message[] {
  const { kind, sex } = context.profiles.of(opening.subject);
  // A person's next clause is left for "he" or "she" to start.
  const topics = !isA(kind, "person") ? REDUCED_TOPICS : sex ? [] : ["birth"];

  const endsInNoun = opening.statements.every((each) =>
    each.sense!.object !== "class" || upToHead(nameOf(each)).join(" ") === nameOf(each)
  );
  if (!endsInNoun) return [opening, ...messages];
  const candidates = messages.filter(({ lead, topic, time, particle = "은", rest, isPlanned }) =>
    !isPlanned &&
    lead === "subject" && particle === "은" && topics.includes(topic) && !time &&
    listLength(rest) <= 2 && entitiesIn(rest).length <= 3
  ).sort((a, b) => topics.indexOf(a.topic) - topics.indexOf(b.topic));
  for (const message of candidates) {
    const modifier = asModifier(message, context);
    if (modifier === undefined) continue;
    const rest = context.language === "en"
      ? [...opening.rest, ...modifier]
      : [...modifier, ...opening.rest];
    const statements = [...opening.statements, ...message.statements];
    return [{ ...opening, rest, statements }, ...messages.filter((each) => each !== message)];
  }
  return [opening, ...messages];
}
