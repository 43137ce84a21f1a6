/** This isolate's loaded models, and its recent knowledge of which versions are live. */
import { setTimeout } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { byteLength } from "../../core/formats/safetensors.ts";
import type { Database } from "../../core/store/database.ts";
import { isUnavailable, NotFound } from "../../core/store/errors.ts";
import { getVersion, type NamedVersion, referenceOf } from "../../core/store/models.ts";
import { readSnapshot } from "../../core/store/snapshots.ts";
import { builtInModel, InputError, type Predictor, type Task } from "../../core/tasks/task.ts";

/** A predictor that stays loaded until it is disposed of. */
export interface Loan extends Disposable {
  predictor: Predictor<unknown, unknown>;
  /** `name@version`, or the name of a built-in model. */
  model: string;
}

interface Loaded {
  predictor: Promise<Predictor<unknown, unknown>>;
  /** Loans, and one more while it is in the cache. */
  holders: number;
}

/** Past this age an answer is checked in the background, and past `TRUSTED_MS` before use. */
const FRESH_MS = 500;
const TRUSTED_MS = 2_000;
/** A database that is busy or down does not stop a loaded model from serving. */
const PATIENCE_MS = 500;

export class Predictors {
  #loaded: LRUCache<string, Loaded>;
  #resolved = new LRUCache<string, { version: NamedVersion; at: number }>({ max: 1_000 });
  #lookups = new Map<string, Promise<NamedVersion>>();

  constructor(private readonly database: Database, private readonly maxBytes: number) {
    this.#loaded = new LRUCache({ maxSize: maxBytes, dispose: release });
  }

  async borrow(task: Task, reference: string): Promise<Loan> {
    const builtIn = builtInModel(task, reference);
    if (builtIn) return { predictor: builtIn, model: reference, [Symbol.dispose]() {} };
    const version = await this.#resolve(reference);
    if (version.task !== task.name) {
      throw new InputError(`model: ${version.name} is for ${version.task}, not ${task.name}`);
    }
    const loaded = this.#load(task, version);
    loaded.holders++;
    const predictor = await loaded.predictor;
    return { predictor, model: referenceOf(version), [Symbol.dispose]: () => release(loaded) };
  }

  /** Makes this isolate follow a change at once; the others follow within seconds. */
  forgetLiveVersions(): void {
    this.#resolved = new LRUCache({ max: 1_000 });
    this.#lookups = new Map();
  }

  close(): void {
    this.#loaded.clear();
  }

  async #resolve(reference: string): Promise<NamedVersion> {
    const known = this.#resolved.get(reference);
    if (!known) return await this.#lookUp(reference);
    const age = performance.now() - known.at;
    if (age < FRESH_MS) return known.version;
    const lookup = this.#lookUp(reference)
      .catch((error) => isUnavailable(error) ? known.version : Promise.reject(error));
    lookup.catch(() => {});
    if (age < TRUSTED_MS) return known.version;
    return await Promise.race([lookup, setTimeout(PATIENCE_MS, known.version, { ref: false })]);
  }

  #lookUp(reference: string): Promise<NamedVersion> {
    // Held here, so that an answer from before `forgetLiveVersions` is forgotten too.
    const [resolved, lookups] = [this.#resolved, this.#lookups];
    const ask = async () => {
      try {
        const version = await getVersion(this.database.sql, reference);
        resolved.set(reference, { version, at: performance.now() });
        return version;
      } catch (error) {
        if (error instanceof NotFound) resolved.delete(reference);
        throw error;
      } finally {
        lookups.delete(reference);
      }
    };
    if (!lookups.has(reference)) lookups.set(reference, ask());
    return lookups.get(reference)!;
  }

  #load(task: Task, { snapshotId, sha256 }: NamedVersion): Loaded {
    const key = `${snapshotId} ${sha256}`;
    const cached = this.#loaded.get(key);
    if (cached) return cached;
    const load = async () => {
      const model = await readSnapshot(this.database, snapshotId);
      // Serving may read only some of the tensors, such as the int8 ones.
      let bytes = 1;
      for (const tensor of Object.values(model.tensors)) {
        const { read } = tensor;
        tensor.read = () => (bytes += byteLength(tensor), read());
      }
      const predictor = await task.load(model);
      // Entered again, now that its size is known. One model always fits.
      loaded.holders++;
      this.#loaded.delete(key);
      this.#loaded.set(key, loaded, { size: Math.min(bytes, this.maxBytes) });
      return predictor;
    };
    const loaded: Loaded = { predictor: load(), holders: 1 };
    loaded.predictor.catch(() => this.#loaded.delete(key));
    this.#loaded.set(key, loaded, { size: 1 });
    return loaded;
  }
}

function release(loaded: Loaded): void {
  if (--loaded.holders === 0) loaded.predictor.then((predictor) => predictor.close(), () => {});
}
