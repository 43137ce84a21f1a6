/** Splits a question into the things that it asks, each with the type of answer that it wants. */
import { tagsOf } from "../../../text/english/tags.ts";
import { AUXILIARIES } from "../../../text/english/words.ts";
import { finalConsonant } from "../../../text/korean/endings.ts";
import data from "./questions.json" with { type: "json" };
import { isKorean, REQUEST, spelled, stemSet, stemsOf, type Token } from "./tokens.ts";
import { isLight, isStop, wantOfNoun, WANTS } from "./words.ts";

export interface Query {
  tokens: Token[];
  /** A key of `wants`. A request such as "the tracking number, please" has none. */
  want?: string;
  tense?: "past" | "future";
  /** It asks for all that is known. */
  isGeneral: boolean;
  /** It asks how far something has got, as 어디쯤 and 어디까지 do. */
  isProgress: boolean;
}

const JOINING = new RegExp(data.endings.joining);
const PREDICATE = new RegExp(data.endings.predicate);
const PERMISSION = new RegExp(data.endings.permission);
const PREFACE = new RegExp(data.endings.preface);
const FUTURE_ENDING = new RegExp(data.endings.future);
const PROGRESS = new RegExp(data.endings.progress);
const CONJUNCTIONS = stemSet(data.conjunctions);
const GENERAL = data.general.map(stemsOf);
/** Each part is matched against every fact, and no one asks more at once. */
const MAX_PARTS = 8;
const MAX_TOKENS = 48;
const MOODS = ["can", "how", "what", "state"];

const wantOf = ({ stem }: Token) => stem.slice(1) in WANTS && stem[0] === "?" ? stem.slice(1) : "";
const isContent = ({ stem }: Token) => !isStop(stem);
const opensQuestion = (token?: Token) => AUXILIARIES.has(spelled(token)) || spelled(token) === "am";
const isInverted = (clause: Token[]) =>
  opensQuestion(clause.find((token) => !data.interjections.includes(spelled(token))));
const asks = (clause: Token[]) =>
  isInverted(clause) || clause.some((token) => wantOf(token) || token.stem === REQUEST);

function splitAfter(
  tokens: Token[],
  ends: (token: Token, rest: Token[], part: Token[]) => boolean,
): Token[][] {
  const parts: Token[][] = [[]];
  tokens.forEach((token, at) => {
    parts.at(-1)!.push(token);
    if (ends(token, tokens.slice(at + 1, at + MAX_TOKENS), parts.at(-1)!.slice(-MAX_TOKENS))) {
      parts.push([]);
    }
  });
  return parts.filter((part) => part.length > 0);
}

function endsClause(token: Token, rest: Token[], part: Token[]): boolean {
  const { stem, ending = "" } = token;
  // In 두고 가다 and "come and get it", two verbs ask one thing.
  const isSerial = /(?<![이하])고$/.test(ending) && !(rest.some(wantOf) && part.some(wantOf)) ||
    wantOf(token) === "who" && ending.endsWith("랑") ||
    ending.endsWith("고") && data.stopVerbs.includes(rest[0]?.stem) ||
    stem === "and" && isLight(rest[0]?.stem) && /^VB/.test(tagsOf(spelled(rest[0]))[0]);
  // 몇 호차 몇 번
  const isAgain = rest[0]?.stem === "?count" && part.some(({ stem }) => stem === "?count");
  return isAgain || /^[,;]$/.test(stem) || PREFACE.test(ending) ||
    (CONJUNCTIONS.has(stem) || JOINING.test(ending)) && !isSerial;
}

/** "if I cancel" and "when it arrives" set the scene, and ask nothing. */
function withoutSubordinate(clause: Token[]): Token[] {
  const first = clause.findIndex((token) => isContent(token) && !isLight(token.stem));
  const at = clause.findIndex((token, at) =>
    first >= 0 && at > first && data.subordinators.includes(spelled(token)) &&
    isStop(clause[at + 1]?.stem ?? "") && !opensQuestion(clause[at + 1])
  );
  return at < 0 ? clause : clause.slice(0, at);
}

