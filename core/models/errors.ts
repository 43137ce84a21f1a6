/** A fault in what the caller sent, with a message that names it. */
export class InputError extends Error {}
