import type { api } from "../../../library/client.ts";

/** A job's phases are weighed by a guess, so a small or young one says little about the rest. */
const [MIN_SHARE, MIN_SECONDS] = [0.15, 5];

/**
 * The seconds left at the pace of the phase under way, or undefined while that is no guide. The
 * pace of the whole job misleads: quick early phases promise a quick end.
 */
export function secondsLeft(events: api.Event[]): number | undefined {
  const run = events.slice(events.findLastIndex(({ type }) => type !== "metrics") + 1);
  if (!run.length) return;
  const [first, last] = [run[0], run.at(-1)!];
  const share = last.progress! - first.progress!;
  const seconds = (Date.parse(last.created_at) - Date.parse(first.created_at)) / 1_000;
  const isGuide = share > 0 && seconds >= MIN_SECONDS && (share >= MIN_SHARE || seconds >= 60);
  return isGuide ? (1 - last.progress!) * seconds / share : undefined;
}
