/**
 * Short requests that wait for the same large model share its passes, as a batch's inputs do. A pass
 * over many rows reads the weights once, and has enough work for every thread.
 */
import type { Predictor } from "../../core/models/library.ts";
import { accountOf, backlog, takeTurn } from "../../core/nn/pacer.ts";

/** All wait for the slowest, so only inputs of like cost join. */
const [MOST_INPUTS, MOST_CHARACTERS] = [16, 1_000];

type AnyPredictor = Predictor<unknown, unknown>;
interface Group {
  inputs: unknown[];
  signals: AbortSignal[];
  outputs: Promise<unknown[]>;
}

const forming = new WeakMap<AnyPredictor, Group>();

function formGroup(predictor: AnyPredictor, first: AbortSignal): Group {
  const [inputs, signals]: [unknown[], AbortSignal[]] = [[], []];
  async function run() {
    const allLeft = new AbortController();
    const charge = (ms: number) =>
      signals.forEach((signal) => accountOf(signal).charge?.(ms / signals.length));
    // Those who are waiting now have their turns first, and join.
    await takeTurn(allLeft.signal, { share: accountOf(first).share, charge });
    if (forming.get(predictor) === group) forming.delete(predictor);
    const check = () => signals.every(({ aborted }) => aborted) && allLeft.abort();
    for (const signal of signals) signal.addEventListener("abort", check);
    check();
    return await predictor.predict(inputs, allLeft.signal);
  }
  const group = { inputs, signals, outputs: run() };
  forming.set(predictor, group);
  return group;
}

export async function predictJoined(
  predictor: AnyPredictor,
  input: unknown,
  signal: AbortSignal,
): Promise<unknown> {
  const alone = async () => (await predictor.predict([input], signal))[0];
  const open = forming.get(predictor);
  // A model that streams may write at any length, however short its input is.
  if (predictor.stream || !(open || backlog(signal).waiting)) return await alone();
  if (JSON.stringify(input).length > MOST_CHARACTERS) return await alone();
  const { inputs, signals, outputs } = open ?? formGroup(predictor, signal);
  const index = inputs.push(input) - 1;
  signals.push(signal);
  if (inputs.length === MOST_INPUTS) forming.delete(predictor);
  // One bad input must fail no other request.
  return await outputs.then((all) => all[index], alone);
}
