/** The queue and the workers, for the functions that start or run jobs. */
import { Driver } from "../../core/training/driver.ts";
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

  const builtIn = !!registry && settings.IEUM_WORKER === "on";
  const drivers = Array.from(
    { length: registry ? settings.IEUM_WORKER_THREADS : 1 },
    () => new Driver(registry ? remoteTrainer(address, registry) : new Trainer(workshop), builtIn),
  );
  return {
    ...workshop,
    drivers,
    wake() {
      if (builtIn) drivers.forEach((driver) => driver.run());
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(drivers.map((driver) => driver.close()));
      await workshop.queue.close();
    },
  };
}
