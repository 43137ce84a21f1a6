import { IeumError, type OutputOf } from "../../../../library/client.ts";
import type { Values } from "../fields/schemas.ts";
import { client } from "../session.ts";
import { readPasted } from "./document.ts";

export interface Run {
  task: string;
  /** As it was typed, and as it was sent. */
  typed: Values;
  input: Values;
  output: OutputOf<string>;
  ms: number;
}

async function send(task: string, typed: Values): Promise<Pick<Run, "input" | "output">> {
  const { record, subject: _, ...query } = typed;
  if (typeof record !== "string") {
    return { input: typed, output: await client.predict(task, typed) };
  }
  const { contentType, json } = readPasted(record);
  const input = { ...typed, record: json };
  if (!contentType) return { input, output: await client.predict(task, input) };
  try {
    return { input, output: await client.predictFrom(task, record, contentType, query as never) };
  } catch (error) {
    // A fault of the whole body belongs to the box that the document was pasted in.
    if (error instanceof IeumError) error.problem.errors?.forEach((at) => at.pointer ||= "/record");
    throw error;
  }
}

export async function run(task: string, typed: Values): Promise<Run> {
  const startedAt = performance.now();
  const sent = await send(task, typed);
  return { task, typed, ...sent, ms: Math.round(performance.now() - startedAt) };
}
