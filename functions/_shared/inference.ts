/** The routes of a task, derived from what it declares. */
import type { Context } from "hono";
import { accepts } from "hono/accepts";
import { streamSSE } from "hono/streaming";
import { z } from "zod";
import { pacer } from "../../core/nn/pacer.ts";
import { InputError, type Task } from "../../core/tasks/task.ts";
import { callerOf } from "./access.ts";
import { MAX_BATCH_INPUTS } from "./limits.ts";
import { admit, type Asked, predictAll, predictOne, schemasOf } from "./predict.ts";
import type { Loan } from "./predictors.ts";
import { problemOf } from "./problem.ts";
import { type App, route } from "./route.ts";
import type { Runtime } from "./runtime.ts";
import { settingRoutes } from "./task-settings.ts";

type Request = Asked & { stream?: boolean };

const JSON_TYPE = "application/json";

export function inferenceRoutes(app: App, runtime: Runtime, task: Task): void {
  const { predictors } = runtime;
  const { settings, rawInput } = task;
  if (settings) settingRoutes(app, runtime, settings);

  const { model, input, result } = schemasOf(task);
  const rendered = Object.keys(task.renderers ?? {});

  route(app, {
    on: `POST /v1/${task.name}`,
    summary: task.summary,
    scope: "inference",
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
  }, async ({ body: { stream, ...asked } }, c) => {
    const [caller, { signal }] = [callerOf(c), c.req.raw];
    if (stream) {
      const [{ reference, input }] = await admit(runtime, caller, task, [asked], signal);
      return await predictors.surviving(async () =>
        await streamResult(c, await predictors.borrow(task, reference, caller.mayUse), input)
      );
    }
    const { input, result } = await predictOne(runtime, caller, task, asked, signal);
    const supports = [JSON_TYPE, ...rendered];
    const type = accepts(c, { header: "Accept", supports, default: JSON_TYPE });
    if (type === JSON_TYPE) return result;
    const headers = { "Content-Type": `${type}; charset=utf-8` };
    return new Response(await task.renderers![type](result, input), { headers });
  });

  route(app, {
    on: `POST /v1/${task.name}/batch`,
    summary: `${task.summary} (many inputs)`,
    scope: "inference",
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
    const asked = inputs.map((input) => ({ model, ...input }));
    return { results: await predictAll(runtime, callerOf(c), task, asked, c.req.raw.signal) };
  });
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
