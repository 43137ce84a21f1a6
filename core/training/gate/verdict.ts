/** Whether the evidence shows that a new version is no worse than the live one. */
import { type Evidence, type Findings, type Pairs, pool } from "./evidence.ts";

export type Batch = "earlier" | "latest";

export interface Verdict {
  passed: boolean;
  reason: string;
  /** The new examples that are to blame, which later scheduled jobs leave out. */
  blamed?: Batch[];
}

/** Inputs that show what the live version knew; and those, unseen, that judge a mere retraining. */
const [MIN_KNOWN, MIN_UNSEEN] = [10, 20];
/** With this many unseen inputs, the live version's training examples count only topic by topic. */
const ENOUGH_UNSEEN = 200;
/** Falls in the mean mark that are no loss: on unseen inputs, and on those learned by heart. */
const [TOLERANCE, TRAINED_TOLERANCE] = [0.01, 0.1];
/** The share of its marks that one topic may lose. */
const TOPIC_TOLERANCE = 0.25;
/** What agreement to expect of sound examples, and how many unseen inputs that guess is worth. */
const USUAL_AGREEMENT = { opinions: 5, agreement: 0.6, variance: 1 };
/** Fewer contrary examples than these shares of the known ones are taken for hard cases. */
const HARMLESS = { ofAll: 0.02, ofTopic: 0.2 };
/** Corrections are taken on trust up to this share of the known examples, or this many. */
const TRUSTED = { share: 0.1, count: 3 };

/** Whether the marks fell by over `allowed` each, beyond so many standard errors. */
const fell = ({ count, own, live, squares }: Pairs, allowed: number, errors = 1) =>
  live - own - errors * Math.sqrt(squares) > allowed * count + 1e-9;

/** Whether they fell by so much, and so surely, that the new examples must be to blame. */
const collapsed = ({ count, own, live, squares }: Pairs, by: number) =>
  live - own > Math.max(by * count, 3 * Math.sqrt(squares));

const topicFell = ({ own, live, squares }: Pairs) =>
  live - own - Math.sqrt(squares) > TOPIC_TOLERANCE * live + 1e-9;

/** Whether even the unluckiest reading of the marks, at 95%, is a fall of under 2 points. */
const surelyHeld = ({ count, own, live, squares }: Pairs) =>
  live - own + 1.645 * Math.sqrt(squares + 3) < 2 * TOLERANCE * count;

/** The mean agreement of sound examples with the live version, and its variance. */
function usualAgreement({ all }: Findings) {
  const prior = USUAL_AGREEMENT;
  const count = all.opinions + prior.opinions;
  return {
    mean: (all.agreement + prior.opinions * prior.agreement) / count,
    variance: (spreadOf(all) + prior.opinions * prior.variance) / count,
  };
}

const spreadOf = ({ opinions, agreement, agreementSquares }: Pairs) =>
  opinions && agreementSquares - agreement ** 2 / opinions;

/**
 * The live version never saw the new examples, so it should agree with sound ones about as it does
 * with its own held-out ones. Gives the topics on which it does not, which are none if only the
 * whole is contrary, or nothing if they pass. `growth` is the batch's rows over the known ones.
 */
function contradiction(batch: Findings, unseen: Findings, known: Findings, growth: number) {
  const usual = usualAgreement(unseen);
  // One more example of the usual variance is assumed.
  const isContrary = (pairs: Pairs, errors: number, share = 0.5) =>
    pairs.agreement + errors * Math.sqrt(usual.variance + spreadOf(pairs)) <
      share * usual.mean * pairs.opinions;
  // Labels shuffled among a few agree by chance. Where hardly any unseen input could show the harm,
  // a batch that is surely unusual gets less benefit of the doubt.
  const isAllContrary = isContrary(batch.all, 2) ||
    unseen.inputs < MIN_UNSEEN && isContrary(batch.all, 1) && isContrary(batch.all, 4, 1);
  // Both are samples, which hold a repeated input once.
  const shareOf = (pairs: Pairs, among: Pairs) =>
    growth * (pairs.count / batch.all.count) / (among.count / known.all.count);
  // A topic that the live version knew from an example or two gives it no ground to object.
  const grounded = new Map(known.topics.filter(([, { live }]) => live >= 3));
  const topics = batch.topics.filter(([name, pairs]) => grounded.has(name) && isContrary(pairs, 3));
  const contrary = isAllContrary ? [batch.all] : topics.map(([, pairs]) => pairs);
  const isHarmful =
    contrary.reduce((sum, pairs) => sum + shareOf(pairs, known.all), 0) > HARMLESS.ofAll ||
    topics.some(([name, pairs]) => shareOf(pairs, grounded.get(name)!) > HARMLESS.ofTopic);
  if (isHarmful) return topics.map(([name]) => name);
}

/** Whether a validation corpus shows that contrary examples did no harm, on their topics above all. */
function overrules(validation: Findings, topics: string[]): boolean {
  const own = new Map(validation.topics);
  return surelyHeld(validation.all) &&
    topics.every((name) => own.has(name) && !topicFell(own.get(name)!));
}

/**
 * Corrections are meant to contradict the live version, and the examples that they replace can no
 * longer speak for it. Gives the topics of which they rewrite the most, which are none if they are
 * only too many in all, or nothing if they pass.
 */
