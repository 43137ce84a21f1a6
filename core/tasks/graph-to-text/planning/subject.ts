/** Plans all that is said of one subject. */
import type { Entity } from "../graph/graph.ts";
import { isA } from "../lexicon/kinds.ts";
import { phrase } from "../lexicon/phrases.ts";
import { fillFrame, parseFrame } from "../realising/frame.ts";
import type { Phrase } from "../realising/phrase.ts";
import type { Context } from "./context.ts";
import { impliedAmong } from "./implied.ts";
import { merged } from "./merging.ts";
import { type Message, messagesOf } from "./messages.ts";
import {
  genreText,
  isClassing,
  openingOf,
  type OpeningOptions,
  tellingClasses,
  withModifier,
} from "./opening.ts";
import type { Statement } from "./senses.ts";
import { sentencesOf } from "./sentences.ts";

const MAX_CLASSING_GENRES = 2;

export function messageFrom(
  name: Parameters<typeof phrase>[0],
  statements: Statement[],
  o: Phrase,
  context: Context,
  topic = statements[0].sense?.topic ?? "other",
): Message {
  const { language, frames, profiles } = context;
  const [{ subject }] = statements;
  const noun = /attribute/.test(name)
    ? frames.nounOf(statements[0])
    : profiles.of(statements[0].object).role?.noun;
  const frame = parseFrame(phrase(name, language, noun), language);
  const isPast = name !== "bare attribute" && profiles.of(subject).hasEnded;
  return { ...fillFrame(frame, subject, { o }, isPast), topic, statements };
}

/**
 * `valueOf` gives the phrase for a statement's object. `extra` are messages made elsewhere, and
 * `isNamedElsewhere` says that the text has the subject even if nothing is said here.
 */
export function planSubject(
  subject: Entity,
  statements: Statement[],
  { valueOf, extra, isNamedElsewhere }: {
    valueOf: (statement: Statement) => Phrase;
    extra: Message[];
    isNamedElsewhere: boolean;
  },
  context: Context,
): Message[][] {
  const { profiles, ledger, isAnswer, phrased } = context;
  const profile = profiles.of(subject);
  const inPhrasings = new Set(statements.flatMap((each) => phrased.get(each)?.others.flat() ?? []));
  const isImplied = impliedAmong(statements, context);
  // What is of the genre "horror film" is a horror film.
  const genres = statements.filter(({ sense, object }) =>
    sense?.id === "genre" && / film$/.test(object.source)
  );
  const classingGenres = isAnswer || genres.length > MAX_CLASSING_GENRES ||
      statements.some((each) => isClassing(each, context))
    ? []
    : genres;
  const roleOf = (each: Statement) => {
    if (inPhrasings.has(each)) return "phrased";
    if (phrased.has(each)) return "other";
    if (each.names) return "naming";
    if (!isAnswer && isImplied(each)) return "repeated";
    if (each.sense?.id === "sex or gender" && profile.sex) return "sex";
    return isClassing(each, context) || classingGenres.includes(each) ? "classes" : "other";
  };
  const { naming = [], repeated = [], sex = [], classes = [], other = [] } = Object.groupBy(
    statements,
    roleOf,
  );
  const isSilent = other.length + sex.length + extra.length === 0 && !isNamedElsewhere;
  const telling = tellingClasses(
    classes,
    isSilent || isAnswer,
    other.some(({ sense }) => sense?.before),
    context,
  );
  // With no other class to give, a human is "a man" or "a woman".
  const human = telling.length === 0 && !isAnswer && sex.length > 0 ? classes[0] : undefined;
  ledger.omit(classes.filter((each) => !telling.includes(each)), "implied");

  const withGenres = (each: Statement): Phrase => {
    const text = each.sense?.id === "genre" && genreText(each.object, subject, context);
    return text ? { entity: each.object, text } : valueOf(each);
  };
  const plan = (options: OpeningOptions, classes = telling): Message[] => {
    const opening = classes.length > 0 ? openingOf(classes, other, options, context) : undefined;
    const messages = merged(
      messagesOf(opening?.others ?? other, withGenres, context),
      context,
    );
    if (opening) return [...withModifier(opening.message, messages, context), ...extra];
    // After "The music of X is by Y", "it" would be the music.
    const first = isA(profile.kind, "work") && messages.find(({ lead }) => lead === "subject") ||
      [];
    return [...new Set([first, messages, extra].flat())];
  };

  let messages = plan({});
  // "He" or "she" states the sex, if there is a second sentence for it to start.
  const mayUsePronoun = sex.length > 0 && !isAnswer && !profile.person;
  if (mayUsePronoun && messages.length < 2) messages = plan({ isBare: true });
  const sentences = sentencesOf(messages, mayUsePronoun, context);
  const usesPronoun = mayUsePronoun && sentences.length > 1 && sentences[1][0].lead !== "free" &&
    sentences[0].at(-1)!.lead !== "free";
  const rest = sex.length === 0 || usesPronoun ? sentences : withSex();
  if (usesPronoun) ledger.omit(sex, "implied");

  function withSex(): Message[][] {
    const word = { entity: sex[0].object, text: phrase(profile.sex!, context.language) };
    if (telling.length > 0) return sentencesOf(plan({ modifiers: [word] }), false, context);
    if (human) {
      const noun = phrase(profile.sex === "male" ? "man" : "woman", context.language);
      return sentencesOf(
        plan({ noun: { ...word, text: noun }, isBare: context.language === "ko" }, sex),
        false,
        context,
      );
    }
    return sentencesOf([messageFrom("property", sex, word, context), ...messages], false, context);
  }

  const asked = isAnswer
    ? naming
    : rest.length === 0 && !isNamedElsewhere
    ? [...naming, ...repeated]
    : [];
  ledger.omit(repeated.filter((each) => !asked.includes(each)), "implied");
  return [
    ...asked.map((
      each,
    ) => [
      messageFrom(
        each.names ? "bare attribute" : "attribute",
        [each],
        { entity: each.object },
        context,
      ),
    ]),
    ...rest,
  ];
}
