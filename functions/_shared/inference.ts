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
    if (stream) return await predictors.surviving(() => streamResult(c, runtime, task, asked));
    const { signal } = c.req.raw;
    const { input, result } = await predictOne(runtime, callerOf(c), task, asked, signal);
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
async function streamResult(c: Context, runtime: Runtime, task: Task, asked: Asked) {
  const left = new AbortController();
  const { signal } = left;
  async function* events() {
    const caller = callerOf(c);
    using admission = await admit(runtime, caller, task, [asked], signal);
    const [{ reference, input }] = admission.requests;
    using loan = await runtime.predictors.borrow(task, reference, caller.mayUse);
    if (!loan.predictor.stream) throw new InputError(`stream: ${loan.model} cannot stream`);
    return { ...(yield* loan.predictor.stream(input, signal)) as object, model: loan.model };
  }
  const pieces: AsyncGenerator<string, object | undefined> = events();
  const leave = () => left.abort();
  c.req.raw.signal.addEventListener("abort", leave);
  // Before the headers go, so that a bad input still gets its status.
  let next = await pieces.next();
  const pace = pacer(signal);
  return streamSSE(c, async (stream) => {
    stream.onAbort(leave);
    // A write that nobody will read would wait for ever, and keep the key's place.
    if (signal.aborted) stream.abort();
    signal.addEventListener("abort", () => stream.abort());
    const send = (event: string, data: object) =>
      stream.writeSSE({ event, data: JSON.stringify(data) });
    try {
      for (; !next.done; next = await pieces.next()) {
        await send("text", { text: next.value });
        await pace();
      }
      await send("result", next.value!);
    } catch (error) {
      await send("error", problemOf(error, signal));
    } finally {
      await pieces.return(undefined);
    }
  });
}