/** The clauses that ask. What leads up to them serves only one that says "it" and no more. */
function askingClauses(tokens: Token[]): Token[][] {
  const sentences = splitAfter(tokens, ({ stem }) => /^[.?!]$/.test(stem));
  const isAsking = (sentence: Token[]) => sentence.at(-1)!.stem === "?" || asks(sentence);
  const hasQuestion = sentences.some(isAsking);
  let scene: Token[] = [];
  return sentences.flatMap((sentence) => {
    const clauses = splitAfter(sentence, endsClause);
    const start = isKorean(sentence[0].text + sentence.at(-2)?.text)
      ? clauses.slice(0, -1).findLastIndex((clause) => PREFACE.test(clause.at(-1)!.ending ?? "")) +
        1
      : Math.max(0, clauses.findIndex(asks));
    const from = hasQuestion && !isAsking(sentence) ? clauses.length : start;
    if (from > 0) scene = clauses.slice(0, from).flat().filter(isContent);
    return clauses.slice(from).map((clause) => {
      const own = withoutSubordinate(clause).filter(({ stem }) => !CONJUNCTIONS.has(stem));
      return own.some((token) => isContent(token) && !isLight(token.stem)) || !asks(own)
        ? own
        : [...scene, ...own];
    });
  });
}

function wantsOf(clause: Token[]): (string | undefined)[] {
  const all = [...new Set(clause.map(wantOf).filter(Boolean))];
  const typed = all.filter((want) => !MOODS.includes(want));
  // English joins two question words with "and", so a second one in a clause asks nothing.
  if (typed.length > 0) return isKorean(clause[0].text) ? typed : typed.slice(0, 1);
  // "How urgent is it?" asks for a degree, not for a way to do something.
  const isDegree = clause.some((token, at) =>
    spelled(token) === "how" && clause[at + 1] && isContent(clause[at + 1])
  );
  if (isDegree && all[0] === "how") return ["degree"];
  const mood = all.find((want) =>
    want === "can" && all[0] !== "what" || want === "how" && !isDegree
  );
  if (mood) return [mood];
  if (clause.some(({ text }) => PERMISSION.test(text))) return ["can"];

  const isPolar = all.length === 0 && !clause.some(({ stem }) => stem === REQUEST) &&
    (isInverted(clause) ||
      PREDICATE.test(clause.findLast(({ text }) => isKorean(text))?.text ?? ""));
  if (
    isPolar || all.length === 0 && clause.some((token) => /^(if|whether|여부)/.test(spelled(token)))
  ) {
    return ["whether"];
  }
  return [
    clause.map(({ stem }) => wantOfNoun(stem)).findLast(Boolean) ??
      all.find((want) => want !== "how"),
  ];
}

function tenseOf(clause: Token[]): Query["tense"] {
  const has = (words: string[]) =>
    clause.some((token) => words.includes(spelled(token)) || words.includes(token.stem));
  const verb = clause.findLast(({ ending }) => ending)?.ending ?? "";
  if (has(data.future) || FUTURE_ENDING.test(verb)) return "future";
  const isPast = [...verb].some((letter) => letter !== "있" && finalConsonant(letter) === "ㅆ");
  return isPast || has(data.past) ? "past" : undefined;
}

/** `isName` tells the words that name something in the record. */
export function readQuestion(tokens: Token[], isName: (stem: string) => boolean): Query[] {
  const clauses = askingClauses(tokens).filter((clause) => asks(clause) || clause.some(isContent));
  clauses.splice(MAX_PARTS);
  const namesOnly = (clause: Token[]) =>
    !clause.some(wantOf) && clause.some(isContent) &&
    clause.every(({ stem }) => isStop(stem) || isName(stem));
  const model = clauses.find((clause) => !namesOnly(clause)) ?? [];
  return clauses.flatMap((own, at) => {
    let clause = own;
    // "How much are the kettle and the mug?" and "When and where was she born?"
    if (namesOnly(own)) clause = [...model.filter(({ stem }) => !isName(stem)), ...own];
    else if (own.every((token) => wantOf(token) || token.stem === ",")) {
      clause = [...own, ...clauses[at + 1]?.filter((token) => !wantOf(token)) ?? []];
    }
    if (clause.length > MAX_TOKENS) return [];
    const stems = clause.map(({ stem }) => stem);
    const general = GENERAL.filter((phrase) =>
      ` ${stems.join(" ")} `.includes(` ${phrase.join(" ")} `)
    ).flat();
    const rest = clause.filter(({ stem }) => !general.includes(stem) || isStop(stem));
    const isGeneral = general.length > 0 ||
      stems.includes(REQUEST) && !stems.some((stem) => isLight(stem) || stem.slice(1) in WANTS);
    return wantsOf(clause).map((want) => ({
      tokens: isGeneral && rest.length > 0 ? rest : clause,
      want,
      tense: tenseOf(clause),
      isGeneral,
      isProgress: clause.some((token) =>
        wantOf(token) === "where" && PROGRESS.test(token.ending ?? "")
      ),
    }));
  });
}
