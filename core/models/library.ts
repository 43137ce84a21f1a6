/** A loaded model, and the other models and corpora that it may draw on while it works. */
import type { CorpusKind, ExampleOf } from "../formats/examples.ts";
import type { ModelData } from "../formats/model.ts";

/** A loaded model. */
export interface Predictor<Input, Output> {
  /** One result for each input, in order. Stops early, rejecting, when `signal` aborts. */
  predict(inputs: Input[], signal?: AbortSignal, library?: Library): Promise<Output[]>;
  /** Yields final pieces of text as they are ready, and returns the whole result. */
  stream?(input: Input, signal?: AbortSignal, library?: Library): AsyncGenerator<string, Output>;
  close(): void;
}

/** The part of a task that serves its models. It is all that another task needs to borrow one. */
export interface Loader<Input, Output> {
  /** The task's name. */
  name: string;
  /** Other tasks whose models it serves as they are. */
  modelTasks?: string[];
  /** How to get a model of this name, for the message that says there is none. */
  adviceFor?(model: string): string;
  load(model: ModelData): Promise<Predictor<Input, Output>>;
}

/** A model that stays loaded until it is disposed of. */
export interface Borrowed<Input, Output> extends Disposable {
  predictor: Predictor<Input, Output>;
  /** `name@version`. */
  model: string;
}

export interface Volume<Example> {
  name: string;
  /** Changes whenever the examples do. */
  edition: string;
  count: number;
  pages(): AsyncIterable<Example[]>;
}

export interface Library {
  /** Memory is short, so the shared encoder and its adapters are for requests that name them. */
  isLean?: boolean;
  /** Undefined if there is no such model. */
  borrow<Input, Output>(
    task: Loader<Input, Output>,
    reference: string,
  ): Promise<Borrowed<Input, Output> | undefined>;
  corpora<Kind extends CorpusKind>(kind: Kind): Promise<Volume<ExampleOf<Kind>>[]>;
}
