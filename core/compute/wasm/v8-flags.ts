/** Has V8 join pairs of 128-bit operations into 256-bit ones. */
export const REVECTORISE = "--experimental-wasm-revectorize";

// Only x86 builds know the flag. It is experimental, so it stays with the V8 that the tests run.
const isTested = Deno.build.arch === "x86_64" && Deno.version.v8.startsWith("15.");
/** Deno refuses an empty list, and tiering up is on in any case. */
export const DEFAULT_V8_FLAGS = isTested ? REVECTORISE : "--wasm-tier-up";

/**
 * `DENO_V8_FLAGS` for a process that we start: the user's own if there are any. The flags go in the
 * environment because a program cannot read those on its command line.
 */
export const v8Flags = (): string => Deno.env.get("DENO_V8_FLAGS") || DEFAULT_V8_FLAGS;
