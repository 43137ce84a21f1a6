/**
 * Shares one thread among computations. They queue for turns of a few milliseconds, and between
 * turns the event loop runs, so that requests are read and answers are written.
 */
import { setImmediate } from "node:timers";

export const TURN_MS = 5;
/** For this long after a request found the thread busy, more are expected. */
const CROWDED_MS = 1_000;

interface Waiter {
  resume(): void;
  since: number;
  /** It has had a turn already. */
  isLong: boolean;
}

const queue: Waiter[] = [];
/** Undefined between turns. */
let turn: { endsAt: number; isLong: boolean } | undefined;
let crowdedUntil = 0;

function startTurn(isLong: boolean): void {
  turn = { endsAt: performance.now() + TURN_MS, isLong };
  // In Deno only a timer lets the HTTP listener run. Set before the work, it is due by its end.
  setTimeout(endTurn, 0);
}

function endTurn(): void {
  // Reading a request takes several rounds of the event loop, which should not each wait a turn.
  const rests = turn!.isLong && performance.now() < crowdedUntil &&
    queue.every(({ isLong }) => isLong);
  turn = undefined;
  if (rests && queue.length) setTimeout(nextTurn, 1);
  else nextTurn();
}

function nextTurn(): void {
  if (turn || !queue.length) return;
  startTurn(queue[0].isLong);
  queue.shift()!.resume();
  setImmediate(fillTurn);
}

const hasTime = () => turn !== undefined && performance.now() < turn.endsAt;

function fillTurn(): void {
  if (!queue.length || !hasTime()) return;
  queue.shift()!.resume();
  setImmediate(fillTurn);
}

function wait(isLong: boolean): Promise<void> | void {
  if (!turn) return startTurn(isLong);
  // Through the queue even now, or all that arrive together would run in this one turn.
  if (!queue.length && hasTime()) setImmediate(fillTurn);
  return new Promise((resume) => queue.push({ resume, since: performance.now(), isLong }));
}

/** A request's first turn: behind those that are waiting already, and at once on an idle thread. */
export function takeTurn(): Promise<void> | void {
  if (queue.length) crowdedUntil = performance.now() + CROWDED_MS;
  return wait(false);
}

/** How many are waiting, for how long the first of them has, and whether more are expected. */
export function backlog(): { waiting: number; waitedMs: number; isCrowded: boolean } {
  const now = performance.now();
  const waitedMs = queue.length && now - queue[0].since;
  return { waiting: queue.length, waitedMs, isCrowded: now < crowdedUntil };
}

/**
 * A function to await between the steps of a long computation. Now and then it lets other requests
 * in, which is also when a client's leaving is noticed; it throws once `signal` has aborted.
 */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let resumedAt = performance.now();
  return async () => {
    if (performance.now() - resumedAt > TURN_MS) {
      await wait(true);
      resumedAt = performance.now();
    }
    signal?.throwIfAborted();
  };
}
