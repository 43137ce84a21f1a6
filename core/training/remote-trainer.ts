import { transfer, wrap } from "comlink";
import type { Address } from "../store/database.ts";
import { Unavailable } from "../store/errors.ts";
import type { TrainerThread } from "./trainer-thread.ts";
import type { Ticker } from "./trainer.ts";

/**
 * Were the training thread the only one to load the GPU's driver, its end would unload it, and that
 * crashes a process which is exiting at the same moment.
 */
async function keepDriverLoaded(): Promise<void> {
  if (Deno.env.get("IEUM_BACKEND") === "wasm") return;
  await navigator.gpu?.requestAdapter().catch(() => null);
}

/** Starts its thread at the first tick, so that a server which never trains pays nothing. */
export function remoteTrainer(address: () => Address, registry: URL): Ticker {
  const start = async () => {
    await keepDriverLoaded();
    const worker = new Worker(new URL("./trainer-thread.ts", import.meta.url), { type: "module" });
    const thread = wrap<TrainerThread>(worker);
    const own = address();
    try {
      await thread.start(typeof own === "string" ? own : transfer(own, [own]), registry.href);
      return { worker, thread };
    } catch (error) {
      worker.terminate();
      started = undefined;
      throw error;
    }
  };
  let closed = false;
  let started: ReturnType<typeof start> | undefined;
  return {
    async tick(budgetMs) {
      if (closed) throw new Unavailable("The server is stopping.");
      return await (await (started ??= start())).thread.tick(budgetMs);
    },
    async close() {
      if (closed) return;
      closed = true;
      const running = await started?.catch(() => undefined);
      await running?.thread.close();
      running?.worker.terminate();
    },
  };
}
