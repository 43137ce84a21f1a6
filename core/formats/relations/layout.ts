/** A JSON layout of relations: its schema, and how a row of it becomes an example. */
import { z } from "zod";
import { describeIssues } from "../errors.ts";
import type { RelationsExample } from "./example.ts";

export function layout<Row>(
  name: string,
  schema: z.ZodType<Row>,
  convert: (row: Row) => RelationsExample,
) {
  return (value: unknown) => {
    const { data, error } = schema.safeParse(value);
    if (error) throw new RangeError(`as ${name}, ${describeIssues(error)}`);
    return convert(data);
  };
}

export const index = z.int().min(0);
export const name = z.string().min(1);
export const many = <Item>(item: z.ZodType<Item>) => z.array(item).max(2_000);
