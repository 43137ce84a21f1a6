/** The queue and the workers, for the functions that start or run jobs. */
import { Driver } from "../../core/training/driver.ts";
import { Watch } from "../../core/training/idle.ts";
import { Queue } from "../../core/training/queue.ts";
import { remoteTrainer } from "../../core/training/remote-trainer.ts";
import type { Catalogue, Workshop } from "../../core/training/stage.ts";
import { Trainer } from "../../core/training/trainer.ts";
import type { Runtime } from "./runtime.ts";

export interface Training extends Workshop, AsyncDisposable {
  drivers: Driver[];
  /** Tells the built-in worker, if it is on, that there is work. */
  wake(): void;
}

/**
 * With the URL of the registry's module, slices run on threads of their own, and the built-in
 * worker may run. Without it they run on the calling thread, as a hosted function's must.
 */
export async function openTraining(
  { database, address, settings }: Runtime,
  { tasks, makers }: Catalogue,
  registry?: URL,
): Promise<Training> {
  const workshop = { database, tasks, makers, queue: await Queue.open(database) };
  // This process has the embedded database to itself, so whoever held a slice is dead.
  if (database.embedded) await workshop.queue.reclaimAll();

  const drivers = Array.from(
    { length: registry ? settings.IEUM_WORKER_THREADS : 1 },
    () => new Driver(registry ? remoteTrainer(address, registry) : new Trainer(workshop)),
  );
  const builtIn = !!registry && settings.IEUM_WORKER === "on";
  const watch = builtIn ? new Watch(database, drivers) : undefined;
  return {
    ...workshop,
    drivers,
    wake() {
      watch?.wake();
      // There the cron is too seldom to start a job. It goes on with one whose instance was stopped.
      if (settings.DENO_DEPLOY && settings.IEUM_WORKER === "cron") drivers[0].run();
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(drivers.map((driver) => driver.close()));
      await watch?.close();
      await workshop.queue.close();
    },
  };
}
