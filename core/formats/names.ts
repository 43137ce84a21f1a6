import { z } from "zod";

const NAME = "[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,99}";
const RULE = "up to 100 letters, digits, dots, dashes and underscores, led by a letter or digit";

/** The pattern is given twice, or the OpenAPI document would end it with the flag, as `/u`. */
const matching = (pattern: string, rule: string) =>
  z.string().regex(new RegExp(pattern, "u"), `must be ${rule}`).normalize().meta({ pattern });

/** The name of a corpus, a model or a schedule. */
export const nameSchema = matching(`^${NAME}$`, RULE);

/** `name` for a model's live version, or `name@version`. */
export const modelReferenceSchema = matching(
  `^${NAME}(@[1-9]\\d{0,8})?$`,
  `${RULE}, then @version or nothing`,
);

/** The Korean and English encoder that the first start fetches. */
export const SHARED_ENCODER = "shared-encoder";

/** The shared encoder, tuned to put a question near the name of the field that answers it. */
export const FIELD_ENCODER = "field-encoder";
