import { z } from "zod";

export const BLANK = "must not be blank";

/** Text that Postgres can store and a person can read. */
export function readableText(maxLength: number): z.ZodString {
  return z.string().max(maxLength)
    .refine((text) => /\S/.test(text), BLANK)
    .refine((text) => !text.includes("\0"), "must not contain a NUL character")
    .refine((text) => text.isWellFormed(), "must not contain a lone surrogate");
}
