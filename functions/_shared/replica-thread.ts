/** One of `Replicas`. Its requests take turns, as the main thread's do. */
import { LRUCache } from "lru-cache";
import { computeAlone } from "../../core/compute/threads/count.ts";
import { type Account, Share, takeTurn } from "../../core/nn/pacer.ts";
import { Database } from "../../core/store/database.ts";
import type { Registry, Task } from "../../core/tasks/task.ts";
import { mayUse } from "./access.ts";
import { Predictors, TooLargeToCopy } from "./predictors.ts";
import { Recent } from "./recent.ts";
import type { Order, Reply, Work } from "./replicas.ts";
import { currentSettings } from "./task-settings.ts";

/** For all of a thread's copies. */
const CACHE_BYTES = 64 * 2 ** 20;

computeAlone();
const recent = new Recent();
const underWay = new Map<number, AbortController>();
const loaded: Record<string, Promise<Task>> = {};
/** By the name of the key. */
const shares = new LRUCache<string, Share>({ max: 1_000, memoMethod: () => new Share() });
let tasks: Promise<Registry>;
let database: Database;
let predictors: Predictors;
let changesSeen = 0;

async function predict(
  { inputs, allowed, changes, ...names }: Work,
  signal: AbortSignal,
  account: Account,
) {
  if (changes !== changesSeen) recent.forget();
  changesSeen = changes;
  const task = await (loaded[names.task] ??= tasks.then((all) => all[names.task]()));
  using loan = await predictors.borrow(task, names.model, (other) => mayUse(allowed, other));
  const apply = await currentSettings({ database, recent }, task.settings);
  if (inputs.length === 0) return [];
  await takeTurn(signal, account);
  signal.throwIfAborted();
  return await loan.predictor.predict(inputs.map(apply), signal);
}

const thread = self as unknown as Worker;
const reply = (message: Reply) => thread.postMessage(message);

thread.onmessage = async ({ data: order }: MessageEvent<Order>) => {
  if ("start" in order) {
    const { address, registry, settings } = order.start;
    tasks = import(registry).then(({ tasks }) => tasks);
    database = new Database(address);
    const maxBytes = Math.min(CACHE_BYTES, settings.IEUM_CACHE_MB * 2 ** 20);
    predictors = new Predictors(database, recent, maxBytes, { isCopy: true });
  } else if ("cancel" in order) {
    underWay.get(order.cancel)?.abort();
  } else if ("close" in order) {
    await database.close().finally(() => reply({ id: 0 }));
  } else {
    const [{ id, work }, left] = [order, new AbortController()];
    underWay.set(id, left);
    let workedMs = 0;
    const account = { share: shares.memo(work.key), charge: (ms: number) => workedMs += ms };
    try {
      const outputs = await predict(work, left.signal, account);
      reply({ id, outputs, workedMs });
    } catch (error) {
      reply({ id, tooLarge: error instanceof TooLargeToCopy, workedMs });
    }
    underWay.delete(id);
  }
};
