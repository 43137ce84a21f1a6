/** This isolate's loaded models. */
import { LRUCache } from "lru-cache";
import { DeviceError } from "../../core/compute/errors.ts";
import { byteLength } from "../../core/formats/safetensors.ts";
import type { Database } from "../../core/store/database.ts";
import { NotFound } from "../../core/store/errors.ts";
import {
  findVersion,
  getVersion,
  type NamedVersion,
  referenceOf,
} from "../../core/store/models.ts";
import { readSnapshot } from "../../core/store/snapshots.ts";
import { corporaOfKind, volumeOf } from "../../core/store/volumes.ts";
import type { Library } from "../../core/models/library.ts";
import { builtInModel, type Predictor, requireServes, type Task } from "../../core/tasks/task.ts";
import type { Recent } from "./recent.ts";

/** A predictor that stays loaded until it is disposed of. */
export interface Loan extends Disposable {
  predictor: Predictor<unknown, unknown>;
  /** `name@version`, or the name of a built-in model. */
  model: string;
  /** Too large for each thread to have a copy. */
  isLarge?: boolean;
}

/** Stored tensors, a shared base's included, and examples that a predictor may index. */
const [MOST_COPIED_BYTES, MOST_COPIED_EXAMPLES] = [16 * 2 ** 20, 20_000];

export class TooLargeToCopy extends Error {}

type ModelFilter = (reference: string) => boolean;

interface Loaded {
  predictor: Promise<Predictor<unknown, unknown>>;
  /** Loans, and one more while it is in the cache. */
  holders: number;
  /** The hashes of the tensors that it read, and is charged for. */
  read: Set<string | undefined>;
  /** The key of the model that is charged for the base that this one shares. */
  payer?: string;
  isLarge?: boolean;
}

export class Predictors {
  #loaded: LRUCache<string, Loaded>;

  constructor(
    private readonly database: Database,
    private readonly recent: Recent,
    private readonly maxBytes: number,
    /** One that is a copy of the main thread's refuses what is large. */
    private readonly options = { isCopy: false },
  ) {
    this.#loaded = new LRUCache({ maxSize: maxBytes, dispose: release });
  }

  /** Other models that the predictor asks for are absent unless `mayUse` allows them. */
  async borrow(task: Task, reference: string, mayUse: ModelFilter = () => true): Promise<Loan> {
    const builtIn = builtInModel(task, reference);
    if (builtIn) return { predictor: builtIn, model: reference, [Symbol.dispose]() {} };
    const version = await this.recent.get(
      `model ${reference}`,
      () => getVersion(this.database.sql, reference),
    ).catch((error) => {
      if (!(error instanceof NotFound && task.adviceFor)) throw error;
      throw new NotFound(`${error.message} ${task.adviceFor(reference)}`.trim());
    });
    requireServes(task, version);
    const loaded = this.#load(task, version);
    loaded.holders++;
    const own = await loaded.predictor;
    const library = () => ({ ...this.#library(mayUse), isLean: task.isLean });
    const predictor: Loan["predictor"] = task.usesLibrary
      ? {
        ...own,
        predict: (inputs, signal) => own.predict(inputs, signal, library()),
        stream: own.stream &&
          ((input, signal) => own.stream!(input, signal, library())),
      }
      : own;
    const [model, { isLarge }] = [referenceOf(version), loaded];
    return { predictor, model, isLarge, [Symbol.dispose]: () => release(loaded) };
  }

  async has(reference: string): Promise<boolean> {
    const find = () => findVersion(this.database.sql, reference);
    return await this.recent.get(`find ${reference}`, find) !== undefined;
  }

  /** Runs `work` once more if the GPU is lost under it. Its models then load on WASM. */
  async surviving<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof DeviceError)) throw error;
      this.unloadAll();
      return await work();
    }
  }

  /** Those on loan are closed when they come back. */
  unloadAll(): void {
    this.#loaded.clear();
  }

  #library(mayUse: ModelFilter): Library {
    const { database: { sql }, recent } = this;
    return {
      borrow: async (task, reference) => {
        if (!mayUse(reference) || !await this.has(reference)) return;
        return await this.borrow(task as Task, reference, mayUse) as never;
      },
      corpora: async (kind) => {
        const corpora = await recent.get(`corpora ${kind}`, () => corporaOfKind(sql, kind));
        const volumes = corpora.map((corpus) => volumeOf(sql, corpus));
        const examples = volumes.reduce((sum, { count }) => sum + count, 0);
        if (this.options.isCopy && examples > MOST_COPIED_EXAMPLES) throw new TooLargeToCopy();
        return volumes as never;
      },
    };
  }

  /** Makes it the more recently used, so that a shared base is not held without being counted. */
  #keepPayer({ payer }: Loaded): void {
    if (payer) this.#loaded.get(payer);
  }

  #load(task: Task, { snapshotId, sha256 }: NamedVersion): Loaded {
    const key = `${task.name} ${snapshotId} ${sha256}`;
    const cached = this.#loaded.get(key);
    if (cached) this.#keepPayer(cached);
    if (cached) return cached;
    const load = async () => {
      const model = await readSnapshot(this.database, snapshotId);
      const sizes = Object.values(model.tensors).map(byteLength);
      loaded.isLarge = sizes.reduce((sum, size) => sum + size, 0) > MOST_COPIED_BYTES;
      if (loaded.isLarge && this.options.isCopy) throw new TooLargeToCopy();
      // Serving may read only some of the tensors, such as the int8 ones.
      let bytes = 1;
      for (const tensor of Object.values(model.tensors)) {
        const { read } = tensor;
        tensor.read = (spare) => {
          bytes += byteLength(tensor);
          loaded.read.add(tensor.hash);
          return read(spare);
        };
      }
      const predictor = await task.load(model);
      const unread = Object.values(model.tensors).filter(({ hash }) => !loaded.read.has(hash));
      loaded.payer = [...this.#loaded]
        .find(([, { read }]) => unread.some(({ hash }) => read.has(hash)))?.[0];
      this.#keepPayer(loaded);
      // Entered again, now that its size is known. One model always fits.
      loaded.holders++;
      this.#loaded.delete(key);
      this.#loaded.set(key, loaded, { size: Math.min(bytes, this.maxBytes) });
      this.#keepPayer(loaded);
      return predictor;
    };
    const loaded: Loaded = { predictor: load(), holders: 1, read: new Set() };
    loaded.predictor.catch(() => this.#loaded.delete(key));
    this.#loaded.set(key, loaded, { size: 1 });
    return loaded;
  }
}

function release(loaded: Loaded): void {
  if (--loaded.holders === 0) loaded.predictor.then((predictor) => predictor.close(), () => {});
}
