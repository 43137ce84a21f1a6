import { z } from "zod";

const NAME = "[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,99}";
const RULE = "up to 100 letters, digits, dots, dashes and underscores, led by a letter or digit";

/** The name of a corpus, a model or a schedule. */
export const nameSchema = z.string().regex(new RegExp(`^${NAME}$`, "u"), `must be ${RULE}`)
  .normalize();

/** `name` for a model's live version, or `name@version`. */
export const modelReferenceSchema = z.string()
  .regex(new RegExp(`^${NAME}(@[1-9]\\d{0,8})?$`, "u"), `must be ${RULE}, then @version or nothing`)
  .normalize();
