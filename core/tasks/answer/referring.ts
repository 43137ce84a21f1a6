/**
 * Options that refer to others: "All of the above", "None of these", "Both A and B". Each option
 * claims that some of the plain ones are true and the rest false, and is as likely as its claim.
 */
import { sigmoid } from "../../models/labels.ts";

const THESE = "(?:of )?(?:the )?(?:above|these|them|options|answers)(?: (?:answers|options))?";
const VERDICT = "(?: (?:is|are)(?: (?:both|all))? (?:right|correct|true|ok))?";
const THESE_KO = "(?:위(?:의)? ?(?:것|보기|항목|내용)?|이상|보기)(?: 중|이|은|의)? ?";
const whole = (...patterns: string[]) => new RegExp(`^(?:${patterns.join("|")})[.!]?$`, "iu");
const ALL = whole(
  `(?:all|both) ${THESE}${VERDICT}`,
  `${THESE_KO}모두(?: (?:맞|옳|해당).*)?`,
  "모두 (?:맞다|맞음|옳다|옳음|정답|해당(?:함|한다|된다))",
);
const NONE = whole(
  `(?:none|neither) ${THESE}${VERDICT}`,
  `(?:${THESE_KO})?(?:정답|답|해당(?: ?사항)?)(?:이)? ?없(?:음|다)`,
  `${THESE_KO}(?:없(?:음|다)|모두 아(?:님|니다))`,
);
/** Only capitals and circled numbers name options, as other letters and numbers are often answers. */
const NAMES = ["ABCDEFGH", "①②③④⑤⑥⑦⑧"];
const NAME = `\\(?[${NAMES.join("")}]\\)?`;
const SOME = new RegExp(
  `^(?:[Bb]oth |[Aa]ll of |[Ee]ither )?${NAME}(?:(?: ?[,&] ?|,? and | or |[와과] ?| 및 )${NAME})+` +
    `(?: 모두| 둘 다)?${VERDICT}\\.?$`,
  "u",
);
const NEITHER = new RegExp(`^[Nn]either ${NAME} nor ${NAME}${VERDICT}\\.?$`, "u");

/** What a passage says of no question. A true option scores well above it. */
export const DECOYS = { en: "something else", ko: "그 밖의 것" };
/** Of an option's log-odds of being true: from the decoy's logit, from the best one's, and a bias. */
const TRUTH = { overDecoy: 0.55, underBest: 0.4, bias: -1 };

/** The places of the options that are claimed true and false. Of any others it says nothing. */
export interface Claim {
  holds: number[];
  fails: number[];
}

/** Each option's claim, and the places of the plain ones. Nothing if none refers to another. */
export function claimsOf(options: string[]): { plain: number[]; claims: Claim[] } | undefined {
  const texts = options.map((option) => option.normalize().trim().replace(/\s+/g, " "));
  const refers = (text: string) => [ALL, NONE, SOME, NEITHER].some((form) => form.test(text));
  const plain = [...texts.keys()].filter((at) => !refers(texts[at]));
  if (plain.length < 2 || plain.length === texts.length) return undefined;
  const only = (holds: number[]) => ({ holds, fails: plain.filter((at) => !holds.includes(at)) });
  const claims = texts.map((text, at): Claim => {
    if (plain.includes(at)) return only([at]);
    if (ALL.test(text)) return only(plain);
    if (NONE.test(text)) return only([]);
    const named = text.match(/\b[A-H]\b|[①-⑧]/gu)!
      .map((name) => Math.max(...NAMES.map((names) => names.indexOf(name))));
    return NEITHER.test(text) ? { holds: [], fails: named } : only(named);
  });
  // "A and C" may be vitamins, if there are no such plain options.
  const isSound = claims.every(({ holds, fails }) =>
    [...holds, ...fails].every((at) => plain.includes(at))
  );
  return isSound ? { plain, claims } : undefined;
}

/** A logit for each claim. `logits` has the plain options' by their places; a negative question has no decoy. */
export function claimLogits(
  claims: Claim[],
  logits: Map<number, number>,
  decoy?: number,
): number[] {
  const best = Math.max(...logits.values());
  const logOdds = (at: number) => {
    const own = logits.get(at)!;
    return TRUTH.overDecoy * (own - (decoy ?? best)) + TRUTH.underBest * (own - best) + TRUTH.bias;
  };
  const sum = (places: number[], sign: number) =>
    places.reduce((total, at) => total + Math.log(sigmoid(sign * logOdds(at))), 0);
  return claims.map(({ holds, fails }) => sum(holds, 1) + sum(fails, -1));
}
