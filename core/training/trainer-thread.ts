/** A `Trainer` on a thread of its own, so that training never holds up a request. */
import { expose } from "comlink";
import { type Address, Database } from "../store/database.ts";
import { plainError } from "../store/errors.ts";
import { Queue } from "./queue.ts";
import { Trainer } from "./trainer.ts";

let trainer: Trainer;
let queue: Queue;
let database: Database;

const thread = {
  /** `registry` is the URL of the module that is the `Catalogue`. */
  async start(address: Address, registry: string) {
    database = new Database(address);
    queue = await Queue.open(database);
    trainer = new Trainer({ ...await import(registry), database, queue });
  },
  tick: (budgetMs: number) =>
    trainer.tick(budgetMs).catch((error) => Promise.reject(plainError(error))),
  async close() {
    await trainer.close();
    await queue.close();
    await database.close();
  },
};
export type TrainerThread = typeof thread;

expose(thread);