function rewriting(corrected: Findings, trained: Findings, unseen: Findings) {
  const changed = ({ count, live }: Pairs) => count - live;
  const exceeds = (own: Pairs, standing: Pairs | undefined, share: number) =>
    changed(own) > Math.max(TRUSTED.count, share * (own.count + (standing?.count ?? 0)));
  const standing = new Map(trained.topics);
  // Without an opinion, the topic is new to the live version.
  const topics = corrected.topics
    .filter(([name, pairs]) => pairs.opinions && exceeds(pairs, standing.get(name), 0.5));
  const isSweeping = exceeds(corrected.all, trained.all, TRUSTED.share) && !surelyHeld(unseen.all);
  if (topics.length || isSweeping) return topics.map(([name]) => name);
}

const percent = (part: number, whole: number) => `${Math.round(100 * part / whole)}%`;
const against = ({ count, own, live }: Pairs) =>
  `${percent(own, count)} against ${percent(live, count)}`;
const listed = (topics: string[]) =>
  topics.slice(0, 3).map((topic) => JSON.stringify(topic)).join(", ") +
  (topics.length > 3 ? ` and ${topics.length - 3} more` : "");
const on = (topics: string[]) => topics.length ? ` on ${listed(topics)}` : "";

/** `rows` counts what the live version was trained on and each batch, of which the gate saw samples. */
export function judge(
  evidence: Evidence,
  version: number,
  rows: Record<"known" | Batch, number>,
  tolerance = TOLERANCE,
): Verdict {
  const { probes, validation, held, trained, corrected, newHeld, earlier, latest } = evidence;
  const live = `version ${version}`;
  const unseen = pool(probes, validation, held);
  const known = pool(unseen, trained);
  const fresh = pool(newHeld, corrected, earlier, latest);
  const refuse = (reason: string, blamed?: Batch[]) => ({ passed: false, reason, blamed });

  // They are not set aside, as later jobs would then have neither the old rows nor the new.
  const rewritten = rewriting(pool(corrected), pool(trained), unseen);
  if (rewritten) {
    return refuse(
      `the corrections change too much of what ${live} was taught${on(rewritten)}. Undo their ` +
        "upload if it was a mistake, or else make this version live by hand",
    );
  }

  const contrary = (["earlier", "latest"] as const).flatMap((batch) => {
    const growth = rows[batch] / (rows.known || 1);
    const topics = contradiction(pool(evidence[batch]), unseen, known, growth);
    return topics ? [{ batch, topics }] : [];
  });
  const disputed = [...new Set(contrary.flatMap(({ topics }) => topics))];
  const parts: [Findings, string, number][] = [
    [pool(probes), `the probes of ${live}`, tolerance],
    [pool(validation), "the validation corpus", tolerance],
    [pool(held), `the held-out examples of ${live}`, tolerance],
  ];
  if (unseen.inputs < ENOUGH_UNSEEN) {
    parts.push([pool(trained), `the examples that ${live} was trained on`, TRAINED_TOLERANCE]);
  }
  const worse = parts.find(([{ all }, , allowed]) => fell(all, allowed));
  const lost = known.topics.filter(([, pairs]) => topicFell(pairs));

  if (contrary.length && (worse || lost.length || !overrules(pool(validation), disputed))) {
    return refuse(
      `the new examples contradict ${live}${on(disputed)}, and ` +
        "nothing shows that it is wrong. Delete them if they are mislabelled, or else make this " +
        "version live by hand",
      contrary.map(({ batch }) => batch),
    );
  }
  const advice = "Check the new examples, and give the live version as the base";
  if (worse) {
    const [{ all, inputs }, name, allowed] = worse;
    const reason = `it is worse on ${name}: ${against(all)}, on ${inputs} inputs. ${advice}`;
    return refuse(reason, collapsed(all, 5 * allowed) ? ["latest"] : undefined);
  }
  if (lost.length) {
    const [[, first]] = lost;
    return refuse(
      `it loses ${listed(lost.map(([name]) => name))}, which ${live} knew: ${against(first)} on ` +
        `${first.count} examples${lost.length > 1 ? " of the first" : ""}. ${advice}`,
      lost.some(([, pairs]) => collapsed(pairs, 0.5)) ? ["latest"] : undefined,
    );
  }
  // Examples that it has not had show what the live version knew only where it is right.
  const own = pool(probes, held, trained);
  const shown = Math.min(own.inputs, own.all.count) + pool(validation, corrected).all.live;
  const [found, needed] = fresh.inputs || shown < MIN_KNOWN
    ? [Math.floor(shown), MIN_KNOWN]
    : [unseen.inputs, MIN_UNSEEN];
  if (found < needed) {
    return refuse(
      `too little evidence: ${found} inputs show what ${live} knew, and ${needed} are needed. Give ` +
        "the job a validation corpus of such examples, or make this version live by hand",
    );
  }
  // A handful of inputs falls by one standard error too often, by chance.
  const tested = [pool(newHeld), fresh]
    .find(({ all, inputs }) => fell(all, tolerance, inputs < MIN_UNSEEN ? 2 : 1));
  if (tested) {
    const scores = `${against(tested.all)}, on ${tested.inputs} inputs`;
    return refuse(
      `it is worse than ${live} on the new examples: ${scores}. Add more, or check them`,
    );
  }
  const also = fresh.inputs ? `, and is no worse on ${fresh.inputs} new ones` : "";
  return { passed: true, reason: `it keeps what ${live} knew, on ${known.inputs} inputs${also}` };
}
