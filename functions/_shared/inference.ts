/** The routes of a task, derived from what it declares. */
import type { Context } from "hono";
import { accepts } from "hono/accepts";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { modelReferenceSchema } from "../../core/formats/names.ts";
import { pacer } from "../../core/nn/pacer.ts";
import { InputError, type Task } from "../../core/tasks/task.ts";
import { MAX_BATCH_INPUTS } from "./limits.ts";
import type { Loan, Predictors } from "./predictors.ts";
import { problemOf } from "./problem.ts";
import { type App, route } from "./route.ts";
import type { Runtime } from "./runtime.ts";
import { currentSettings, settingRoutes } from "./task-settings.ts";

type Request = { model?: string; stream?: boolean };

/** A batch gives other requests their turn about this often. */
const TURN_MS = 20;
const JSON_TYPE = "application/json";

export function inferenceRoutes(app: App, runtime: Runtime, task: Task): void {
  const { predictors } = runtime;
  const { settings, rawInput } = task;
  if (settings) settingRoutes(app, runtime, settings);

  const model = modelReferenceSchema.optional().describe("`name` or `name@version`");
  const input = task.input.safeExtend({ model });
  const result = task.output.safeExtend({ model: z.string() });
  const rendered = Object.keys(task.renderers ?? {});

  route(app, {
    on: `POST /v1/${task.name}`,
    summary: task.summary,
    body: input.safeExtend({ stream: z.boolean().optional() })
      .meta({ examples: [task.sample] }) as z.ZodType<Request>,
    text: rawInput && {
      contentTypes: rawInput.contentTypes,
      query: rawInput.query.safeExtend({ model, stream: z.stringbool().optional() }),
      async parse(text, type, { model, stream, ...fields }) {
        return { ...await rawInput.parse(text, type, fields) as object, model, stream };
      },
    },
    result,
    streams: ["text/event-stream", ...rendered],
  }, ({ body: { model, stream, ...given } }, c) =>
    predictors.surviving(async () => {
      const input = (await currentSettings(runtime, settings))(given);
      const loan = await predictors.borrow(task, model ?? task.defaultModel(input));
      if (stream) return await streamResult(c, loan, input);
      using _ = loan;
      const [output] = await loan.predictor.predict([input], c.req.raw.signal);
      const type = accepts(c, {
        header: "Accept",
        supports: [JSON_TYPE, ...rendered],
        default: JSON_TYPE,
      });
      if (type === JSON_TYPE) return { ...output as object, model: loan.model };
      const headers = { "Content-Type": `${type}; charset=utf-8` };
      return new Response(await task.renderers![type](output, input), { headers });
    }));

  route(app, {
    on: `POST /v1/${task.name}/batch`,
    summary: `${task.summary} (many inputs)`,
    body: z.strictObject({
      // The count is checked first, so that too many are refused without being read.
      inputs: z.preprocess((inputs, context) => {
        if (Array.isArray(inputs) && inputs.length > MAX_BATCH_INPUTS) {
          context.addIssue(`must hold at most ${MAX_BATCH_INPUTS} inputs`);
        }
        return inputs;
      }, z.array(input as z.ZodType<Request>).max(MAX_BATCH_INPUTS)),
      model,
    }),
    result: z.object({ results: z.array(result) }),
  }, async ({ body: { inputs, model } }, c) => {
    const apply = await currentSettings(runtime, settings);
    const requests = inputs.map(({ model: own = model, ...given }) => {
      const input = apply(given);
      return { reference: own ?? task.defaultModel(input), input };
    });
    const run = () => predictAll(predictors, task, requests, c.req.raw.signal);
    return { results: await predictors.surviving(run) };
  });
}

async function predictAll(
  predictors: Predictors,
  task: Task,
  requests: { reference: string; input: unknown }[],
  signal: AbortSignal,
) {
  const results: Record<string, unknown>[] = [];
  const pace = pacer(signal);
  const numbered = requests.map((request, index) => ({ ...request, index }));
  for (const [reference, waiting] of Map.groupBy(numbered, ({ reference }) => reference)) {
    using loan = await predictors.borrow(task, reference);
    for (let size = 1; waiting.length;) {
      await pace();
      const group = waiting.splice(0, size);
      const startedAt = performance.now();
      const outputs = await predictGroup(loan, group, signal);
      group.forEach(({ index }, at) => results[index] = { ...outputs[at]!, model: loan.model });
      // As many as fit in a turn: cheap inputs share their work, and costly ones go alone.
      const fit = Math.round(size * TURN_MS / (performance.now() - startedAt));
      size = Math.max(1, Math.min(fit, 2 * size));
    }
  }
  return results;
}

/** Names the input at fault, by trying each alone. */
async function predictGroup(
  loan: Loan,
  group: { input: unknown; index: number }[],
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

/** `text` events carry pieces, and a `result` or an `error` event ends the stream. */
async function streamResult(c: Context, loan: Loan, input: unknown): Promise<Response> {
  const left = new AbortController();
  const { signal } = left;
  async function* events() {
    using _ = loan;
    if (!loan.predictor.stream) throw new InputError(`stream: ${loan.model} cannot stream`);
    return yield* loan.predictor.stream(input, signal);
  }
  const pieces = events();
  const pace = pacer(signal);
  // Before the headers go, so that a bad input still gets its status.
  let next = await pieces.next();
  return streamSSE(c, async (stream) => {
    stream.onAbort(() => left.abort());
    const send = (event: string, data: object) =>
      stream.writeSSE({ event, data: JSON.stringify(data) });
    try {
      for (; !next.done; next = await pieces.next()) {
        await send("text", { text: next.value });
        await pace();
      }
      await send("result", { ...next.value as object, model: loan.model });
    } catch (error) {
      await send("error", problemOf(error, signal));
    } finally {
      await pieces.return(undefined);
    }
  });
}
