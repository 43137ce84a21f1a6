/** Kernels are generated and compiled on their first call, in the flavour that the host runs best. */
import { isSpreading, publish, writeCall } from "../threads/pool.ts";
import {
  assemble,
  fixed,
  type Flavour,
  instantiate,
  type Int,
  ints,
  relocate,
  store,
  type Template,
} from "./assembler.ts";
import { fixedAddress, heap, heapThreads, memory, PAGE_BYTES, settle } from "./heap.ts";
import { REVECTORISE } from "./v8-flags.ts";

/** Every flavour with `relaxed` gives the same bits, as does every one without. */
export let flavour: Flavour & { wide: boolean };
const forgetters: (() => void)[] = [];

function templateOf(name: string, write: (...parameters: Int[]) => void, chosen: Flavour) {
  const pages = Math.ceil(fixedAddress(heapThreads()) / PAGE_BYTES);
  return assemble(write, { name, pages, shared: heapThreads() > 1, ...chosen });
}

const compile = (template: Template) => instantiate(template, memory, fixedAddress(0));

/** The flavour that this host runs best. */
export function bestFlavour(): typeof flavour {
  const probe = templateOf("probe", () => {
    store(fixed, ints(0x7f7f7f7f).dotBytes(ints(-1), ints(0), ints(0)));
  }, { relaxed: true, fusedDot: true });
  if (!WebAssembly.validate(relocate(probe, 0))) {
    return { relaxed: false, fusedDot: false, wide: false };
  }
  compile(probe)();
  // An x86 without VNNI goes through pairs of 16-bit sums, which these bytes saturate.
  const fusedDot = heap().HEAP32[fixedAddress(0) / 4] !== 2 * 32_767;
  return { relaxed: true, fusedDot, wide: !!Deno.env.get("DENO_V8_FLAGS")?.includes(REVECTORISE) };
}

/** Chooses the flavour of every kernel from now on. */
export function useFlavour(wanted: typeof flavour): void {
  flavour = wanted;
  for (const forget of forgetters) forget();
}

export function kernel<Parameters extends Int[]>(
  name: string,
  write: (...parameters: Parameters) => void,
): (...values: { [K in keyof Parameters]: number }) => void {
  let made: { template: Template; run: CallableFunction; published?: number } | undefined;
  forgetters.push(() => made = undefined);
  return (...values) => {
    if (!made) {
      const template = templateOf(name, write as (...parameters: Int[]) => void, flavour);
      made = { template, run: compile(template) };
    }
    if (isSpreading()) {
      return writeCall(made.published ??= publish(made.template, made.run), values);
    }
    settle();
    made.run(...values);
  };
}

/** One kernel for each value of a setting that is fixed when the kernel is generated. */
export function variants<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

const converter = new DataView(new ArrayBuffer(4));

/** Kernels take only integers, so a float travels as its bits. */
export function floatBits(value: number): number {
  converter.setFloat32(0, value);
  return converter.getInt32(0);
}
