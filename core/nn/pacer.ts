/**
 * Shares one thread among computations. They queue for turns of a few milliseconds, and between
 * turns the event loop runs, so that requests are read and answers are written.
 */
import { setImmediate } from "node:timers";

export const TURN_MS = 5;
/** For this long after a request found the thread busy, more are expected. */
const CROWDED_MS = 1_000;
/** A turn that took longer was more likely stalled by the host than at work. */
const MOST_CHARGED_MS = 200;

interface Waiter {
  account: Account;
  resume(): void;
  /** It has had a turn already. */
  isLong: boolean;
}

/** Each share gets an equal part of the thread, however many computations wait in its queue. */
export class Share {
  readonly queue: Waiter[] = [];
  usedMs = 0;
}

/** Whose turns a computation takes, and what is told of the time that it works. */
export interface Account {
  share: Share;
  charge?(ms: number): void;
}

const common: Account = { share: new Share() };
const accounts = new WeakMap<AbortSignal, Account>();
const waiting = new Set<Share>();
/** What the share that ran last had used. One that was idle starts from here, with no savings. */
let clock = 0;
let running: { account: Account; since: number } | undefined;
/** Undefined between turns. */
let turn: { endsAt: number; isLong: boolean } | undefined;
let crowdedUntil = 0;

/** Charges the computation that ran last. It has stopped by the time that anything else runs. */
function settle(): void {
  if (!running) return;
  const { account, since } = running;
  running = undefined;
  const ms = performance.now() - since;
  account.share.usedMs += ms;
  account.charge?.(Math.min(ms, MOST_CHARGED_MS));
}

function run(account: Account, isLong: boolean): void {
  if (!turn) {
    turn = { endsAt: performance.now() + TURN_MS, isLong };
    // In Deno only a timer lets the HTTP listener run. Set before the work, it is due by its end.
    setTimeout(endTurn, 0);
  }
  clock = account.share.usedMs = Math.max(clock, account.share.usedMs);
  running = { account, since: performance.now() };
  setImmediate(fillTurn);
}

function resumeNext(): void {
  const share = waiting.values().reduce((least, each) => each.usedMs < least.usedMs ? each : least);
  const { account, isLong, resume } = share.queue.shift()!;
  if (!share.queue.length) waiting.delete(share);
  run(account, isLong);
  resume();
}

function endTurn(): void {
  settle();
  // Reading a request takes several rounds of the event loop, which should not each wait a turn.
  const rests = turn!.isLong && performance.now() < crowdedUntil &&
    waiting.values().every(({ queue }) => queue.every(({ isLong }) => isLong));
  turn = undefined;
  if (rests && waiting.size) setTimeout(nextTurn, 1);
  else nextTurn();
}

function nextTurn(): void {
  if (!turn && waiting.size) resumeNext();
}

const hasTime = () => turn !== undefined && performance.now() < turn.endsAt;

function fillTurn(): void {
  settle();
  if (waiting.size && hasTime()) resumeNext();
}

function wait(account: Account, isLong: boolean): Promise<void> | void {
  const { share } = account;
  if (running?.account === account) settle();
  if (!turn) return run(account, isLong);
  // Through the queue even now, or all that arrive together would run in this one turn.
  if (!waiting.size && hasTime()) setImmediate(fillTurn);
  share.usedMs = Math.max(clock, share.usedMs);
  waiting.add(share);
  return new Promise((resume) => share.queue.push({ account, resume, isLong }));
}

/**
 * A request's first turn: behind those of its share, and at once on an idle thread. Every `pacer`
 * of its `signal` then takes turns on the same account.
 */
export function takeTurn(signal?: AbortSignal, account = common): Promise<void> | void {
  if (signal) accounts.set(signal, account);
  if (waiting.size) crowdedUntil = performance.now() + CROWDED_MS;
  return wait(account, false);
}

/** The account on which the request with this signal took its first turn. */
export const accountOf = (signal?: AbortSignal): Account =>
  signal && accounts.get(signal) || common;

/**
 * How many wait beside the request with this signal, and whether more are expected. Another share's
 * long computations do not count, since a short request goes ahead of them.
 */
export function backlog(signal?: AbortSignal): { waiting: number; isCrowded: boolean } {
  const own = accountOf(signal).share;
  let count = 0;
  for (const share of waiting) {
    count += share.queue.filter(({ isLong }) => share === own || !isLong).length;
  }
  return { waiting: count, isCrowded: performance.now() < crowdedUntil };
}

/**
 * A function to await between the steps of a long computation. Now and then it lets other requests
 * in, which is also when a client's leaving is noticed; it throws once `signal` has aborted.
 */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  const account = accountOf(signal);
  let resumedAt = performance.now();
  return async () => {
    if (performance.now() - resumedAt > TURN_MS) {
      await wait(account, true);
      resumedAt = performance.now();
    }
    signal?.throwIfAborted();
  };
}
