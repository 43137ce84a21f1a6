/** The verdicts of cross-checking and of the default classifier, as one. */
import { steppedPhase } from "../../../models/fit/stepped.ts";
import { withTensors } from "../../../models/tensors.ts";
import { readEntries } from "./bags.ts";
import { consultedOdds } from "./consult.ts";
import { crossCheckedOdds } from "./cross-check.ts";
import { SELECTED, verdictsTensor } from "./verdicts.ts";

/** Where both have odds, their geometric mean. What neither could judge is kept, and counted. */
export const decidePhase = steppedPhase("decide", 0, async (state) => {
  const entries = await readEntries(state);
  const opinions = [
    await crossCheckedOdds(state, entries),
    await consultedOdds(state, entries.length),
  ];
  const verdicts = entries.flatMap(({ key }, row): [number, number][] => {
    const known = opinions.map((own) => own[row]).filter((odds) => odds >= 0);
    const odds = known.reduce((a, b) => a * b, 1) ** (1 / known.length);
    return known.length ? [[key, odds / (1 + odds)]] : [];
  });
  const selected = verdicts.filter(([, score]) => score >= SELECTED).length;
  const [rejected, unjudged] = [verdicts.length - selected, entries.length - verdicts.length];
  return {
    step: () => ({ metrics: { selected, rejected, unjudged } }),
    save: () => withTensors(state, { verdicts: verdictsTensor(verdicts) }),
  };
});
