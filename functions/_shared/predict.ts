/** The way from a checked input to its result, for the HTTP routes and the MCP tools alike. */
import { z } from "zod";
import { modelReferenceSchema } from "../../core/formats/names.ts";
import { backlog, pacer } from "../../core/nn/pacer.ts";
import { InputError, type Task } from "../../core/tasks/task.ts";
import { type Caller, forbidden } from "./access.ts";
import { predictJoined } from "./joined.ts";
import type { Loan } from "./predictors.ts";
import type { Work } from "./replicas.ts";
import type { Runtime } from "./runtime.ts";
import { currentSettings } from "./task-settings.ts";

/** A predictor is handed about this much of a batch at once, and takes turns within it. */
const GROUP_MS = 20;

/** A task's input, and the model that is to serve it. */
export type Asked = { model?: string };

export function schemasOf(task: Task) {
  const model = modelReferenceSchema.optional().describe("`name` or `name@version`");
  return {
    model,
    input: task.input.safeExtend({ model }),
    result: task.output.safeExtend({ model: z.string() }),
  };
}

/** An input as it was given, and with the stored settings applied. */
interface Request {
  reference: string;
  given: unknown;
  input: unknown;
  index: number;
}

/** Holds a place among its key's requests until it is disposed of. */
export interface Admission extends Disposable {
  requests: Request[];
}

/** Applies the key's rules and the stored settings, and waits for the request's turn. */
export async function admit(
  runtime: Runtime,
  caller: Caller,
  task: Task,
  asked: Asked[],
  signal: AbortSignal,
): Promise<Admission> {
  const apply = await currentSettings(runtime, task.settings);
  const requests: Request[] = [];
  for (const [index, { model, ...given }] of asked.entries()) {
    const input = apply(given);
    let reference = model ?? task.defaultModel(input);
    if (!model && task.fallbackModel && !await runtime.predictors.has(reference)) {
      reference = task.fallbackModel;
    }
    if (!caller.mayUse(reference)) throw forbidden(`This key may not use model ${reference}.`);
    requests.push({ reference, given, input, index });
  }
  const place = await caller.enter(asked.length, signal);
  return { requests, [Symbol.dispose]: place[Symbol.dispose] };
}

/** What a replica needs to answer these requests. */
function workOf(runtime: Runtime, { key }: Caller, task: Task, loan: Loan, group: Request[]): Work {
  const [inputs, { changes }] = [group.map(({ given }) => given), runtime.recent];
  return {
    task: task.name,
    model: loan.model,
    inputs,
    key: key.name,
    allowed: key.models,
    changes,
  };
}

/**
 * Under load a request is answered on another thread, or along with others. `input` is what the
 * model was given, with the stored settings applied.
 */
export async function predictOne(
  runtime: Runtime,
  caller: Caller,
  task: Task,
  asked: Asked,
  signal: AbortSignal,
): Promise<{ input: unknown; result: Record<string, unknown> }> {
  using admission = await admit(runtime, caller, task, [asked], signal);
  const [request] = admission.requests;
  const { reference, input } = request;
  async function outputOf(loan: Loan): Promise<unknown> {
    if (loan.isLarge) return await predictJoined(loan.predictor, input, signal);
    const [{ replicas }, { waiting, isCrowded }] = [runtime, backlog(signal)];
    const away = replicas && (isCrowded || replicas.areBusy)
      ? replicas.offer(workOf(runtime, caller, task, loan, [request]), waiting, signal)
      : undefined;
    const outputs = away && await away;
    signal.throwIfAborted();
    return (outputs ?? await loan.predictor.predict([input], signal))[0];
  }
  return await runtime.predictors.surviving(async () => {
    using loan = await runtime.predictors.borrow(task, reference, caller.mayUse);
    return { input, result: { ...await outputOf(loan) as object, model: loan.model } };
  });
}

export async function predictAll(
  runtime: Runtime,
  caller: Caller,
  task: Task,
  asked: Asked[],
  signal: AbortSignal,
): Promise<Record<string, unknown>[]> {
  using admission = await admit(runtime, caller, task, asked, signal);
  const { requests } = admission;
  return await runtime.predictors.surviving(async () => {
    const results: Record<string, unknown>[] = [];
    const pace = pacer(signal);
    for (const [reference, waiting] of Map.groupBy(requests, ({ reference }) => reference)) {
      using loan = await runtime.predictors.borrow(task, reference, caller.mayUse);
      const finish = async (group: Request[], answered?: unknown[]) => {
        signal.throwIfAborted();
        const outputs = answered ?? await predictGroup(loan, group, signal);
        group.forEach(({ index }, at) => results[index] = { ...outputs[at]!, model: loan.model });
      };
      const away = new Map<Request[], Promise<unknown[] | undefined>>();
      try {
        for (let size = 1, isSized = false; waiting.length;) {
          await pace();
          while (isSized && !loan.isLarge && waiting.length > size) {
            const work = workOf(runtime, caller, task, loan, waiting.slice(0, size));
            const outputs = runtime.replicas?.offer(
              work,
              Math.min(2, waiting.length / size - 2),
              signal,
            );
            if (!outputs) break;
            away.set(waiting.splice(0, size), outputs);
          }
          const startedAt = performance.now();
          await finish(waiting.splice(0, size));
          // Cheap inputs share their work, and costly ones go alone.
          const fit = Math.round(size * GROUP_MS / (performance.now() - startedAt));
          isSized ||= fit < 2 * size;
          size = Math.max(1, Math.min(fit, 2 * size));
        }
      } finally {
        // These came earlier in the batch, so an error of theirs is the one to report.
        for (const [group, outputs] of away) await finish(group, await outputs);
      }
    }
    return results;
  });
}

/** Names the input at fault, by trying each alone. */
async function predictGroup(
  loan: Loan,
  group: Request[],
  signal: AbortSignal,
): Promise<unknown[]> {
  try {
    return await loan.predictor.predict(group.map(({ input }) => input), signal);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (group.length === 1) throw new InputError(`inputs[${group[0].index}]: ${error.message}`);
    for (const each of group) await predictGroup(loan, [each], signal);
    throw error;
  }
}
